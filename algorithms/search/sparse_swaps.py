"""Eager swaps for a large K, where a newcomer matters only to the few items around it."""

import numpy as np

from centroid_lab.algorithms.k_medoids import ROUNDING, medoid_distances
from centroid_lab.algorithms.loop import assign
from centroid_lab.algorithms.search.pool import Sliced
from centroid_lab.algorithms.step import Array


class SparseRun:
    """One run of PAM that keeps each item's two nearest medoids up to date."""

    def __init__(self, matrix: Array, medoids: Array, weights: Array) -> None:
        self.matrix, self.medoids, self.weights = matrix, medoids.copy(), weights
        self.table = medoid_distances(matrix, medoids)
        self.own = np.empty(len(matrix), np.intp)
        self.nearest, self.second = np.empty((2, len(matrix)))
        self.swaps = 0
        self._rank(np.arange(len(matrix)))

    @property
    def labels(self) -> Array:
        return assign(self.table, self.medoids)

    def go_round(self, hands: list[Array]) -> Sliced[None]:
        """Try hand after hand of candidates, until a whole round brings no swap."""
        turn, done_at = 0, len(hands)
        while turn < done_at:
            hand, turn = hands[turn % len(hands)], turn + 1
            lowest = self._changes(hand).min(axis=1)
            helpful = np.flatnonzero((lowest < -ROUNDING * self.cost) & (self.weights[hand] > 0))
            # Most swaps of one hand are far apart, so each is likely to help after the others.
            for incoming in hand[helpful[lowest[helpful].argsort(kind="stable")]]:
                if self._swap_in(incoming):
                    done_at = turn + len(hands)
                    yield None
            yield None

    def _changes(self, candidates: Array) -> Array:
        """(candidates, K): how the cost changes if each candidate replaces each medoid.

        Only an item that is nearer to the candidate than to its second medoid alters the sum.
        """
        count, k = len(candidates), len(self.medoids)
        reach = self.matrix[candidates]
        cells = np.flatnonzero(reach < self.second)
        candidate, item = np.divmod(cells, len(self.matrix))
        distance, nearest, weights = reach.take(cells), self.nearest[item], self.weights[item]
        attracted = np.bincount(candidate, weights * np.minimum(distance - nearest, 0), count)
        relief = weights * (np.maximum(distance, nearest) - self.second[item])
        rescued = np.bincount(candidate * k + self.own[item], relief, count * k)
        changes: Array = self.losses + rescued.reshape(count, k) + attracted[:, None]
        return changes

    def _swap_in(self, incoming: int) -> bool:
        """Make this item's best swap, if it helps."""
        reach = self.matrix[incoming]
        kept = np.minimum(reach, self.nearest)
        extra = self.weights * (np.minimum(reach, self.second) - kept)
        extras = np.bincount(self.own, extra, len(self.medoids))
        cluster = extras.argmin()
        if not (kept * self.weights).sum() + extras[cluster] < self.cost * (1 - ROUNDING):
            return False
        touched = np.flatnonzero(np.minimum(self.table[cluster], reach) <= self.second)
        self.medoids[cluster], self.table[cluster] = incoming, reach
        self.swaps += 1
        self._rank(touched)
        return True

    def _rank(self, items: Array) -> None:
        """Find these items' two nearest medoids, and what losing each medoid would cost."""
        table, each = self.table.T[items], np.arange(len(items))
        self.own[items] = own = table.argmin(axis=1)
        self.nearest[items] = table[each, own]
        table[each, own] = np.inf
        self.second[items] = table.min(axis=1)
        self.cost = float((self.nearest * self.weights).sum())
        extra = self.weights * (self.second - self.nearest)
        self.losses = np.bincount(self.own, extra, len(self.medoids))
