"""k-means on many points, where late steps move only the points near a border between clusters."""

from dataclasses import replace

import numpy as np

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import settle
from centroid_lab.algorithms.step import Array

LEAP = 0.8
FEW = 4_000  # so few points that shrinking them further does not pay
SHRINK = 6


def settle_borders(problem: Lattice, centers: Array) -> Sliced[Pool]:
    """Bring one run to its end, mostly on a far smaller problem that has the same means.

    That problem keeps the points nearest to a border, and merges the rest of each cluster into
    one heavy point. It is drawn up afresh until none of the merged points wants to switch.
    """
    n, k = len(problem.data), len(centers)
    if n <= max(FEW, 4 * k):
        return (yield from settle(problem, Pool.of(centers[None]), leap=LEAP)).pool
    before, inner, lowest = None, np.ones(n, bool), np.inf
    while True:
        labels, margins, cost = yield from _margins(problem, centers)
        if cost >= lowest or (before is not None and not (inner & (labels != before)).any()):
            return Pool(centers[None], np.array([k]), np.array([cost]))
        border = np.flatnonzero(margins < np.partition(margins, n // SHRINK)[n // SHRINK])
        before, inner, lowest = labels, np.ones(n, bool), cost
        inner[border] = False
        weights = problem.weights * inner
        cores = problem.update(labels[None], centers[None], weights[None])[0]
        smaller = replace(
            problem,
            data=np.vstack([problem.data[border], cores]),
            weights=np.append(problem.weights[border], np.bincount(labels, weights, k)),
        )
        centers = (yield from settle_borders(smaller, centers)).centers[0]


def _margins(problem: Lattice, centers: Array) -> Sliced[tuple[Array, Array, float]]:
    """Each point's label, how much farther its second centre is, and the cost."""
    n, k = len(problem.data), len(centers)
    labels, margins, cost = np.empty(n, np.min_scalar_type(k)), np.empty(n), 0.0
    for part in blocks(n, k):
        table = problem.distances(centers, part)
        labels[part], gaps = nearest(table, centers)
        table[labels[part], np.arange(len(gaps))] = np.inf
        margins[part] = np.sqrt(table.min(axis=0)) - np.sqrt(gaps)
        cost += (gaps * problem.weights[part]).sum()
        yield None
    return labels, margins, cost
