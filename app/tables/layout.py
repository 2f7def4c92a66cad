"""Where the table is in a grid: which row is the header, and which rows are data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from centroid_lab.app.tables.grid import Grid, is_blank
from centroid_lab.app.tables.numbers import is_missing, read_numbers, take_apart
from centroid_lab.app.wording import quote, rows_named

_TOP = 30  # the header is looked for in this many rows
_TOTAL = re.compile(
    r"\W*(?:(?:grand |sub-?)?totals?|sum|average|mean|median|overall|gesamt|summe|totaa?le?)\W*",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(r"(?:sub-?)?total\b.*|.* (?:sub-?)?total", re.IGNORECASE)
_REMARK = re.compile(r"\s*(?:[#*`]|(?:source|notes?)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Positions in the grid's rows."""

    header: int | None
    data: list[int]
    width: int
    notes: tuple[str, ...]


def find_layout(grid: Grid, header_row: int | None = None) -> Layout:
    """`header_row` overrules the search: it counts from 1, and 0 says that there is no header."""
    rows = grid.rows
    filled = [at for at, row in enumerate(rows) if not is_blank(row)]
    body = _Body([rows[at] for at in spread_out(filled[min(_TOP, len(filled) // 3) :])])
    if header_row is None:
        header, first = _find_header(rows, filled, body)
    elif header_row == 0 or header_row - 1 in filled:
        header, first = (header_row - 1 if header_row else None), header_row
    else:
        raise ValueError(f"Row {header_row} is empty, so it cannot be the header.")
    above = [at for at in filled[: _TOP + first] if at < first and at != header]
    data = [at for at in filled if at >= first]
    totals = _take_footer(rows, data, body)
    if header is not None:
        totals += [at for at in data if rows[at] == rows[header] and body.numeric]
    if totals:
        totals += [at for at in data if _SUBTOTAL.fullmatch(rows[at][0].strip())]
        data = sorted(set(data) - set(totals))
    if not data:
        raise ValueError("The table has a header but no rows of data.")

    notes = [] if header is not None else ["There is no header row, so the columns are numbered."]
    for skipped, what in ((above, "a title or units"), (sorted(set(totals)), "totals or remarks")):
        if skipped:
            text = next(cell for cell in rows[skipped[0]] if cell.strip())
            where = rows_named([at + 1 for at in skipped])
            notes.append(f"Skipped {where} ({quote(text)}) as {what}, not data.")
    width = body.width if header is None else len(rows[header])
    if header is None and header_row is None and _could_be_decimals(grid, above, data):
        width = 1
    _check_width(grid, data, width)
    return Layout(header, data, width, tuple(notes))


def spread_out(items: list[int], count: int = 60) -> list[int]:
    """A sample from all along a list."""
    return items[:: max(1, len(items) // count)]


class _Body:
    """What an ordinary row of the table looks like, learnt from a sample."""

    def __init__(self, sample: list[list[str]]) -> None:
        self.sample = sample
        self.width = max(Counter(map(len, sample)).items(), key=lambda pair: pair[::-1])[0]
        self.filled = sorted(map(_count_filled, sample))[len(sample) // 2]
        self.numeric: dict[int, set[str]] = {}  # a number column's place -> the units in it
        for place in range(self.width):
            cells = [cell for cell in self.column(place) if not is_missing(cell)]
            units = [parts.unit for parts in map(take_apart, cells) if parts]
            if units and len(units) >= len(cells) / 2:
                self.numeric[place] = {"", *units}

    def column(self, place: int) -> list[str]:
        return [_cell(row, place) for row in self.sample]

    def is_full(self, row: list[str]) -> bool:
        return _count_filled(row) > self.filled / 2 or len(row) == self.width <= 2

    def numbers_and_words(self, row: list[str]) -> tuple[int, int]:
        """How many of each the row has in the number columns."""
        numbers = words = 0
        for place, units in self.numeric.items():
            parts = take_apart(_cell(row, place))
            if parts and parts.unit in units:
                numbers += 1
            elif not is_missing(_cell(row, place)):
                words += 1
        return numbers, words

    def is_wordy(self, row: list[str]) -> bool:
        numbers, words = self.numbers_and_words(row)
        return words > 0 and words >= numbers


def _find_header(rows: list[list[str]], filled: list[int], body: _Body) -> tuple[int | None, int]:
    """The header's position, if there is one, and the position where the data begins."""
    top = [at for at in filled[:_TOP] if body.is_full(rows[at]) and not _is_preamble(rows[at])]
    top = _after_details(rows, top or filled[:1], body)
    if not body.numeric:
        return _header_of_words(rows, top, body)

    wordy = []
    for at in top:
        if not body.is_wordy(rows[at]):
            break
        wordy.append(at)
    after = top[len(wordy) : len(wordy) + 1]
    if after and _has_numbers_for_names(rows[after[0]], body):
        return after[0], after[0] + 1
    if not wordy:
        with_numbers = (at for at in filled if body.numbers_and_words(rows[at])[0])
        return None, min(top[0], next(with_numbers))
    header = max(wordy, key=lambda at: len({cell.strip() for cell in rows[at]} - {""}))
    below = next((at for at in filled if at > header), None)
    if below is not None and _is_units(rows[below], body):
        return header, below + 1
    return header, header + 1


def _after_details(rows: list[list[str]], top: list[int], body: _Body) -> list[int]:
    """Lines such as "Rows:, 25" look like a table, until a blank row and the real header follow."""
    like_data = 0
    for index, at in enumerate(top[:12]):
        numbers, words = body.numbers_and_words(rows[at])
        like_data += bool(numbers) and not rows[at][0].strip().endswith(":")
        named = words and not numbers and _count_filled(rows[at]) >= max(2, body.filled - 1)
        if index and named and is_blank(rows[at - 1]) and like_data < 2:
            return top if rows[at] in [rows[other] for other in top[:index]] else top[index:]
    return top


def _is_preamble(row: list[str]) -> bool:
    first = row[0].strip()
    return first.startswith(("```", "sep=", "# ")) and _count_filled(row) == 1


def _header_of_words(rows: list[list[str]], top: list[int], body: _Body) -> tuple[int | None, int]:
    """With no numbers to go by, a first row whose values come again below is data."""
    first = max(top[:3], key=lambda at: _count_filled(rows[at]) >= body.filled - 1)
    others = [rows[at] for at in top if at > first] + body.sample
    again = sum(
        any(cell == _cell(row, place) for row in others if row is not rows[first])
        for place, cell in enumerate(rows[first])
        if cell.strip()
    )
    return (None, first) if again >= _count_filled(rows[first]) / 2 else (first, first + 1)


def _has_numbers_for_names(row: list[str], body: _Body) -> bool:
    """Whether columns are headed 2019, 2020, ... or 0, 1, 2, ... over values of another kind."""
    places = [place for place in body.numeric if _cell(row, place).strip().isdecimal()]
    if len(places) < max(2, len(body.numeric) / 2) or any(len(row[at]) > 9 for at in places):
        return False
    names = [int(row[place]) for place in places]
    below = [
        [_cell(other, at).strip() for at in places] for other in body.sample if other is not row
    ]
    if all(1900 <= name <= 2100 for name in names) and len(set(names)) == len(names):
        return not any(re.fullmatch(r"(19|20)\d\d", cells[0]) for cells in below[:3])
    counting = names[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(names))
    fractions = all(any(re.search(r"[.,]\d", cell) for cell in cells) for cells in below)
    return counting and len(below) > 3 and (fractions or len(names) > 5)


def _is_units(row: list[str], body: _Body) -> bool:
    numbers, words = body.numbers_and_words(row)
    labels = [cell for place, cell in enumerate(row) if place not in body.numeric]
    unlabelled = bool(labels) and is_blank(labels)
    bracketed = all(cell.strip()[:1] in "([" for cell in row)
    if all(cell.strip() in ("", "-", "–") for cell in row):  # columns that have no unit
        return len(row) > 1
    return not numbers and (words > 1 or (words == 1 and (unlabelled or bracketed)))


def _take_footer(rows: list[list[str]], data: list[int], body: _Body) -> list[int]:
    """Remove totals and remarks from the end of `data`, and return them."""
    footer: list[int] = []
    while len(data) > 2 and len(footer) < _TOP:
        row = rows[data[-1]]
        place, label = next((place, cell) for place, cell in enumerate(row) if cell.strip())
        alone = _count_filled(row) == 1 and place == 0 and take_apart(label) is None
        set_off = len(row) < body.width or (body.filled > 1 and is_blank(rows[data[-1] - 1]))
        remark = alone and (set_off or _REMARK.match(label))
        total = bool(body.numeric and _TOTAL.fullmatch(label))
        if total and "total" not in label.lower():  # "Average" could be a rating
            total = all(_cell(rows[at], place) != label for at in data[:-1])
        if not (remark or total or _is_sum(rows, data, body)):
            break
        footer.append(data.pop())
    return footer


def _is_sum(rows: list[list[str]], data: list[int], body: _Body) -> bool:
    """Whether the last row's numbers add up their columns, whatever it is called."""
    last = rows[data[-1]]
    places = [place for place in body.numeric if take_apart(_cell(last, place))]
    if len(data) < 6 or len(places) < (1 if _count_filled(last) < body.filled else 2):
        return False
    for place in places:
        values = read_numbers([_cell(rows[at], place) for at in data], "").values
        parts = np.nan_to_num(values[:-1])
        if np.count_nonzero(parts) < 3 or not np.isclose(parts.sum(), values[-1], 1e-4, 0):
            return False
    return True


def _could_be_decimals(grid: Grid, above: list[int], data: list[int]) -> bool:
    """One name right above lines such as 1,5 may head one column, rather than title two."""
    if grid.separator != "," or data[0] - 1 not in above or len(grid.rows[data[0] - 1]) > 1:
        return False
    return all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(grid.rows[at])) for at in spread_out(data))


def _check_width(grid: Grid, data: list[int], width: int) -> None:
    for at in data:
        row = grid.rows[at]
        if len(row) > width and not is_blank(row[width:]):
            raise ValueError(
                f"Row {at + 1:,} has {len(row)} cells, but the table has {width}. Is "
                f"{quote(grid.separator or '')} the right separator? If it is also used inside "
                "cells, as a decimal comma can be, put those cells in quotation marks."
            )


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _count_filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))
