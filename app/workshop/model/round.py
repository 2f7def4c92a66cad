"""Your turn: everyone's runs on the same points, grouped by where they ended."""

from dataclasses import dataclass, field

import numpy as np

from centroid_lab.algorithms.matching import renumbering
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.placement import MAX_CENTROIDS, positions_of
from centroid_lab.app.workshop.model.challenge import Challenge
from centroid_lab.app.workshop.model.seat import Seat

MAX_TRIES = 20  # kept for each learner: the first, and the latest ones
_SAME_COST = 1e-9  # a smaller relative difference is rounding


@dataclass(frozen=True, eq=False)
class Ending:
    """One way of grouping the points, whatever numbers the groups were given."""

    labels: Array
    positions: Array
    cost: float


@dataclass(frozen=True, eq=False)
class Result:
    seat: Seat
    number: int  # 1 for a learner's first try
    start: Array
    end: Array  # where each of `start` went
    colours: Array  # the number that each of `start` has in the ending
    steps: int
    ending: Ending


@dataclass(eq=False)
class Round:
    challenge: Challenge
    k: int
    best: Step | None = None  # from a search, once it has finished
    tries: dict[Seat, list[Result]] = field(default_factory=dict)
    drafts: dict[Seat, tuple[Array, int]] = field(default_factory=dict)  # start and step
    _endings: dict[bytes, Ending] = field(default_factory=dict)

    def __post_init__(self) -> None:
        most = min(MAX_CENTROIDS, self.challenge.distinct)
        if not 2 <= self.k <= most:
            raise ValueError(f"With these points, K must be from 2 to {most}.")

    def hand_in(self, seat: Seat, start: Array, last: Step, steps: int) -> bool:
        """Record a run that has converged. False if it is this learner's latest already."""
        tries = self.tries.setdefault(seat, [])
        if tries and np.array_equal(tries[-1].start, start):
            return False
        centers = last.as_start
        end = positions_of(centers, self.challenge.points)
        ending = self._ending(last, end)
        number = tries[-1].number + 1 if tries else 1
        colours = self._colours(last.labels, ending.labels)
        tries.append(Result(seat, number, start, end, colours, steps, ending))
        if len(tries) > MAX_TRIES:
            del tries[1]
            self._drop_unused_endings()
        return True

    def forget(self, seat: Seat) -> None:
        self.tries.pop(seat, None)
        self.drafts.pop(seat, None)
        self._drop_unused_endings()

    def board(self, first_tries: bool = False) -> list[list[Result]]:
        """One result a learner, in a list for each ending, lowest error first."""
        groups: dict[Ending, list[Result]] = {}
        for tries in self.tries.values():
            result = tries[0 if first_tries else -1]
            groups.setdefault(result.ending, []).append(result)
        return sorted(groups.values(), key=lambda group: group[0].ending.cost)

    @property
    def lowest_cost(self) -> float:
        """Of the search and of the class, who may well beat it."""
        costs = [ending.cost for ending in self._endings.values()]
        return min([*costs, self.best.cost] if self.best else costs, default=0.0)

    def excess(self, cost: float) -> float:
        """How far above the lowest error this is, as a share of it."""
        lowest = self.lowest_cost
        if cost <= lowest * (1 + _SAME_COST):
            return 0.0
        return cost / lowest - 1 if lowest else np.inf

    def _ending(self, last: Step, end: Array) -> Ending:
        # Alternating k-medoids can stop on one grouping with different medoids, hence the cost.
        in_order = self._colours(last.labels, None)[last.labels].astype(np.int8)
        name = in_order.tobytes() + f"{last.cost:.9g}".encode()
        if name not in self._endings:
            colours = self._colours(last.labels, self.best.labels if self.best else in_order)
            labels = colours[last.labels].astype(np.int8)
            self._endings[name] = Ending(labels, end[colours.argsort()], last.cost)
        return self._endings[name]

    def _colours(self, labels: Array, model: Array | None) -> Array:
        """A new number for each cluster: to match the model, or else by its first point."""
        every = np.arange(self.k)  # so that empty clusters get a number too
        if model is None:
            return np.unique(np.r_[labels, every], return_index=True)[1].argsort().argsort()
        paired = renumbering(labels, model)
        return np.concatenate([paired, every[len(paired) :]])

    def _drop_unused_endings(self) -> None:
        used = {result.ending for tries in self.tries.values() for result in tries}
        self._endings = {name: each for name, each in self._endings.items() if each in used}
