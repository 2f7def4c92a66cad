"""How the file and each of its columns was read, with the means to overrule it."""

from functools import partial

import numpy as np
from htpy import Node, div, span

from centroid_lab.app.state.your_data.state import YourDataState
from centroid_lab.app.tables.columns import CATEGORY_KINDS, KINDS, Column
from centroid_lab.app.tables.grid import SEPARATORS
from centroid_lab.app.tables.limits import MAX_ROWS
from centroid_lab.app.tables.numbers import DECIMALS
from centroid_lab.app.tables.table import Table
from centroid_lab.app.ui.controls import button, number_box, select, switch
from centroid_lab.app.ui.layout import note, row, stack, table
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import count, quantity, quote, shorten

_FIRST_CELLS = 3
_ORDERABLE = 15  # levels


def preview(state: YourDataState) -> Node:
    def build() -> Node:
        assert state.table is not None
        rows = [_column_row(state, at, column) for at, column in enumerate(state.table.columns)]
        return div(".stack.preview")[
            _reading_controls(state, state.table),
            [note(text) for text in state.table.notes],
            table("How each column was read", ["Use", "Read as", "First cells", "Found"], rows),
        ]

    return part("preview", (state.table, state.used), build)


def _reading_controls(state: YourDataState, read: Table) -> Node:
    grid = read.grid
    separators = {name: name.title() for name in SEPARATORS}
    separator = next((name for name in SEPARATORS if SEPARATORS[name] == grid.separator), "")
    decimals: dict[str | None, str] = {None: "As the file shows"}
    decimals |= {name: name.title() for name in DECIMALS}
    sheets = {name: shorten(name) for name in grid.sheets}
    return row(
        len(sheets) > 1
        and select("Sheet", sheets, grid.sheet or "", lambda name: state.read_again(sheet=name)),
        separator
        and select(
            "Separator", separators, separator, lambda name: state.read_again(separator=name)
        ),
        select(
            "Decimal mark",
            decimals,
            state.reading.decimal,
            lambda name: state.read_again(decimal=name),
        ),
        number_box(
            "Header row (0 for none)",
            read.header_row or 0,
            lambda number: state.read_again(header_row=number),
            0,
            MAX_ROWS,
        ),
    )


def _column_row(state: YourDataState, place: int, column: Column) -> list[Node]:
    name = shorten(column.name)
    kind = partial(state.set_kind, place)
    return [
        switch(name, place in state.used, partial(state.use_column, place)),
        select(f"Read {name} as", KINDS, column.kind, kind, show_label=False),
        div(".cells")[(span[shorten(cell, 18) or "\xa0"] for cell in column.cells[:_FIRST_CELLS])],
        stack(_summary(column), _order(state, place, column)),
    ]


def _summary(column: Column) -> Node:
    said, gaps = [], 0
    if column.kind == "number":
        values, numbers = column.numbers.values, column.numbers
        known = values[~np.isnan(values)]
        ends = [
            quantity(end(known), numbers.unit, np.ptp(known) / 10)
            for end in (np.min, np.max)
            if len(known)
        ]
        said.append(" to ".join(ends) or "no numbers")
        gaps = len(values) - len(known)
    elif column.kind in CATEGORY_KINDS:
        said.append(count(len(column.levels), "value"))
        gaps = int((column.codes < 0).sum())
    strays = column.unreadable
    if gaps > len(strays):
        said.append(f"{gaps - len(strays):,} missing")
    if strays:
        said.append(
            f"{count(len(strays), 'cell')} not read, such as {quote(column.cells[strays[0]])}"
        )
    return span["; ".join([*said, column.reason] if column.reason else said)]


def _order(state: YourDataState, place: int, column: Column) -> Node:
    if column.kind != "ordered" or len(column.levels) > _ORDERABLE:
        return None
    buttons = [
        button(
            f"Move {shorten(level)} earlier",
            partial(state.move_earlier, place, position),
            kind="small",
            enabled=position > 0,
            key=f"earlier {place} {level}",
            content=f"{'‹ ' * bool(position)}{shorten(level, 16)}",
        )
        for position, level in enumerate(column.levels)
    ]
    return row(note("Lowest first:"), *buttons)
