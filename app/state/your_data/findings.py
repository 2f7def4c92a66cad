"""What is known about the present recipe's clusters, and the jobs that find it out."""

from collections.abc import Callable

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.jobs import Runner, once
from centroid_lab.app.state.run import Run, Task
from centroid_lab.app.state.your_data.analysis import Analysis, analysis, caught, replay
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.tables.comparison import Comparison, compare
from centroid_lab.app.tables.highlights import Groups, groups_of
from centroid_lab.app.tables.influence import Influence, influences
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.table import Table

_FOLLOWING = ("table replay", "table influence", "table groups")  # jobs that need the analysis


class Findings:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.run = Run(runner, "table run")
        self.analysis: Analysis | None = None  # the last that finished; see `is_current`
        self.problem = ""  # why the recipe gives none
        self.influences: tuple[Influence, ...] | None = None
        self.groups: tuple[Column, Groups] | None = None  # of the highlighted column
        self.comparison: Comparison | None = None
        self.is_watching = False  # a run, and not the finished result

    @property
    def is_current(self) -> bool:
        return self.analysis is not None and not self._runner.busy("table analysis")

    @property
    def is_comparing(self) -> bool:
        return self._runner.busy("table comparison")

    @property
    def has_comparison(self) -> bool:
        return self.comparison is not None or self.is_comparing

    @property
    def is_finding_start(self) -> bool:
        return self._runner.busy("table replay")

    def clear(self) -> None:
        self._runner.cancel("table analysis")
        self._stop_following()
        self.drop_comparison()
        self.analysis = self.influences = self.groups = None
        self.problem = ""

    def analyse(self, table: Table, recipe: Recipe, k: int, then: Callable[[], object]) -> None:
        """The earlier result stays on show until this one is ready."""
        self._stop_following()

        def adopt(result: Analysis | ValueError) -> None:
            self._runner.cancel("table analysis")  # its one result can come a slice before its end
            self.influences = self.groups = None
            if isinstance(result, ValueError):
                self.analysis, self.problem = None, str(result)
                return
            self.analysis, self.problem = result, ""
            work = influences(result.clustering)
            self._runner.start("table influence", work, lambda x: setattr(self, "influences", x))
            then()

        self._runner.start(
            "table analysis", caught(analysis(table, recipe, k, self.analysis)), adopt
        )

    def highlight(self, column: Column | None) -> None:
        self._runner.cancel("table groups")
        if column is None or self.analysis is None:
            self.groups = None
            return
        rows = self.analysis.prepared.rows
        work = once(lambda: (column, groups_of(column, rows)))
        if len(rows) <= 5_000:  # quick enough to spare the page a flicker
            self.groups = next(work)
        else:
            self._runner.start("table groups", work, lambda x: setattr(self, "groups", x))

    def watch(self, step: int = 0) -> None:
        """Go back to a start that leads to this result, so as to step through its run."""

        def begin(found: tuple[Task, Array]) -> None:
            self.is_watching = True
            self.run.begin(*found, step)

        if self.analysis and self.is_current and not self.is_finding_start:
            self._runner.start("table replay", replay(self.analysis), begin)

    def stop_watching(self) -> None:
        self._runner.cancel("table replay")
        self.run.stop()
        self.run = Run(self._runner, "table run")  # which frees any distance matrix
        self.is_watching = False

    def compare(self) -> None:
        if self.analysis and self.is_current:
            work = compare(self.analysis.prepared)
            self._runner.start("table comparison", work, lambda x: setattr(self, "comparison", x))

    def drop_comparison(self) -> None:
        self._runner.cancel("table comparison")
        self.comparison = None

    def _stop_following(self) -> None:
        self.stop_watching()
        for name in _FOLLOWING:
            self._runner.cancel(name)
