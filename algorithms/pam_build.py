"""BUILD, the first half of PAM: a greedy start."""

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances, check_k, check_weights
from centroid_lab.algorithms.k_medoids import first_lowest
from centroid_lab.algorithms.step import Array


def build(distances: ArrayLike, k: int, weights: ArrayLike | None = None) -> Array:
    """K row numbers: the most central item, then each time the item that lowers the cost most."""
    matrix = check_distances(distances)
    n = len(matrix)
    k, weights = check_k(k, n), check_weights(weights, n)
    medoids: list[int] = []
    nearest = np.full(n, np.inf)
    for _ in range(k):
        costs = np.concatenate(
            [np.minimum(matrix[rows], nearest) @ weights for rows in blocks(n, n)]
        )
        if np.count_nonzero(weights) >= k:
            costs[weights == 0] = np.inf
        costs[medoids] = np.inf
        medoids.append(int(first_lowest(costs)))
        nearest = np.minimum(nearest, matrix[medoids[-1]])
    return np.array(medoids)
