"""Sums over clusters, for one run or for a stack of runs."""

import math

import numpy as np

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.step import Array


def group_numbers(labels: Array, k: int) -> Array:
    """Labels renumbered so that no two runs share a number: run r has rK to rK + K - 1."""
    runs = labels.shape[:-1]
    return labels + k * np.arange(math.prod(runs)).reshape(*runs, 1)


def group_sums(groups: Array, values: Array, count: int) -> Array:
    """The sum of the values in each of `count` groups."""
    if values.shape != groups.shape:
        values = np.broadcast_to(values, groups.shape)
    return np.bincount(groups.ravel(), values.ravel(), minlength=count)


def cluster_averages(points: Array, labels: Array, k: int, weights: Array) -> Array:
    """(K, columns): each cluster's weighted sum divided by its weight, or NaN if it has none."""
    runs, groups = labels.shape[:-1], group_numbers(labels, k).reshape(-1, len(points))
    count, weights = len(groups) * k, weights.reshape(-1, len(points))
    sizes = group_sums(groups, weights, count)
    sizes[sizes == 0] = np.nan
    averages = np.empty((points.shape[1], count))
    for columns in blocks(points.shape[1], groups.size, 16_384):
        values = points.T[columns, None]
        cells = groups + count * np.arange(len(values))[:, None, None]  # a group for each column
        size = count * len(values)
        mean = group_sums(cells, weights * values, size).reshape(-1, count) / sizes
        # A second pass wins back the digits lost in summing huge values, such as timestamps.
        lost = group_sums(cells, weights * (values - mean.take(cells)), size)
        averages[columns] = mean + lost.reshape(-1, count) / sizes
    return averages.T.reshape(*runs, k, -1)


def membership(labels: Array, k: int) -> Array:
    """(K, n): whether each point is in each cluster."""
    members: Array = labels[..., None, :] == np.arange(k, dtype=labels.dtype)[:, None]
    return members


def first_members(labels: Array) -> Array:
    """Labels that do not depend on how the clusters are numbered: each one's first member."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return first[inverse]


def summed_over_columns(size_of: np.ufunc, points: Array, centers: Array) -> Array:
    """(K, n): the size of each difference between a centre and a point, summed over columns."""
    table = np.subtract(points[:, 0], centers[..., 0, None], dtype=float)
    size_of(table, out=table)
    differences = np.empty_like(table)
    for column in range(1, points.shape[1]):
        np.subtract(points[:, column], centers[..., column, None], out=differences)
        table += size_of(differences, out=differences)
    return table
