"""A user's table: named columns of data rows, and the grid that they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.body import spread_out
from centroid_lab.app.tables.columns import Column, tidy
from centroid_lab.app.tables.grid import SEPARATORS, Grid, grid_reading, is_blank
from centroid_lab.app.tables.kinds import as_index, read_column
from centroid_lab.app.tables.layout import find_layout
from centroid_lab.app.tables.numbers import DECIMALS, marks_of
from centroid_lab.app.tables.progress import Progress, outcome, scaled
from centroid_lab.app.wording import listing, quote


@dataclass(frozen=True)
class Reading:
    """What a user can overrule about how a file is read. None leaves it to the file."""

    sheet: str | None = None
    separator: str | None = None  # a key of SEPARATORS
    decimal: str | None = None  # a key of DECIMALS
    header_row: int | None = None  # from 1; 0 for no header


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    grid: Grid
    header_row: int | None  # as a spreadsheet numbers it, from 1
    row_numbers: Array  # likewise, of each data row
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def column(self, name: str) -> Column:
        """The column of that name; failing that, the one that differs only in case or spaces."""
        for fold in (str, lambda text: tidy(text).casefold()):
            for column in self.columns:
                if fold(column.name) == fold(name):
                    return column
        names = listing([quote(column.name) for column in self.columns], 30)
        raise ValueError(f"There is no column {quote(name)}. The table has {names}.")


def read_table(content: bytes | str, name: str = "", reading: Reading | None = None) -> Table:
    """Read a file's bytes, or pasted text, and decide what each column is."""
    return outcome(table_reading(content, name, reading))


def table_reading(
    content: bytes | str, name: str, reading: Reading | None = None
) -> Progress[Table]:
    """`read_table`, in slices. The first half of the progress is rows, and the second columns."""
    reading = reading or Reading()
    separator = SEPARATORS[reading.separator] if reading.separator else None
    grid = yield from scaled(grid_reading(content, name, reading.sheet, separator), 0, 0.5)
    return (yield from scaled(_interpret(grid, name, reading), 0.5, 1))


def table_of(columns: Mapping[str, Iterable[object]], name: str = "") -> Table:
    """A table from columns made in Python. None and NaN are missing values."""
    rows = [
        ["NA" if value is None or value != value else str(value) for value in row]
        for row in zip(*columns.values(), strict=True)
    ]
    return outcome(_interpret(Grid([list(columns), *rows], ","), name, Reading(header_row=1)))


def _interpret(grid: Grid, name: str, reading: Reading) -> Progress[Table]:
    layout = find_layout(grid, reading.header_row)
    yield 0.0
    width, at = layout.width, layout.header
    if at is not None and len(grid.rows[at]) < width:
        grid = replace(grid, rows=[*grid.rows[:at], ["", *grid.rows[at]], *grid.rows[at + 1 :]])
    rows = [grid.rows[at] for at in layout.data]
    rows = [row if len(row) >= width else row + [""] * (width - len(row)) for row in rows]
    header = [""] * width if layout.header is None else grid.rows[layout.header]
    places = [at for at in range(width) if header[at].strip() or any(r[at].strip() for r in rows)]
    sample = [rows[at] for at in spread_out(list(range(len(rows))), 100)]
    samples = ([row[place] for row in sample] for place in places)
    marks = DECIMALS[reading.decimal] if reading.decimal else marks_of(samples, grid.separator)
    columns: list[Column] = []
    for place, title in zip(places, _distinct_names([header[at] for at in places]), strict=True):
        cells = list(map(itemgetter(place), rows))
        column = read_column(title, cells, marks, len(columns), alone=len(places) == 1)
        if not columns and not header[place].strip() and not is_blank(header[place + 1 :]):
            column = as_index(column)
        columns.append(column)
        yield len(columns) / len(places)
    header_row = None if layout.header is None else layout.header + 1
    notes = (*grid.notes, *layout.notes)
    return Table(name, tuple(columns), grid, header_row, np.array(layout.data) + 1, notes)


def _distinct_names(header: list[str]) -> list[str]:
    names: list[str] = []
    taken = set()
    for place, cell in enumerate(header, 1):
        name = stem = tidy(cell) or f"Column {place}"
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name.casefold())
        names.append(name)
    return names
