"""Where the table is in a grid: which row is the header, and which rows are data."""

import re
from dataclasses import dataclass

from centroid_lab.app.tables.body import Body, spread_out
from centroid_lab.app.tables.grid import Grid, is_blank
from centroid_lab.app.tables.header import TOP, find_header
from centroid_lab.app.tables.limits import MAX_ROWS, check_spread, too_many_rows
from centroid_lab.app.tables.totals import find_totals, second_table
from centroid_lab.app.wording import quote, rows_named


@dataclass(frozen=True)
class Layout:
    """Positions in the grid's rows."""

    header: int | None
    data: list[int]
    width: int  # one more than the header's, if it leaves a column of row names unnamed
    notes: tuple[str, ...]


def find_layout(grid: Grid, header_row: int | None = None) -> Layout:
    """`header_row` overrules the search: it counts from 1, and 0 says that there is no header."""
    rows = grid.rows
    filled = [at for at, row in enumerate(rows) if not is_blank(row)]
    sample = spread_out(filled[min(TOP, len(filled) // 3) :])
    body = Body([rows[at] for at in sample], grid.separator)
    if header_row is None:
        header, first = find_header(rows, filled, body)
    elif header_row == 0 or header_row - 1 in filled:
        header, first = (header_row - 1 if header_row else None), header_row
    else:
        raise ValueError(f"Row {header_row} is empty, so it cannot be the header.")
    above = [at for at in filled[: TOP + first] if at < first and at != header]
    data = [at for at in filled if at >= first]
    other_table, headers = [], []
    if header is not None and body.numeric:
        other_table = second_table(rows, data, header, body)
        headers = [at for at in data if rows[at] == rows[header]]
        data = _without(data, other_table + headers)
    totals, doubtful = find_totals(rows, data, body)
    data = _without(data, totals)
    if not data:
        raise ValueError("The table has a header but no rows of data.")
    if len(data) > MAX_ROWS:
        raise too_many_rows()

    width = body.width if header is None else len(rows[header])
    if header is None and header_row is None and _could_be_decimals(grid, above, data):
        width = 1
    elif header is not None and _has_row_names(grid, data, width):
        width += 1
    short = _check_width(grid, data, width)
    notes = [] if header is not None else ["There is no header row, so the columns are numbered."]
    for positions, sentence in (
        (above, "Skipped {} as a title or units, not data."),
        (headers, "Skipped {} as the header again."),
        (totals, "Skipped {} as totals or remarks, not data."),
        (other_table, "Skipped {} as another table, with a header of its own."),
        (doubtful, "Kept {} as data: despite the name, the numbers are not sums."),
        (short, "Too few cells in {}: the last ones were taken to be missing."),
    ):
        if positions:
            text = next(cell for cell in rows[min(positions)] if cell.strip())
            where = rows_named([at + 1 for at in sorted(positions)])
            notes.append(sentence.format(f"{where} ({quote(text)})"))
    return Layout(header, data, width, tuple(notes))


def _without(data: list[int], unwanted: list[int]) -> list[int]:
    return sorted(set(data) - set(unwanted)) if unwanted else data


def _has_row_names(grid: Grid, data: list[int], width: int) -> bool:
    """R writes no name over its row names. Between commas, 1,5 would look just the same."""
    rows = [grid.rows[at] for at in spread_out(data)]
    is_longer = all(len(row) == width + 1 for row in rows) and any(row[-1].strip() for row in rows)
    is_distinct = len({row[0] for row in rows}) == len(rows) > 1
    return grid.separator != "," and width > 1 and is_longer and is_distinct


def _could_be_decimals(grid: Grid, above: list[int], data: list[int]) -> bool:
    """One name right above lines such as 1,5 may head one column, rather than title two."""
    if grid.separator != "," or data[0] - 1 not in above or len(grid.rows[data[0] - 1]) > 1:
        return False
    return all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(grid.rows[at])) for at in spread_out(data))


def _check_width(grid: Grid, data: list[int], width: int) -> list[int]:
    """Refuse a row that is too long, and return those that are too short."""
    uneven = [at for at in data if len(grid.rows[at]) != width]
    for at in uneven:
        row = grid.rows[at]
        if not is_blank(row[width:]):
            raise ValueError(
                f"Row {at + 1:,} has {len(row)} cells, but the table has {width}. Is "
                f"{quote(grid.separator or '')} the right separator? If it is also used inside "
                "cells, as a decimal comma can be, put those cells in quotation marks."
            )
    check_spread(len(data), width, sum(map(len, grid.rows)))
    short = [at for at in uneven if len(grid.rows[at]) < width]
    return short if len(short) < len(data) else []  # if all are, it is the header that is long
