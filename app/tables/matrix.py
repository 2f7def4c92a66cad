"""A user's distance matrix, with names along the top, the side, both or neither."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.checks import check_distances
from centroid_lab.algorithms.distances.measure import MAX_ITEMS, check_item_count
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.grid import Grid
from centroid_lab.app.tables.numbers import (
    UnclearNumberError,
    is_missing,
    marks_of,
    read_numbers,
    take_apart,
)
from centroid_lab.app.tables.trimming import trimmed
from centroid_lab.app.wording import listing, quote, rows_named, shorten

MAX_MATRIX_COLUMNS = MAX_ITEMS + 1  # what to pass to `read_grid`
Cells = list[list[str]]


@dataclass(frozen=True, eq=False)
class NamedMatrix:
    names: tuple[str, ...]
    distances: Array
    notes: tuple[str, ...] = ()


def read_matrix(grid: Grid) -> NamedMatrix:
    """The checked matrix. One triangle may be left empty, and so may the diagonal."""
    rows, notes = _table_rows(grid)
    top, side, cells = _split_off_names(rows)
    if top and side:
        top, cells = _without_extra_columns(top, side, cells, notes)
    if top and not _is_wordy(top):
        notes.append("The numbers in the first row were read as names.")
    elif side and not _is_wordy(side):
        notes.append("The numbers in the first column were read as names.")
    count, width = len(cells), max(map(len, cells), default=0)
    check_item_count(count)
    if count != max(width, len(top)) or not width:
        raise ValueError(
            "A distance matrix must be square, with one row and one column for each item, but "
            f"this has {count:,} rows and {max(width, len(top)):,} columns of distances."
        )
    named = side or top
    names = [name or f"item {at + 1}" for at, name in enumerate(_padded(named, count))]
    cells = [_padded(row, count) for row in cells]
    folded_top, folded_side = ([name.casefold() for name in of] for of in (top, side))
    if top and side and folded_top != folded_side:
        place = {name: at for at, name in enumerate(folded_top)}
        if len(place) == count and place.keys() == set(folded_side):
            cells = [[row[place[name]] for name in folded_side] for row in cells]
            notes.append("The columns were put in the order of the rows.")
        else:
            notes.append("Rows and columns have different names, so the rows' names are used.")
    shown = [shorten(name) for name in names] if named else None
    matrix = _evened(_numbers(cells, shown, grid.separator, notes), notes)
    check_distances(matrix, shown)
    matrix = (matrix + matrix.T) / 2
    np.fill_diagonal(matrix, 0)
    return NamedMatrix(tuple(names), matrix, (*grid.notes, *notes))


def _padded(row: list[str], count: int) -> list[str]:
    return row + [""] * (count - len(row))


def _table_rows(grid: Grid) -> tuple[Cells, list[str]]:
    """The rows between any titles and remarks, each ending at its last filled cell."""
    rows = trimmed(grid)
    for row in rows.values():
        while not row[-1]:
            row.pop()
    width = max(map(len, rows.values()))
    table = [at for at, row in rows.items() if not _is_remark(row, width)] or list(rows)
    skipped = [at for at in rows if not table[0] <= at <= table[-1]]
    notes = [f"Skipped {rows_named(skipped)} as a title or remark."] if skipped else []
    return [row for at, row in rows.items() if table[0] <= at <= table[-1]], notes


def _is_remark(row: list[str], width: int) -> bool:
    # A triangle has short rows too, but the shortest end in the 0 of the diagonal.
    is_short = len(row) <= width / 2 and not any(cell.startswith("0") for cell in row)
    return (is_short and take_apart(row[0]) is None) or row[0].lower() in ("total", "totals")


def _split_off_names(rows: Cells) -> tuple[list[str], list[str], Cells]:
    """Names along the top, names down the side, and the cells between."""
    first_row, first_column = rows[0], [row[0] for row in rows]
    has_top, has_side = _is_wordy(first_row[1:]), _is_wordy(first_column[1:])
    # Names can be numbers too. Then an empty corner or a spare line of them gives them away.
    width = max(map(len, rows))
    if take_apart(first_row[0]) is None and first_row[1:] == first_column[1:]:
        corner, ids = first_row[0], first_row[1:]
        is_bad_number = bool(corner) and (is_missing(corner) or _is_plain_number(corner))
        are_ids = bool(ids) and _are_ids(ids) and not is_bad_number and _zero_diagonal(rows[1:], 1)
        has_top = has_side = has_top or are_ids
    elif first_row == first_column[1:] and len(rows) == width:
        has_top = has_side = True
    elif not has_top and not has_side:
        has_top = len(rows) == width + 1 > 2 and _are_ids(first_row) and _zero_diagonal(rows[1:], 0)
        has_side = len(rows) == width - 1 > 1 and _are_ids(first_column) and _zero_diagonal(rows, 1)
    body = rows[1:] if has_top else rows
    top = first_row if has_top else []
    if has_side and (len(top) != len(body) or len(top) == width):
        top = top[1:]  # the corner, which R leaves out
    return top, [row[0] for row in body if has_side], [row[has_side:] for row in body]


def _without_extra_columns(
    top: list[str], side: list[str], cells: Cells, notes: list[str]
) -> tuple[list[str], Cells]:
    """Where every row has its column, a column with no row, such as a total, is left out."""
    items = set(side)
    if not items < set(top):
        return top, cells
    notes.append(f"Left out {listing([quote(name) for name in top if name not in items])}.")
    kept = [at for at, name in enumerate(top) if name in items]
    return [top[at] for at in kept], [[row[at] for at in kept if at < len(row)] for row in cells]


def _is_wordy(cells: list[str]) -> bool:
    words = sum(not is_missing(cell) and not _is_plain_number(cell) for cell in cells)
    return words > len(cells) / 2


def _is_plain_number(cell: str) -> bool:
    return take_apart(cell) is not None or cell.lower().lstrip("+-") in ("inf", "infinity")


def _are_ids(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def _zero_diagonal(rows: Cells, offset: int) -> bool:
    diagonal = [take_apart("".join(row[at + offset :][:1])) for at, row in enumerate(rows)]
    return all(parts and not parts.digits.strip("0.,") for parts in diagonal)


def _numbers(
    cells: Cells, names: list[str] | None, separator: str | None, notes: list[str]
) -> Array:
    count = len(cells)
    marks = marks_of([row[:60] for row in cells[:: max(1, count // 20)]], separator)
    try:
        read = read_numbers([cell for row in cells for cell in row], "the matrix", marks)
    except UnclearNumberError as error:  # there is no setting here for the decimal mark
        doubt, _, _ = str(error).partition(" Say whether")
        raise ValueError(
            f"{doubt} Save it without thousands separators, or with four decimal places."
        ) from None
    matrix = read.values.reshape(count, count)
    empty = np.isnan(matrix)
    empty.flat[list(read.unreadable)] = False
    above = ~np.tri(count, dtype=bool)
    if empty.diagonal().all():
        np.fill_diagonal(matrix, 0)
    for half in (above, above.T):
        if count > 1 and empty[half].all() and not empty[half.T].any():
            matrix[half] = matrix.T[half]
            notes.append("One half of the matrix was empty, so it was filled in from the other.")
    for row, column in np.argwhere(np.isnan(matrix))[:1]:
        cell = cells[row][column]
        down, across = (names[row], names[column]) if names else (row + 1, column + 1)
        raise ValueError(
            f"Row {down}, column {across} of the matrix is "
            f"{quote(cell) if cell else 'empty'}, but a distance must be a finite number."
        )
    return matrix


def _evened(matrix: Array, notes: list[str]) -> Array:
    """Average mirror cells that differ by 1 in the last of three or more decimal places."""
    gap = np.abs(matrix - matrix.T).max()
    places = next((p for p in range(9) if gap and (matrix.round(p) == matrix).all()), 0)
    if places < 3 or gap > min(1.01 * 10.0**-places, matrix.max() / 100):
        return matrix
    notes.append("Some mirror cells differed in their last digit, and were averaged.")
    averaged: Array = (matrix + matrix.T) / 2
    return averaged
