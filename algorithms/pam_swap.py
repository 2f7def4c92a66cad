"""SWAP, the second half of PAM (Partitioning Around Medoids): trade a medoid for any other item."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances, check_medoids, check_weights
from centroid_lab.algorithms.k_medoids import ROUNDING, first_lowest, medoid_distances
from centroid_lab.algorithms.loop import assign, record
from centroid_lab.algorithms.step import Array, Step


def pam(distances: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None) -> Iterator[Step]:
    """One assign, then the best swap at each step until none helps. `start` is K row numbers."""
    matrix = check_distances(distances)
    return swaps(matrix, check_medoids(start, len(matrix)), check_weights(weights, len(matrix)))


def swaps(matrix: Array, medoids: Array, weights: Array) -> Iterator[Step]:
    """PAM on input that has been checked."""
    n, k = len(matrix), len(medoids)
    swap = None
    while True:
        table = medoid_distances(matrix, medoids)
        step = record("swap" if swap else "assign", assign(table, medoids), medoids, table, weights)
        costs = np.vstack(
            [swap_costs(matrix[rows], table, step.labels, weights) for rows in blocks(n, n)]
        )
        costs[medoids] = costs[weights == 0] = np.inf
        incoming, cluster = divmod(int(first_lowest(costs.ravel())), k)
        converged = not costs[incoming, cluster] < step.cost * (1 - ROUNDING)
        yield replace(step, converged=converged, swap=swap)
        if converged:
            return
        swap = int(medoids[cluster]), incoming
        medoids = np.where(np.arange(k) == cluster, incoming, medoids)


def swap_costs(candidates: Array, table: Array, labels: Array, weights: Array) -> Array:
    """(candidates, K): the cost after each candidate takes each medoid's place."""
    own = labels == np.arange(len(table))[:, None]
    nearest, second = table.min(axis=0), np.where(own, np.inf, table).min(axis=0)
    stays = np.minimum(candidates, nearest) @ (~own * weights).T
    costs: Array = stays + np.minimum(candidates, second) @ (own * weights).T
    return costs
