"""Sums over clusters, for one run or for a stack of runs."""

import math

import numpy as np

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


def membership(labels: Array, k: int) -> Array:
    """(K, n): whether each point is in each cluster."""
    members: Array = labels[..., None, :] == np.arange(k, dtype=labels.dtype)[:, None]
    return members


def summed_over_columns(size_of: np.ufunc, points: Array, centers: Array) -> Array:
    """(K, n): the size of each difference between a centre and a point, summed over columns."""
    table = np.subtract(points[:, 0], centers[..., 0, None], dtype=float)
    size_of(table, out=table)
    differences = np.empty_like(table)
    for column in range(1, points.shape[1]):
        np.subtract(points[:, column], centers[..., column, None], out=differences)
        table += size_of(differences, out=differences)
    return table
