"""k-medians: Manhattan distance, and the median of each column as a cluster's centre."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_centers, check_points, check_weights
from centroid_lab.algorithms.groups import group_numbers, group_sums
from centroid_lab.algorithms.loop import alternate
from centroid_lab.algorithms.step import Array, Step


def kmedians(
    points: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None
) -> Iterator[Step]:
    """Every step of k-medians on (n, columns) points, from (K, columns) starting centres."""
    points = check_points(points)
    start, weights = check_centers(start, points), check_weights(weights, len(points))
    return alternate(points, start, weights, manhattan_distances, medians)


def manhattan_distances(points: Array, centers: Array) -> Array:
    """(K, n) distances, walking along one axis at a time."""
    table = np.zeros((*centers.shape[:-1], len(points)))
    for column in range(points.shape[1]):
        table += np.abs(points[:, column] - centers[..., column, None])
    return table


def medians(points: Array, labels: Array, centers: Array, weights: Array) -> Array:
    """Each cluster's median, column by column: halfway, where two values share the middle."""
    groups = group_numbers(labels, centers.shape[-2])
    moved = centers.astype(float).reshape(-1, points.shape[1])
    sizes = group_sums(groups, weights, len(moved))
    filled = sizes > 0
    # Each cluster's weights sum to 1, so along a line of clusters the middles are at 0.5, 1.5, ...
    shares = (weights / np.where(filled, sizes, 1)[groups]).reshape(-1, len(points))
    middles = np.arange(filled.sum()) + 0.5
    labels = labels.astype(np.min_scalar_type(centers.shape[-2])).reshape(shares.shape)
    for column, values in enumerate(points.T):
        by_value = values.argsort()
        line = by_value[labels[:, by_value].argsort(kind="stable")]  # by cluster, then by value
        passed = np.take_along_axis(shares, line, axis=1).cumsum()
        low, high = line.ravel()[passed.searchsorted([middles - 1e-8, middles + 1e-8])]
        moved[filled, column] = (values[low] + values[high]) / 2
    return moved.reshape(centers.shape)
