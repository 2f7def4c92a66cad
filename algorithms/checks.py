"""Input checks. Each returns an array the engine can trust, or says what to put right.

Messages count rows and columns from 1, as a spreadsheet does.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.step import Array

LARGEST = 1e100  # squares and sums of anything larger could overflow
TILE = 256  # a matrix is compared with its mirror image in squares that fit in the cache


def check_points(points: ArrayLike, name: str = "points") -> Array:
    """(n, columns) finite numbers. A bare list is one column."""
    given = _as_rows(check_numbers(points, name), name)
    table = given.astype(float, order="F")
    usable = np.abs(table) <= LARGEST
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        cell = f"Row {row + 1}, column {column + 1} of the {name}"
        if np.isfinite(table[row, column]):
            raise ValueError(f"{cell} is too large to work with. Rescale that column.")
        raise ValueError(f"{cell} is missing or infinite. Fill it in or leave the row out.")
    if given.dtype.kind in "iu":
        _check_digits(given, table, name)
    return table


def check_centers(start: ArrayLike, points: Array) -> Array:
    """(K, columns) finite numbers, with as many columns as the points."""
    return _same_columns(check_points(start, "starting centres"), points)


def check_categories(rows: ArrayLike, like: Array | None = None) -> Array:
    """(n, columns) values of any kind. Starting centres must be `like` the rows."""
    name = "rows" if like is None else "starting centres"
    table = _as_rows(_values(rows, name), name)
    return table if like is None else _same_columns(table, like)


def check_distances(distances: ArrayLike, names: Sequence[str] | None = None) -> Array:
    """A square, symmetric, finite, non-negative matrix with a zero diagonal. It is not copied."""
    matrix = check_numbers(distances, "distances")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise ValueError(
            "A distance matrix must be square, with one row and one column for each item, "
            f"but this has shape {matrix.shape}."
        )
    largest = float(matrix.max())
    if not largest <= LARGEST:
        row, column = np.unravel_index(matrix.argmax(), matrix.shape)
        raise ValueError(f"{_cell(matrix, row, column, names)}, but distances must be finite.")
    diagonal = matrix.diagonal()
    if largest > 0 and (diagonal >= largest * (1 - 1e-6)).all():
        raise ValueError(
            f"{_cell(matrix, 0, 0, names)}, the largest value, so this looks "
            "like similarities. Turn them into distances first, such as 1 minus the similarity."
        )
    if matrix.min() < 0:
        row, column = np.unravel_index(matrix.argmin(), matrix.shape)
        raise ValueError(f"{_cell(matrix, row, column, names)}, but distances cannot be negative.")
    if diagonal.max() > 1e-12 * largest:
        row = diagonal.argmax()
        cell = _cell(matrix, row, row, names)
        raise ValueError(f"{cell}, but an item's distance to itself must be 0.")
    _check_symmetry(matrix, largest, names)
    return matrix.T if matrix.flags.f_contiguous else np.ascontiguousarray(matrix)


def check_medoids(start: ArrayLike, n: int) -> Array:
    """K different row numbers."""
    rows = check_numbers(start, "starting medoids")
    if rows.ndim != 1 or not rows.size:
        raise ValueError("The start must be a list of row numbers, one for each medoid.")
    if not ((rows >= 0) & (rows < n) & (rows == np.floor(rows))).all():
        raise ValueError(f"Each starting medoid must be a whole row number from 0 to {n - 1}.")
    if len(set(rows.tolist())) < len(rows):
        raise ValueError("The same row is given twice as a medoid. Choose different rows.")
    return rows.astype(np.intp)


def check_stack(starts: ArrayLike) -> Array:
    """One or more starts of the same size."""
    stack = _values(starts, "starts")
    if stack.ndim < 2 or not stack.size:
        raise ValueError("Give a list of starts, each with at least one centre or medoid.")
    return stack


def check_weights(weights: ArrayLike | None, n: int, runs: int | None = None) -> Array:
    """How many times each of the n rows counts: once, unless told. It may differ by run."""
    if weights is None:
        return np.ones(n)
    counts = check_numbers(weights, "weights").astype(float)
    if counts.shape not in ((n,), (runs, n)):
        raise ValueError(f"There must be one weight for each of the {n} rows.")
    if not ((counts >= 0) & (counts <= LARGEST)).all() or not counts.any(axis=-1).all():
        raise ValueError("Weights must be finite and not negative, with at least one above 0.")
    return counts


def check_k(k: int, n: int | None = None, name: str = "K") -> int:
    """A whole number from 1, and no more than the n points if n is given."""
    if isinstance(k, bool) or not isinstance(k, int | np.integer) or k < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, but it is {k!r}.")
    if n is not None and k > n:
        raise ValueError(too_few(k, n, "point"))
    return int(k)


def check_choice(name: str, choices: Collection[str], kind: str) -> str:
    """One of the known names for a method, a rule or the like."""
    if not isinstance(name, str) or name not in choices:
        raise ValueError(f"There is no {kind} {name!r}. Choose from {', '.join(choices)}.")
    return name


def check_seed(seed: int) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise ValueError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
    return int(seed)


def too_few(k: int, count: int, thing: str) -> str:
    """The message for a K that the data cannot fill."""
    there_are = f"is only 1 {thing}" if count == 1 else f"are only {count} {thing}s"
    return f"There {there_are}, too few for {k} clusters. Choose a K of {count} or less."


def check_numbers(values: ArrayLike, name: str) -> Array:
    """An array of real numbers, in which anything missing is NaN."""
    try:
        if type(values).__name__ == "MaskedArray":  # asking `np.ma` would import it, slowly
            return np.asarray(np.ma.filled(np.ma.asarray(values, float), np.nan))
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError
        if array.dtype.kind in "mM":
            return np.where(np.isnat(array), np.nan, array.astype(float))
        return array if array.dtype.kind in "fiu" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"The {name} must be numbers in a list or an array, with as many in every row."
            + _first_word(values)
        ) from None


def _first_word(values: object) -> str:
    """A sentence that points to the first cell that is text and no number, if there is one."""
    try:
        cells = np.asarray(values, dtype=object)
        table = cells.reshape(len(cells), -1)
    except (TypeError, ValueError):
        return ""
    for (row, column), cell in np.ndenumerate(table):
        if isinstance(cell, str):
            try:
                float(cell)
            except ValueError:
                return f" Row {row + 1}, column {column + 1} is {cell[:40]!r}."
    return ""


def _check_digits(whole: Array, table: Array, name: str) -> None:
    """Past 2^53, whole numbers are rounded, which matters if they also lie close together."""
    rounding = np.spacing(np.abs(table).max(axis=0))
    differ = (whole != whole[0]).any(axis=0)
    for column in np.flatnonzero(
        differ & (rounding > 1) & (np.ptp(table, axis=0) < 1e6 * rounding)
    ):
        raise ValueError(
            f"Column {column + 1} of the {name} differs only in digits that would be rounded "
            "away. Subtract its smallest value from it."
        )


def _values(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The {name} must all be the same length.") from None
    if array.dtype.kind in "USf" and not hasattr(values, "__array__"):
        return np.asarray(values, dtype=object)  # or a 1 among them would turn into "1" or 1.0
    return array


def _as_rows(table: Array, name: str) -> Array:
    if not table.size:
        raise ValueError(f"There are no {name}. Add at least one.")
    if not table.ndim:
        raise ValueError(f"The {name} must be a list of rows, not the one value {table.item()!r}.")
    if table.ndim > 2:
        raise ValueError(f"The {name} must be a table of rows, but they have shape {table.shape}.")
    return table.reshape(len(table), -1)


def _same_columns(centers: Array, data: Array) -> Array:
    if centers.shape[1] != data.shape[1]:
        raise ValueError(
            f"Each starting centre needs one value for each column of the data: "
            f"{data.shape[1]}, not {centers.shape[1]}."
        )
    return centers


def _check_symmetry(matrix: Array, largest: float, names: Sequence[str] | None) -> None:
    for top in range(0, len(matrix), TILE):
        for left in range(top, len(matrix), TILE):
            tile = matrix[top : top + TILE, left : left + TILE]
            mirror = matrix[left : left + TILE, top : top + TILE].T
            if (tile == mirror).all():
                continue
            uneven = ~np.isclose(tile, mirror, rtol=1e-6, atol=1e-12 * largest)
            if uneven.any():
                row, column = np.argwhere(uneven)[0] + (top, left)
                here, there = _cell(matrix, row, column, names), _cell(matrix, column, row, names)
                raise ValueError(f"{here}. {there}. A distance matrix must be symmetric.")


def _cell(
    matrix: Array, row: int | np.integer, column: int | np.integer, names: Sequence[str] | None
) -> str:
    down, across = (names[int(row)], names[int(column)]) if names else (row + 1, column + 1)
    return f"Row {down}, column {across} of the matrix is {matrix[row, column]:.8g}"
