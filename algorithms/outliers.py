"""Three ways to keep a few extreme rows from pulling the centres."""

import numpy as np

from centroid_lab.algorithms.scaling import standard
from centroid_lab.algorithms.step import Array


def beyond_sd(points: Array, limit: float = 3) -> Array:
    """Which rows are, in any column, more than `limit` standard deviations from its mean."""
    return np.asarray((np.abs(standard(points)) > limit).any(axis=1))


def in_tails(points: Array, percent: float = 5) -> Array:
    """Which rows are in the top or bottom `percent` of any column."""
    return np.asarray((clip_tails(points, percent) != points).any(axis=1))


def clip_tails(points: Array, percent: float = 5) -> Array:
    """Every row kept, but with each column's tails moved in to its percentiles."""
    lowest, highest = np.percentile(points, [percent, 100 - percent], axis=0)
    return np.asarray(np.clip(points, lowest, highest))
