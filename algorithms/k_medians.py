"""k-medians: Manhattan distance, and the median of each column as a cluster's centre."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_centers, check_points, check_weights
from centroid_lab.algorithms.groups import group_numbers, group_sums, summed_over_columns
from centroid_lab.algorithms.loop import alternate
from centroid_lab.algorithms.step import Array, Step

MANY = 300  # points in a cluster that is worth sorting by itself


def kmedians(
    points: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None
) -> Iterator[Step]:
    """Every step of k-medians on (n, columns) points, from (K, columns) starting centres."""
    points = check_points(points)
    start, weights = check_centers(start, points), check_weights(weights, len(points))
    return alternate(points, start, weights, manhattan_distances, medians)


def manhattan_distances(points: Array, centers: Array) -> Array:
    """(K, n) distances, walking along one axis at a time."""
    return summed_over_columns(np.abs, points, centers)


def medians(points: Array, labels: Array, centers: Array, weights: Array) -> Array:
    """Each cluster's median, column by column: halfway, where two values share the middle."""
    if centers.size * MANY > labels.size * points.shape[1] or (weights != 1).any():
        return _weighted_medians(points, labels, centers, weights)
    moved = centers.astype(float)
    for *run, cluster in np.ndindex(centers.shape[:-1]):
        members = points.T.compress(labels[*run] == cluster, axis=1)
        if size := members.shape[1]:
            members.sort()
            moved[*run, cluster] = (members[:, (size - 1) // 2] + members[:, size // 2]) / 2
    return moved


def _weighted_medians(points: Array, labels: Array, centers: Array, weights: Array) -> Array:
    """The same for any weights, and all clusters at once, which is quicker if they are small."""
    k, n = centers.shape[-2], len(points)
    labels = labels.reshape(-1, n).astype(np.min_scalar_type(k))
    runs = np.arange(len(labels))[:, None]
    groups = group_numbers(labels, k)
    moved = centers.astype(float, order="C").reshape(-1, points.shape[1])
    sizes = group_sums(groups, weights, len(moved))
    filled = sizes > 0
    # Each cluster's shares sum to 1, so along a line of clusters the middles are at 0.5, 1.5, ...
    shares = weights / np.where(filled, sizes, 1).take(groups)
    middles = (filled.reshape(-1, k).cumsum(axis=1) - 0.5 + k * runs).ravel()[filled]
    for column, values in enumerate(points.T):
        by_value = values.argsort()
        line = by_value.take(labels.take(by_value, axis=1).argsort(kind="stable"))
        passed = shares.take(line + n * runs).cumsum(axis=1) + k * runs
        low, high = line.take(passed.ravel().searchsorted([middles - 1e-8, middles + 1e-8]))
        moved[filled, column] = (values[low] + values[high]) / 2
    return moved.reshape(centers.shape)
