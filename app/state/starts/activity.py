"""What the tabs of the lesson on starts have in common."""

from dataclasses import dataclass

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.best_cost import against_best, is_best
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.narration import narrate
from centroid_lab.app.state.point_sets import PointSet
from centroid_lab.app.state.run import Run, Task
from centroid_lab.app.wording import amount


@dataclass(frozen=True, eq=False)
class Setting:
    """The points, the number of centroids, and the seed that starts are drawn from."""

    data: PointSet
    k: int
    seed: int


class Activity:
    """One tab's run. `setting` is None until the tab is first shown."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.run = Run(runner, type(self).__name__)
        self.setting: Setting | None = None

    @property
    def data(self) -> PointSet:
        assert self.setting is not None
        return self.setting.data

    @property
    def start(self) -> Array:
        return self.run.start

    def begin(self, setting: Setting, start: Array | None = None, step: int = 0) -> None:
        """Show new points, from a link's start or else from the tab's own first one."""
        self.setting = setting
        if start is None:
            self.open()
        else:
            self.start_from(start, step)

    def open(self) -> None:
        raise NotImplementedError

    def start_from(self, start: Array, step: int = 0) -> None:
        self.run.begin(Task("kmeans", self.data.points), start, step)

    def is_at(self, best_cost: float | None) -> bool:
        step = self.run.step
        return step is not None and best_cost is not None and is_best(step.cost, best_cost)

    def narrate_against(self, best_cost: float | None) -> str:
        """The usual sentence for a step, but with a verdict on the ending."""
        step = self.run.step
        if step is None or not step.converged or best_cost is None:
            return narrate(self.run)
        empty = ", with an empty cluster" * bool(self.run.empty)
        verdict = against_best(step.cost, best_cost)
        return f"Converged at an error of {amount(step.cost)}{empty}: {verdict}."
