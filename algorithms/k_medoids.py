"""Alternating k-medoids: any distance, and a cluster's most central member as its centre.

It is quick, but a medoid can only move within its own cluster, so it usually ends worse than PAM.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances, check_medoids, check_weights
from centroid_lab.algorithms.groups import membership
from centroid_lab.algorithms.loop import alternate
from centroid_lab.algorithms.step import Array, Step

ROUNDING = 1e-12  # a gain below this share of a cost is only rounding


def kmedoids(
    distances: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None
) -> Iterator[Step]:
    """Every step of alternating k-medoids on an (n, n) matrix, from K row numbers."""
    matrix = check_distances(distances)
    start, weights = check_medoids(start, len(matrix)), check_weights(weights, len(matrix))
    return alternate(matrix, start, weights, medoid_distances, central_members)


def medoid_distances(matrix: Array, medoids: Array) -> Array:
    """(K, n) distances: just the medoids' rows of the matrix."""
    return np.asarray(matrix[medoids], dtype=float)


def central_members(matrix: Array, labels: Array, medoids: Array, weights: Array) -> Array:
    """The member of each cluster that is nearest to the others. In a tie, the medoid stays."""
    members = membership(labels, medoids.shape[-1]) * weights[..., None, :]
    flat = members.reshape(-1, len(matrix))
    parts = blocks(len(matrix), len(matrix), 2**18)
    totals = np.hstack([flat @ matrix[rows].T for rows in parts]).reshape(members.shape)
    staying = np.take_along_axis(totals, medoids[..., None], axis=-1)
    winner = first_lowest(np.concatenate([staying, np.where(members > 0, totals, np.inf)], axis=-1))
    return np.where(winner == 0, medoids, winner - 1)


def first_lowest(costs: Array) -> Array:
    """Where the lowest cost is, along the last axis. Of those equal but for rounding, the first."""
    first: Array = (costs <= costs.min(axis=-1, keepdims=True) * (1 + ROUNDING)).argmax(axis=-1)
    return first
