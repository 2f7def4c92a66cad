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
