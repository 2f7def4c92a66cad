"""Columns that say the same thing, and so count twice in every distance."""

import numpy as np

from centroid_lab.algorithms.scaling import standard
from centroid_lab.algorithms.step import Array


def correlations(points: Array) -> Array:
    """Pearson's r for each pair of columns. A constant column has 0 with every other."""
    scores = standard(points)
    table: Array = np.clip(scores.T @ scores / len(points), -1, 1)
    np.fill_diagonal(table, 1)
    return table


def repeated_columns(points: Array, limit: float = 0.9) -> list[tuple[int, int, float]]:
    """(column, the earlier one it repeats, r) wherever |r| reaches the limit.

    A column is only compared with those that are not repeats themselves.
    """
    table = correlations(points)
    kept: list[int] = []
    repeats = []
    for column, row in enumerate(table):
        strengths = np.abs(row[kept])
        if kept and strengths.max() >= limit:
            original = kept[int(strengths.argmax())]
            repeats.append((column, original, float(row[original])))
        else:
            kept.append(column)
    return repeats
