"""k-means: squared distance, and the mean as a cluster's centre."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_centers, check_points, check_weights
from centroid_lab.algorithms.groups import cluster_averages, summed_over_columns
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
    averages = cluster_averages(points, labels, centers.shape[-2], weights)
    return np.where(np.isnan(averages), centers, averages)
