"""Samples, for the checks whose work grows faster than the data."""

import numpy as np

from centroid_lab.algorithms.problem import Problem, random_state
from centroid_lab.algorithms.step import Array


def sample_rows(weights: Array, most: int, seed: int) -> Array:
    """In order, the numbers of all the rows, or of `most` of those with any weight."""
    if len(weights) <= most and weights.all():
        return np.arange(len(weights))
    return np.sort(random_state(seed).permutation(np.flatnonzero(weights))[:most])


def part_of(problem: Problem, rows: Array) -> Problem:
    """The problem cut down to these rows."""
    if len(rows) == len(problem.data):
        return problem
    cut = np.ix_(rows, rows) if problem.method.takes_distances else rows
    return Problem(problem.method, problem.data[cut], problem.weights[rows])
