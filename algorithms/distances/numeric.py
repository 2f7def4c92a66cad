"""Distances between rows of numbers."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_points
from centroid_lab.algorithms.distances.measure import Matrix, Measure, Rows

_FEW_COLUMNS = 4  # beyond this, one matrix product beats a pass for each column
_CANCELLATION = 1e-4  # a difference this small beside its terms has lost four digits


def euclidean(items: ArrayLike) -> Measure:
    """The length of the straight line between two rows."""
    points = _rows_of(items)
    squared = _squared_lengths(points)
    return Measure(len(points), lambda a, b: np.sqrt(squared(a, b)), points.shape[1] / 4)


def manhattan(items: ArrayLike) -> Measure:
    """The sum of the gaps, column by column."""
    points = _rows_of(items)
    return Measure(len(points), _column_by_column(points, np.abs), points.shape[1])


def cosine(items: ArrayLike) -> Measure:
    """1 minus the cosine of the angle between two rows.

    A row of zeros has no direction: it is 0 from another such row and 1 from every other row.
    """
    points = _rows_of(items)
    largest = np.abs(points).max(axis=1, keepdims=True)
    # An extra axis gives the zero rows a direction of their own, square to all the rest.
    arrows = np.hstack([points / np.where(largest == 0, 1, largest), largest == 0])
    arrows /= np.linalg.norm(arrows, axis=1, keepdims=True)
    # For arrows of length 1, |u - v|² = 2 - 2 cos, and this side keeps small angles exact.
    squared = _squared_lengths(arrows)
    return Measure(len(points), lambda a, b: np.minimum(squared(a, b) / 2, 2), points.shape[1] / 4)


def _rows_of(items: ArrayLike) -> Matrix:
    return np.ascontiguousarray(check_points(items))


def _column_by_column(points: Matrix, size: np.ufunc) -> Callable[[Rows, Rows], Matrix]:
    """A tile function that adds up `size(gap)` over the columns."""

    def tile(rows: Rows, others: Rows) -> Matrix:
        total = np.zeros((len(rows), len(others)))
        gaps = np.empty_like(total)
        for down, across in zip(points[rows].T, points[others].T.copy(), strict=True):
            np.subtract(down[:, None], across, out=gaps)
            total += size(gaps, out=gaps)
        return total

    return tile


def _squared_lengths(points: Matrix) -> Callable[[Rows, Rows], Matrix]:
    if points.shape[1] <= _FEW_COLUMNS:
        return _column_by_column(points, np.square)
    # A value that occurs in the column keeps whole numbers whole, and so keeps ties tied.
    centred = points - np.quantile(points, 0.5, axis=0, method="lower")
    norms = np.einsum("ij,ij->i", centred, centred)

    def tile(rows: Rows, others: Rows) -> Matrix:
        terms = norms[rows, None] + norms[others]
        squared: Matrix = (-2 * centred[rows]) @ centred[others].T
        squared += terms
        # |a|² + |b|² - 2ab loses a small gap between big values, so measure those pairs directly.
        terms *= _CANCELLATION
        doubtful = np.flatnonzero(squared < terms)
        for start in range(0, len(doubtful), 1024):
            down, across = np.divmod(doubtful[start : start + 1024], len(others))
            gaps = points[rows[down]] - points[others[across]]
            squared[down, across] = np.einsum("ij,ij->i", gaps, gaps)
        return squared

    return tile
