"""How well one clustering keeps its clusters apart: silhouette and Calinski-Harabasz."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances, check_points, check_weights
from centroid_lab.algorithms.choosing_k.labelling import numbered, one_copy
from centroid_lab.algorithms.k_means import means
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, finish

# Row numbers -> those rows of the distance matrix, which need never be held whole.
MatrixRows: TypeAlias = Callable[[Array], Array]


def silhouette(distances: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None) -> Array:
    """One width a point, from -1 (nearer another cluster) to 1 (far nearer its own).

    A point that is alone in its cluster gets 0. A weight counts copies of a point.
    """
    matrix = check_distances(distances)
    clusters, counts = numbered(labels, len(matrix)), check_weights(weights, len(matrix))
    _require_a_choice("silhouette", clusters, counts)
    return widths(finish(cluster_sums(matrix.__getitem__, clusters, counts)), clusters, counts)


def calinski_harabasz(
    points: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """Spread between clusters over spread within them. Infinite if there is none within."""
    table = check_points(points)
    clusters, counts = numbered(labels, len(table)), check_weights(weights, len(table))
    _require_a_choice("Calinski-Harabasz score", clusters, counts)
    table = table - table[0]  # so that a huge offset costs the means no digits
    centers = means(table, clusters, np.zeros((clusters.max() + 1, table.shape[1])), counts)
    middle = np.average(table, axis=0, weights=counts)
    within = counts @ np.square(table - centers[clusters]).sum(axis=1)
    between = np.bincount(clusters, counts) @ np.square(centers - middle).sum(axis=1)
    return _variance_ratio(between, within, clusters, counts)


def is_scorable(labels: Array, weights: Array) -> bool:
    """Both scores need a second cluster to compare with, and a cluster with a second point."""
    sizes = np.bincount(labels, weights / np.where(weights > 0, one_copy(weights), 1))
    return bool(np.count_nonzero(sizes) > 1 and sizes.max() > 1)


def cluster_sums(matrix_rows: MatrixRows, labels: Array, weights: Array) -> Work[Array]:
    """(K, n): each point's total distance to the members of each cluster."""
    sums = np.zeros((int(labels.max()) + 1, len(labels)))
    for cluster, total in enumerate(sums):
        members = np.flatnonzero(labels == cluster)
        for part in blocks(len(members), len(labels)):
            total += weights[members[part]] @ matrix_rows(members[part])
            yield None
    yield sums


def widths(sums: Array, labels: Array, weights: Array) -> Array:
    """Silhouette widths from `cluster_sums`."""
    sizes = np.bincount(labels, weights)
    own = labels, np.arange(len(labels))
    mates = sizes[labels] - one_copy(weights)
    at_home = sums[own] / np.where(mates > 0, mates, 1)
    away = sums / np.where(sizes > 0, sizes, 1)[:, None]
    away[own] = away[sizes == 0] = np.inf
    next_door = away.min(axis=0)
    larger = np.maximum(at_home, next_door)
    defined = (mates > 0) & (larger > 0)
    return np.where(defined, (next_door - at_home) / np.where(defined, larger, 1), 0.0)


def pseudo_f(squared_sums: Array, labels: Array, weights: Array) -> float:
    """Calinski-Harabasz without coordinates, from `cluster_sums` of squared distances.

    A cluster's spread about its mean is the sum of its pairs' squared distances over its size,
    so on straight-line distances this is the usual score.
    """
    sizes = np.bincount(labels, weights)[labels]
    at_home = squared_sums[labels, np.arange(len(labels))]
    within = weights @ (at_home / np.where(sizes > 0, sizes, 1)) / 2
    total = weights @ squared_sums.sum(axis=0) / weights.sum() / 2
    return _variance_ratio(float(max(total - within, 0)), float(within), labels, weights)


def _variance_ratio(between: float, within: float, labels: Array, weights: Array) -> float:
    k = np.count_nonzero(np.bincount(labels, weights))
    n = np.maximum(weights[weights > 0], 1).sum()
    return float(between * (n - k) / (within * (k - 1))) if within > 0 else math.inf


def _require_a_choice(score: str, labels: Array, weights: Array) -> None:
    if not is_scorable(labels, weights):
        raise ValueError(
            f"The {score} is undefined with one cluster, or with every point in a cluster of its "
            "own. Use at least 2 clusters, and fewer clusters than points."
        )
