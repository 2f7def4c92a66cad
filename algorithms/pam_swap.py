"""SWAP, the second half of PAM (Partitioning Around Medoids): trade a medoid for any other item."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances, check_medoids, check_weights
from centroid_lab.algorithms.groups import membership
from centroid_lab.algorithms.k_medoids import ROUNDING, first_lowest, medoid_distances
from centroid_lab.algorithms.loop import assign, nearest, record
from centroid_lab.algorithms.step import Array, Step


def pam(distances: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None) -> Iterator[Step]:
    """One assign, then the best swap at each step until none helps. `start` is K row numbers."""
    matrix = check_distances(distances)
    return _swaps(matrix, check_medoids(start, len(matrix)), check_weights(weights, len(matrix)))


def _swaps(matrix: Array, medoids: Array, weights: Array) -> Iterator[Step]:
    n, k = len(matrix), len(medoids)
    swap = None
    while True:
        table = medoid_distances(matrix, medoids)
        step = record("swap" if swap else "assign", assign(table, medoids), medoids, table, weights)
        options = options_of(table, nearest(table)[0], weights)
        costs = np.vstack([swap_costs(matrix[rows], options) for rows in blocks(n, n)])
        costs[weights == 0] = np.inf
        incoming, cluster = divmod(int(first_lowest(costs.ravel())), k)
        converged = not costs[incoming, cluster] < options.nearest[0] @ weights * (1 - ROUNDING)
        yield replace(step, converged=converged, swap=swap)
        if converged:
            return
        swap = int(medoids[cluster]), incoming
        medoids = np.where(np.arange(k) == cluster, incoming, medoids)


class Options(NamedTuple):
    """Where each item could go. These are all that the cost of any swap depends on."""

    nearest: Array  # (1, n): the distance to its medoid
    second: Array  # (1, n): the distance to the next best, should its own leave
    members: Array  # (n, K): its weight, in its cluster's column
    weights: Array  # (n, 1)


def options_of(table: Array, labels: Array, weights: Array) -> Options:
    """The options, given the (K, n) table and each item's nearest medoid."""
    own = membership(labels, table.shape[-2])
    members = (own * weights[..., None, :]).mT
    return Options(
        table.min(axis=-2, keepdims=True),
        np.where(own, np.inf, table).min(axis=-2, keepdims=True),
        members,
        members.sum(axis=-1, keepdims=True),
    )


def swap_costs(candidates: Array, options: Options) -> Array:
    """(candidates, K): the cost once each candidate, a row of the matrix, replaces each medoid.

    An item goes to the newcomer if that is nearer, and pays extra only if its own medoid left.
    So one pass prices all K swaps, as in Schubert and Rousseeuw's FastPAM.
    """
    kept = np.minimum(candidates, options.nearest)
    extra = np.minimum(candidates, options.second)
    extra -= kept
    costs: Array = kept @ options.weights + extra @ options.members
    return costs
