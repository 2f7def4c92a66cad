"""The challenge: place the centroids so that k-means ends badly."""

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.best_cost import is_best
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import NO_CENTROIDS, rounded
from centroid_lab.app.state.starts.activity import Activity
from centroid_lab.app.state.starts.census import Census
from centroid_lab.app.wording import count

BAD = 1.1  # times the best error
GOALS = {
    "trapped": f"End at least {BAD - 1:.0%} above the best error, with no cluster empty",
    "empty": "End with an empty cluster",
    "starved": "Harder: end with an empty cluster that won points at first",
}
_CHEERS = {
    "trapped": "Trapped!",
    "empty": "Challenge met!",
    "starved": "It lost every point it had!",
}


class Trap(Activity):
    """The run begins only once all K centroids are placed."""

    def __init__(self, runner: Runner, census: Census) -> None:
        super().__init__(runner)
        self.earlier_wins: set[str] = set()
        self._census = census
        self._placed: Array = NO_CENTROIDS

    @property
    def start(self) -> Array:
        return self._placed

    @property
    def positions(self) -> Array:
        return self.run.centers if self.run.k else self._placed

    @property
    def missing(self) -> int:
        assert self.setting is not None
        return self.setting.k - len(self._placed)

    @property
    def bad_cost(self) -> float | None:
        return None if self._census.best_cost is None else BAD * self._census.best_cost

    @property
    def seems_impossible(self) -> bool:
        """Whether hundreds of starts found no ending that is bad enough."""
        costs = [trial.endings[-1].cost for trial in self._census.trials.values()]
        return not self._census.busy and bool(costs) and max(costs) <= (self.bad_cost or 0)

    @property
    def met(self) -> set[str]:
        """The goals that this run meets, once the learner has seen it end."""
        steps = self.run.steps
        if not steps or not steps[-1].converged:
            return set()
        if empty := set(range(self.run.k)) - set(steps[-1].labels.tolist()):
            return (
                {"empty", "starved"} if np.isin(steps[0].labels, list(empty)).any() else {"empty"}
            )
        is_bad = self.bad_cost is not None and not is_best(steps[-1].cost, self.bad_cost)
        return {"trapped"} if is_bad else set()

    @property
    def wins(self) -> set[str]:
        return self.earlier_wins | self.met

    def open(self) -> None:
        self.clear()

    def forget(self) -> None:
        """Wins belong to one set of points and one K."""
        self.run.begin(self.run.task, NO_CENTROIDS)
        self.earlier_wins = set()

    def start_from(self, start: Array, step: int = 0) -> None:
        self._placed = start
        super().start_from(NO_CENTROIDS if self.missing else start, step)

    def add(self, position: Array) -> None:
        if not self.missing:
            raise ValueError("All the centroids are placed. Drag one, or press Clear.")
        self._edit(np.vstack([self._placed, rounded(position, self.data.box)]))

    def move(self, index: int, position: Array) -> None:
        if 0 <= index < len(self._placed):
            positions = self.positions.copy()
            positions[index] = rounded(position, self.data.box)
            self._edit(positions)

    def remove(self, index: int) -> None:
        if 0 <= index < len(self._placed):
            self._edit(np.delete(self.positions, index, axis=0))

    def clear(self) -> None:
        self._edit(NO_CENTROIDS)

    def narrate(self) -> str:
        if self.missing:
            more = count(self.missing, "more centroid" if len(self._placed) else "centroid")
            return f"Click the plot to place {more} where k-means will go wrong."
        told = self.narrate_against(self._census.best_cost)
        if not self.run.converged:
            return told
        met = [cheer for goal, cheer in _CHEERS.items() if goal in self.met]
        return f"{told} {met[-1] if met else 'Drag a centroid, or press Clear, and try again.'}"

    def _edit(self, positions: Array) -> None:
        self.earlier_wins = self.wins
        self.start_from(positions)
