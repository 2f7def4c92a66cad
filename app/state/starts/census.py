"""A hundred starts by each rule, run beside the page."""

from collections.abc import Callable

from centroid_lab.algorithms import best_fit_search
from centroid_lab.algorithms.endings import Trial, try_rules
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.starts.activity import Setting

STARTS = 100
_Results = tuple[float, dict[str, Trial]]


class Census:
    """`trials` grows a rule at a time. `best_cost` is the lowest error that anything reached."""

    def __init__(self, runner: Runner, on_results: Callable[[], None]) -> None:
        self.trials: dict[str, Trial] = {}
        self.best_cost: float | None = None
        self._runner = runner
        self._on_results = on_results
        self._setting: Setting | None = None

    @property
    def busy(self) -> bool:
        return self._runner.busy("census")

    def follow(self, setting: Setting) -> None:
        if setting is not self._setting:
            self._setting, self.trials, self.best_cost = setting, {}, None
            self.resume()

    def resume(self) -> None:
        assert self._setting is not None
        self._runner.start("census", _take(self._setting), self._receive)

    def cancel(self) -> None:
        self._runner.cancel("census")

    def _receive(self, results: _Results) -> None:
        self.best_cost, self.trials = results
        self._on_results()


def _take(setting: Setting) -> Work[_Results]:
    points = setting.data.points
    best = yield from pausing(best_fit_search(points, setting.k))
    for trials in try_rules(points, setting.k, setting.seed, STARTS):
        if trials:
            yield min(best.cost, *(trial.endings[0].cost for trial in trials.values())), trials
        else:
            yield None
