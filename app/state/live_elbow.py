"""The elbow curve of whatever is on screen, computed beside the page."""

from centroid_lab.algorithms import Elbow, elbow_sweep
from centroid_lab.algorithms.work import Work
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.run import Task


class LiveElbow:
    """`curve` is None, partial or whole, and never belongs to earlier data."""

    def __init__(self, runner: Runner, name: str = "elbow") -> None:
        self.curve: Elbow | None = None
        self.max_k = 10
        self._runner = runner
        self._name = name
        self._task: Task | None = None

    @property
    def working(self) -> bool:
        return self._runner.busy(self._name)

    def follow(self, task: Task | None, max_k: int = 10) -> None:
        """Compute the curve of this task, unless it is the one already followed."""
        if task is self._task and max_k == self.max_k:
            return
        self._task, self.max_k, self.curve = task, max_k, None
        self._runner.cancel(self._name)
        if task:
            self._runner.start(self._name, _sweep(task, max_k), self._show)

    def _show(self, curve: Elbow) -> None:
        self.curve = curve


def _sweep(task: Task, max_k: int) -> Work[Elbow]:
    yield from elbow_sweep(task.data, max_k, task.method, weights=task.weights)
