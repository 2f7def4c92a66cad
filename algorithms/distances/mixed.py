"""Gower's distance, for rows that mix numbers and categories."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from centroid_lab.algorithms.checks import LARGEST
from centroid_lab.algorithms.distances.measure import Matrix, Measure, Rows

COLUMN_KINDS = ("number", "ordered", "category", "presence")


def gower(rows: Any, kinds: Sequence[str] | None = None) -> Measure:
    """The mean, over the columns that both rows fill, of a gap between 0 and 1.

    number    the difference, as a share of the column's range
    ordered   the same, on the ranks of the column's distinct values
    category  0 if equal, else 1
    presence  0 or 1 like a category, but a 0 in both rows is no evidence and is left out

    Without `kinds`, a column of numbers is "number" and any other is "category". None and NaN
    are missing. Two rows with no column to compare are 1 apart, unless they are the same.
    """
    table = rows if isinstance(rows, np.ndarray) else np.array(rows, dtype=object)
    if table.ndim == 1 and all(np.ndim(value) == 0 for value in table):  # one column
        table = table[:, None]
    if table.ndim != 2 or table.size == 0:
        raise ValueError("Gower distance needs a table: rows that all have the same columns.")
    named = [_kind_of(column) for column in table.T] if kinds is None else list(kinds)
    if len(named) != table.shape[1] or not set(named) <= set(COLUMN_KINDS):
        raise ValueError(
            f"Give one kind for each of the {table.shape[1]} columns: {', '.join(COLUMN_KINDS)}."
        )
    columns = [_encoded(table[:, index], kind, index) for index, kind in enumerate(named)]
    has_holes = [bool(np.isnan(column).any()) for column in columns]

    def tile(first: Rows, second: Rows) -> Matrix:
        total = np.zeros((len(first), len(second)))
        compared = np.full_like(total, len(columns))
        differ_in_holes = np.zeros(total.shape, dtype=bool)
        for column, kind, holes in zip(columns, named, has_holes, strict=True):
            down, across = column[first, None], column[second]
            gaps = np.abs(down - across)
            if kind == "category":
                np.minimum(gaps, 1, out=gaps)
            if kind == "presence":
                compared -= (down == 0) & (across == 0)
            if holes:
                unknown = np.isnan(gaps)
                compared -= unknown
                gaps[unknown] = 0
                differ_in_holes |= np.isnan(down) != np.isnan(across)
            total += gaps
        means = differ_in_holes.astype(float)
        np.divide(total, compared, out=means, where=compared > 0)
        return means

    return Measure(len(table), tile, 3 * len(columns))


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA is neither equal to itself nor unequal
        return True


def _kind_of(column: NDArray[Any]) -> str:
    numeric = column.dtype.kind in "iuf" or all(
        isinstance(value, Real) or _is_missing(value) for value in column
    )
    return "number" if numeric else "category"


def _encoded(column: NDArray[Any], kind: str, index: int) -> Matrix:
    """The column as numbers whose differences are the gaps, with NaN where a value is missing."""
    if kind == "category":
        codes: dict[Hashable, int] = {}
        values = column.tolist()
        if not all(isinstance(value, Hashable) for value in values):
            raise ValueError(f"Column {index + 1} has a list inside it. Use texts or numbers.")
        return np.array(
            [np.nan if _is_missing(v) else codes.setdefault(v, len(codes)) for v in values], float
        )
    problem = f'Column {index + 1} is of kind "{kind}", so it must hold finite numbers.'
    try:
        numbers = np.array([np.nan if _is_missing(v) else v for v in column.tolist()], float)
    except (TypeError, ValueError):
        raise ValueError(problem) from None
    if (np.abs(numbers) > LARGEST).any():
        raise ValueError(problem)
    known = ~np.isnan(numbers)
    if kind == "presence":
        numbers[known] = numbers[known] != 0
    elif known.any():
        if kind == "ordered":
            numbers[known] = np.unique(numbers[known], return_inverse=True)[1]
        numbers -= numbers[known].min()
        numbers /= numbers[known].max() or 1
    return numbers
