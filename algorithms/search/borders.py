"""k-means on many points, where late steps move only the points near a border between clusters."""

from dataclasses import replace

import numpy as np

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import settle
from centroid_lab.algorithms.step import Array

LEAP = 0.8  # see `settle`
FEW = 4_000  # so few points that shrinking them further does not pay
SHRINK = 6  # one point in this many counts as near a border
INNER_ROUNDS = 4  # after these, the outer borders are too stale to be worth more


def settle_borders(problem: Lattice, pool: Pool, rounds: float = np.inf) -> Sliced[Pool]:
    """Bring each run to its end, or stop after redrawing its borders `rounds` times."""
    ends = Pool.of(pool.centers.copy(), pool.ks)
    for run, k in enumerate(pool.ks):
        ending = yield from _settle_one(problem, pool.centers[run, :k], rounds)
        ends.centers[run, :k], ends.costs[run] = ending
    return ends


def _settle_one(problem: Lattice, centers: Array, rounds: float) -> Sliced[tuple[Array, float]]:
    """One run's last centres and cost, found mostly on a far smaller problem.

    That problem keeps the points nearest to a border, and merges the rest of each cluster into
    one heavy point. It is drawn up afresh until the centres stop moving.
    """
    n, k = len(problem.data), len(centers)
    if n <= max(FEW, 4 * k):
        end = (yield from settle(problem, Pool.of(centers[None]), patience=1, leap=LEAP)).pool
        return end.centers[0], end.costs[0]
    lowest = np.inf
    while True:
        labels, margins, cost = yield from _margins(problem, centers)
        if cost >= lowest or not rounds:
            return centers, cost
        border = np.flatnonzero(margins < np.partition(margins, n // SHRINK)[n // SHRINK])
        labels[border] = k  # no cluster, so these stay out of the merged points
        cores = problem.update(labels[None], centers[None], problem.weights)[0]
        sizes = np.bincount(labels, problem.weights, k)[:k]
        smaller = replace(
            problem,
            data=np.vstack([problem.data[border], cores]),
            weights=np.append(problem.weights[border], sizes),
        )
        moved, _ = yield from _settle_one(smaller, centers, min(rounds, INNER_ROUNDS))
        if np.abs(moved - centers).max() <= 1:  # rounding the merged points can shift a mean by 1
            return centers, cost
        centers, lowest, rounds = moved, cost, rounds - 1


def _margins(problem: Lattice, centers: Array) -> Sliced[tuple[Array, Array, float]]:
    """Each point's label, how much farther its second centre is, and the cost."""
    n, k = len(problem.data), len(centers)
    labels, margins, cost = np.empty(n, np.min_scalar_type(k)), np.empty(n), 0.0
    for part in blocks(n, k):
        table = problem.distances(centers, part)
        labels[part], gaps = nearest(table)
        table[labels[part], np.arange(len(gaps))] = np.inf
        margins[part] = np.sqrt(table.min(axis=0)) - np.sqrt(gaps)
        cost += (gaps * problem.weights[part]).sum()
        yield None
    return labels, margins, cost
