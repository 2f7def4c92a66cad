"""A few hundred weighted points that stand in for many, so that trying a start is cheap."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.k_medoids import first_lowest
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.pool import Sliced
from centroid_lab.algorithms.search.settle import assign_all, update_all
from centroid_lab.algorithms.starts import draw
from centroid_lab.algorithms.step import Array

WAVES = 4
BLUR = 0.3  # as a share of the cost hidden inside the cells


@dataclass(frozen=True, eq=False)
class Summary:
    problem: Problem
    blur: float = 0  # how far a cost on the summary may mislead in ranking endings
    rows: Array | None = None  # for medoids, the row that each of its items came from

    def in_full(self, centers: Array) -> Array:
        return centers if self.rows is None else self.rows[centers]


def summarise(problem: Problem, size: int, k: int, random: RandomState) -> Sliced[Summary]:
    """Cut the data into about `size` small cells, and keep each cell's centre and weight.

    Cells are seeded in waves, by the k-means++ rule, so that no small, far cluster is missed.
    """
    n, weights = len(problem.data), problem.weights
    if n <= size * 1.25:
        return Summary(problem)
    seeds, cells = np.empty(0, np.intp), np.zeros(n, np.intp)
    odds, gaps = weights, np.full(n, np.inf)
    for _ in range(WAVES):
        count = size // WAVES
        wave = draw(odds, (np.arange(count) + random.random_sample(count)) / count)
        wave = wave[np.diff(wave, prepend=-1) > 0]
        labels, reach = yield from assign_all(
            problem, problem.centers_at(wave)[None], np.array([len(wave)])
        )
        cells = np.where(reach[0] < gaps, labels[0].astype(np.intp) + len(seeds), cells)
        seeds, gaps = np.append(seeds, wave), np.minimum(gaps, reach[0])
        odds = weights * gaps
        if not odds.any():
            break
    sizes = np.bincount(cells, weights, len(seeds))
    if np.count_nonzero(sizes) < k:
        return Summary(problem)
    blur = BLUR * float((gaps * weights).sum())
    kept = np.flatnonzero(sizes)
    if problem.method.takes_distances:
        rows = np.array([_central(problem, np.flatnonzero(weights * (cells == c))) for c in kept])
        yield None
        # From each cell's central item, the mean distance to each cell: truer than item to item.
        sums = [np.bincount(cells, problem.data[row] * weights)[kept] for row in rows]
        matrix = np.array(sums) / sizes[kept]
        return Summary(replace(problem, data=matrix, weights=sizes[kept]), blur, rows)
    plain = Problem(problem.method, problem.data, weights)  # a lattice is slow with this many
    centers = yield from update_all(plain, cells, problem.centers_at(seeds), weights)
    centers = np.asfortranarray(problem.rounded(centers[kept]))
    return Summary(replace(problem, data=centers, weights=sizes[kept]), blur)


def _central(problem: Problem, members: Array) -> int:
    """The most central of a cell's first few members."""
    few = members[:32]
    return int(few[first_lowest(problem.data[np.ix_(few, few)] @ problem.weights[few])])
