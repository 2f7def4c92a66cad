"""Fits structureless data beside the real data, K by K and with the same effort."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.choosing_k.gap import EVIDENCE, Gap, gap_statistic, structureless
from centroid_lab.algorithms.choosing_k.sampling import sample_rows
from centroid_lab.algorithms.distances import Metric, measure
from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.search.best import Elbow, elbow_sweep
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, pausing

MOST_POINTS = 5_000
MOST_NUMBERS = 500_000  # in each reference: points times columns, or a whole distance matrix
CLOSE_CALL = 1.0  # a lead this near to what is needed could be the luck of a few references
RECOUNT = 4  # so a close call is settled with this many times as many


class Stepper:
    """An elbow sweep that is run only as far as it is needed."""

    def __init__(self, sweep: Work[Elbow]) -> None:
        self._sweep = sweep
        self._latest: Elbow | None = None

    def reach(self, k: float) -> Work[Elbow]:
        """The curve once it has k values, or has ended."""
        if self._latest is None or len(self._latest.ks) < k:
            for partial in self._sweep:
                self._latest = partial or self._latest
                if partial is not None and len(partial.ks) >= k:
                    break
                yield None
        yield self._latest


@dataclass(frozen=True)
class Space:
    """Where the data lies, and how to fit other points that lie there."""

    points: Array
    method: str
    metric: Metric  # used only by methods that take distances
    seed: int

    def sweep(self, points: Array, max_k: int, weights: Array | None = None) -> Work[Elbow]:
        if METHODS[self.method].takes_distances:
            points = yield from pausing(measure(points, self.metric).matrix_work())
        yield from elbow_sweep(points, max_k, self.method, self.seed, weights=weights)

    @property
    def most_points(self) -> int:
        if METHODS[self.method].takes_distances:
            return int(MOST_NUMBERS**0.5) // 100 * 100
        return int(np.clip(MOST_NUMBERS // self.points.shape[1], 1_000, MOST_POINTS))


class NoiseTest:
    def __init__(self, space: Space, weights: Array, max_k: int, references: int) -> None:
        self._max_k, self._total = max_k, float(weights.sum())
        most = max(space.most_points, 2 * max_k)
        self.rows = sample_rows(weights, most, space.seed)
        self.sampled = len(self.rows) < np.count_nonzero(weights)
        points, weights = space.points[self.rows], weights[self.rows]
        self._size = round(min(most, np.maximum(weights, 1).sum()))
        # A sample is fitted afresh, since fewer points always fit a little better.
        self._own = Stepper(space.sweep(points, max_k, weights)) if self.sampled else None
        self._own_total = float(weights.sum())
        self._usual = references
        self._references = [  # none does any work until it is asked for a cost
            Stepper(self._reference(space, points, number))
            for number in range(RECOUNT * references)
        ]

    def up_to(self, costs: Array) -> Work[Gap]:
        """The gap for as many Ks as there are costs of the real data."""
        if self._own is not None:
            costs = yield from pausing(self._costs(self._own, len(costs), self._own_total))
        gap = yield from pausing(self._against(costs, self._usual))
        if len(costs) == self._max_k and abs(gap.lead - EVIDENCE) < CLOSE_CALL:
            gap = yield from pausing(self._against(costs, len(self._references)))
        yield gap

    def _against(self, costs: Array, references: int) -> Work[Gap]:
        noise = []
        for reference in self._references[:references]:
            noise.append((yield from pausing(self._costs(reference, len(costs), self._size))))
        yield gap_statistic(costs, np.array(noise), self._size)

    def _reference(self, space: Space, like: Array, number: int) -> Work[Elbow]:
        random = RandomState([space.seed, number, self._size])
        yield from space.sweep(structureless(like, self._size, random), self._max_k)

    def _costs(self, stepper: Stepper, k: int, weight: float) -> Work[Array]:
        """The first k costs, scaled up to the weight of the whole data."""
        found = (yield from pausing(stepper.reach(k if k < self._max_k else np.inf))).costs[:k]
        yield np.pad(found, (0, k - len(found))) * (self._total / weight)
