"""Hartigan's test for k-means: a point may do better elsewhere even if its own mean is nearest.

A point pulls its own mean towards itself. With many columns that pull is enough to hold it in the
wrong cluster, so assign and update stop early.
"""

import numpy as np

from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.step import Array

WORTHWHILE = 1e-5  # the share of the cost that a round of transfers must promise


def transfer(problem: Lattice, pool: Pool) -> Sliced[Pool]:
    """Move points between clusters for as long as that lowers each run's cost."""
    ends = Pool.of(pool.centers.copy(), pool.ks)
    for run, k in enumerate(pool.ks):
        ends.centers[run, :k], ends.costs[run] = yield from _improved(
            problem, pool.centers[run, :k]
        )
    return ends


def _improved(problem: Lattice, centers: Array) -> Sliced[tuple[Array, float]]:
    weights, each = problem.weights, np.arange(len(problem.data))
    table = problem.distances(centers)
    labels, gaps = nearest(table)
    cost, most = float((gaps * weights).sum()), len(each)
    while most:
        targets, gains = _offers(table, labels, weights)
        movers = np.argsort(-gains, kind="stable")[: min(most, np.count_nonzero(gains > 0))]
        if gains[movers].sum() <= WORTHWHILE * cost:
            break
        trial = labels.copy()
        trial[movers] = targets[movers]
        moved = problem.update(trial[None], centers[None], weights)[0]
        after = problem.distances(moved)
        if (lower := float((after[trial, each] * weights).sum())) < cost:
            centers, table, labels, cost = moved, after, trial, lower
        else:  # each gain was reckoned as if no other point moved
            most = len(movers) // 2
        yield None
    return centers, cost


def _offers(table: Array, labels: Array, weights: Array) -> tuple[Array, Array]:
    """Each point's best other cluster, and the gain in going there, as both means follow it."""
    each = np.arange(len(labels))
    sizes = np.bincount(labels, weights, len(table))
    rest = sizes[labels] - weights
    leaving = table[labels, each] * sizes[labels] / np.where(rest > 0, rest, np.inf)
    joining = table * sizes[:, None] / (sizes[:, None] + np.where(weights > 0, weights, 1))
    joining[labels, each] = np.inf
    targets, cheapest = nearest(joining)
    return targets, weights * (leaving - cheapest)
