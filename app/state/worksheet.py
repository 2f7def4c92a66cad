"""A k-means run small enough to work by hand."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from centroid_lab.algorithms import METHODS, Step, kmeans
from centroid_lab.algorithms.step import Array

GRID = 10  # points lie on whole numbers from 0 to this
SIZES = range(6, 11)


@dataclass(frozen=True, eq=False)
class Exercise:
    points: Array
    start_rows: Array
    steps: tuple[Step, ...]  # assign, update, assign, update, assign

    def squared_distances(self, step: Step) -> Array:
        """(2, n): from each of the step's centroids to each point."""
        return METHODS["kmeans"].distances(self.points, step.as_start)

    def is_easy(self, step: Step) -> bool:
        first, second = self.squared_distances(step)
        return not (2 * step.as_start % 1).any() and not (first == second).any()


@lru_cache(maxsize=32)
def exercise(size: int, seed: int) -> Exercise:
    """Two centroids that move twice, only ever to halves, with no tie to argue over."""
    random = np.random.RandomState([size, seed])
    # The start is poor: both centroids are in one group, so `switchers` must change cluster.
    rows = np.arange(size)
    switchers = np.isin(rows, [1, 2] if size > 7 else [1])
    others = rows >= size - (4 if size > 7 else 3)
    stayers = ~(switchers | others)
    clusters = np.array([stayers, ~stayers, others, ~others])  # after each of the two rounds
    start_rows = np.array([0, 1])
    while True:
        across = _coordinates(random, 2 * stayers + 4 * switchers + 8 * others, clusters)
        up = _coordinates(random, random.randint(2, GRID - 1, 2)[others.astype(int)], clusters)
        for points in map(np.column_stack, zip(across, up, strict=False)):
            found = Exercise(points, start_rows, tuple(kmeans(points, points[start_rows])))
            is_distinct = len(np.unique(points, axis=0)) == size
            if len(found.steps) == 5 and is_distinct and all(map(found.is_easy, found.steps)):
                return found


def _coordinates(random: np.random.RandomState, middles: Array, clusters: Array) -> Array:
    """Rows of whole numbers near `middles`, whose mean over each cluster is a half or a whole."""
    drawn = middles + random.randint(-2, 3, (2_000, len(middles)))
    has_halves = (2 * drawn @ clusters.T % clusters.sum(axis=1) == 0).all(axis=1)
    return np.asarray(drawn[has_halves], dtype=float)
