"""k-means: squared distance, and the mean as a cluster's centre."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_centers, check_points, check_weights
from centroid_lab.algorithms.groups import group_numbers, group_sums, summed_over_columns
from centroid_lab.algorithms.loop import alternate
from centroid_lab.algorithms.step import Array, Step


def kmeans(points: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None) -> Iterator[Step]:
    """Every step of k-means on (n, columns) points, from (K, columns) starting centres."""
    points = check_points(points)
    start, weights = check_centers(start, points), check_weights(weights, len(points))
    return alternate(points, start, weights, squared_distances, means)


def squared_distances(points: Array, centers: Array) -> Array:
    """(K, n) squared straight-line distances."""
    return summed_over_columns(np.square, points, centers)


def means(points: Array, labels: Array, centers: Array, weights: Array) -> Array:
    """Each cluster's mean. A centre with no points stays where it is."""
    groups = group_numbers(labels, centers.shape[-2])
    moved = centers.astype(float, order="C").reshape(-1, points.shape[1])
    sizes = group_sums(groups, weights, len(moved))
    filled = sizes > 0
    sizes[~filled] = 1
    for column, values in enumerate(points.T):
        mean = group_sums(groups, weights * values, len(moved)) / sizes
        # A second pass wins back the digits lost in summing huge values, such as timestamps.
        mean += group_sums(groups, weights * (values - mean.take(groups)), len(moved)) / sizes
        moved[filled, column] = mean[filled]
    return moved.reshape(centers.shape)
