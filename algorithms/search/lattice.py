"""A shortcut for k-means: round the points to a fine lattice, and use matrix products.

|x - c|² = |x|² - 2 x·c + |c|² makes a whole table one product. On ordinary numbers that loses
small gaps beside huge values, and its last digits depend on the machine. On whole numbers below
2^53 it is exact, so a seed finds the same clusters everywhere.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.groups import membership
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.step import Array

FINE_ENOUGH = 300.0  # lattice steps from a typical point to its centre, in each column


@dataclass(frozen=True, eq=False, kw_only=True)
class Lattice(Problem):
    """A k-means problem whose points and centres are whole numbers."""

    origin: Array
    spacing: float

    @classmethod
    def under(cls, problem: Problem) -> "Lattice":
        low, high = problem.data.min(axis=0), problem.data.max(axis=0)
        # Few enough that no sum in `distances` reaches 2^53, even for a centre that overshoots.
        bits = (50 - len(low).bit_length()) // 2
        spacing = 2.0 ** max(int(np.frexp((high - low).max())[1]) - bits, -1000)
        empty = cls(problem.method, problem.data, problem.weights, origin=low, spacing=spacing)
        return replace(empty, data=empty.snapped(problem.data))

    def snapped(self, points: Array) -> Array:
        whole: Array = np.rint((points - self.origin) / self.spacing)
        return whole

    def unsnapped(self, centers: Array) -> Array:
        points: Array = centers * self.spacing + self.origin
        return points

    def rounded(self, centers: Array) -> Array:
        whole: Array = np.rint(centers)
        return whole

    def resolves(self, costs: Array) -> Array:
        """Whether clusters of these costs span many steps. One far outlier can make them specks."""
        fine: Array = costs >= FINE_ENOUGH**2 * self.data.shape[1] * self.weights.sum(axis=-1)
        return fine

    def distances(self, centers: Array, part: slice = slice(None)) -> Array:
        terms = np.ones((*centers.shape[:-1], len(self._terms)))
        np.multiply(centers, -2, out=terms[..., :-2])
        terms[..., -2] = np.square(centers) @ np.ones(centers.shape[-1])
        table: Array = terms.reshape(-1, len(self._terms)) @ self._terms[:, part]
        return table.reshape(*centers.shape[:-1], -1)

    def update(self, labels: Array, centers: Array, weights: Array) -> Array:
        runs, slots, columns = centers.shape
        sums = np.zeros((slots * runs, columns + 2))
        for part in blocks(len(self.data), min(len(sums), 32), 2**17):
            members = membership(labels[:, part].ravel(), slots).astype(float)
            if weights.ndim > 1:
                members *= weights[:, part].ravel()
            sums += members.reshape(len(sums), -1) @ self._addends[part]
        totals = sums.reshape(slots, runs, -1).swapaxes(0, 1)
        sizes = totals[..., columns, None]
        moved = np.divide(totals[..., :columns], sizes, out=centers.copy(), where=sizes > 0)
        return self.rounded(moved)

    @cached_property
    def _terms(self) -> Array:
        """x, 1 and |x|² for each point."""
        return np.vstack([self.data.T, np.ones(len(self.data)), (self.data**2).sum(axis=1)])

    @cached_property
    def _addends(self) -> Array:
        """What each point adds to its cluster's sums and size, if all runs weigh it alike."""
        alike = self.weights if self.weights.ndim == 1 else 1
        return np.ascontiguousarray((self._terms * alike).T)
