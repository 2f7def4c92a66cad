"""Rows among the data that are not data: totals, remarks, and a second table below the first."""

import re

import numpy as np

from centroid_lab.app.tables.body import Body, cell_at, count_filled
from centroid_lab.app.tables.grid import is_blank
from centroid_lab.app.tables.numbers import take_apart

_LONGEST_FOOTER = 30
_TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|totaa?le?|gesamt|summe)(?: ?\(.*)?")
_STATISTIC = re.compile(
    r"sum|average|avg|mean|median|overall|count|min(?:imum)?|max(?:imum)?|sd|variance"
    r"|(?:standard|std?\.?) ?(?:dev(?:iation)?)?"
)
_MAYBE_TOTAL = re.compile(r"\b(?:sub)?totals?\b", re.IGNORECASE)
_REMARK = re.compile(r"\s*(?:[#*`]|(?:source|notes?)\b)", re.IGNORECASE)
_ROW_COUNT = re.compile(r"\(\d+ rows?.*\)")


def second_table(rows: list[list[str]], data: list[int], header: int, body: Body) -> list[int]:
    """The rows from where a blank row is followed by a different header."""
    gaps = np.flatnonzero(np.diff(data) > 1) + 1
    for index in gaps.tolist() if len(gaps) <= _LONGEST_FOOTER else []:
        row = rows[data[index]]
        numbers, words = body.numbers_and_words(row)
        is_same = [cell.strip().casefold() for cell in row] == [
            cell.strip().casefold() for cell in rows[header]
        ]
        if words > 1 and not numbers and not is_same and index < len(data) - 1:
            return data[index:]
    return []


def find_totals(rows: list[list[str]], data: list[int], body: Body) -> tuple[list[int], list[int]]:
    """Totals and remarks; and rows that are called totals but do not add up, so may be data."""
    kept = list(data)
    totals = _take_footer(rows, kept, body)
    if not body.numeric:
        return totals, []
    named = _called_totals(rows, kept, body)
    plain = [index for index in range(len(kept)) if index not in named] if named else []
    doubtful: list[int] = []
    if 0 < len(named) <= len(plain) / 2:
        values = np.column_stack(
            [body.numbers([rows[at] for at in kept], place) for place in body.numeric]
        )
        parts = np.nan_to_num(values)
        parts[list(named)] = 0
        edges = [-1, *named, len(kept)]
        everything = parts.sum(axis=0)
        for before, index, after in zip(edges, edges[1:], edges[2:], strict=False):
            sums = [
                parts[before + 1 : index].sum(axis=0),
                parts[index:after].sum(axis=0),
                everything,
            ]
            matches = np.isclose(sums, values[index], 1e-3, 0) & (values[index] != 0)
            (totals if matches.mean(axis=1).max() >= 0.5 else doubtful).append(kept[index])
    elif len(kept) > 2 and _is_sum(rows, kept[0], kept[1:], body):
        totals.append(kept[0])
    return totals, doubtful


def _called_totals(rows: list[list[str]], data: list[int], body: Body) -> dict[int, None]:
    """Positions in `data`, in order, of rows such as “East Total” or “Total Energies”."""
    found: set[int] = set()
    for place in [place for place in range(body.width) if place not in body.numeric][:2] or [0]:
        cells = [row[place] if place < len(row) else "" for row in map(rows.__getitem__, data)]
        if "total" in "".join(cells).lower():
            found.update(index for index, cell in enumerate(cells) if _MAYBE_TOTAL.search(cell))
    return dict.fromkeys(sorted(found))


def _take_footer(rows: list[list[str]], data: list[int], body: Body) -> list[int]:
    """Remove totals and remarks from the end of `data`, and return them."""
    footer: list[int] = []
    while len(data) > 2 and len(footer) < _LONGEST_FOOTER:
        row = rows[data[-1]]
        place, label = next((place, cell) for place, cell in enumerate(row) if cell.strip())
        alone = count_filled(row) == 1 and place == 0
        set_off = len(row) < body.width or (body.filled > 1 and is_blank(rows[data[-1] - 1]))
        remark = take_apart(label) is None and (set_off or _REMARK.match(label))
        is_remark = alone and (remark or _ROW_COUNT.fullmatch(label))
        is_total = body.numeric and (_TOTAL.fullmatch(_word(label)) or _is_statistic(rows, data))
        if not (is_remark or is_total or _is_sum(rows, data[-1], data[:-1], body)):
            break
        footer.append(data.pop())
    return footer


def _word(label: str) -> str:
    return label.strip(" \t:*.-=").lower()[:80]


def _is_statistic(rows: list[list[str]], data: list[int]) -> bool:
    """“Average” could be a rating, and “Max” a name, but then not one of a block of statistics."""
    place = next(place for place, cell in enumerate(rows[data[-1]]) if cell.strip())
    word = _word(rows[data[-1]][place])
    if not _STATISTIC.fullmatch(word):
        return False
    beside = [cell_at(rows[at], place) for at in (data[-2], data[-1] + 1) if at < len(rows)]
    if word in ("max", "min", "sd", "count"):
        return any(_STATISTIC.fullmatch(_word(cell)) for cell in beside)
    return all(cell_at(rows[at], place) != rows[data[-1]][place] for at in data[:-1])


def _is_sum(rows: list[list[str]], at: int, others: list[int], body: Body) -> bool:
    """Whether the row's numbers add up their columns, whatever it is called. Some may be means."""
    row = rows[at]
    places = [place for place in body.numeric if take_apart(cell_at(row, place))]
    needed = 1 if count_filled(row) < body.filled else 2
    if len(others) < 5 or len(places) < needed:
        return False
    sample = [other for other in body.sample if other is not row]
    if not any(_exceeds(row, sample, place, body) for place in places):
        return False  # as nearly always, and with no need to read whole columns
    sums = 0
    for place in places:
        values = body.numbers([*map(rows.__getitem__, others), row], place)
        parts = values[:-1][~np.isnan(values[:-1])]
        if np.count_nonzero(parts) < 3:
            return False
        if np.isclose(parts.sum(), values[-1], 1e-4, 0):
            sums += 1
        elif not np.isclose(parts.mean(), values[-1], 0.02, 0):
            return False
    return sums >= needed


def _exceeds(row: list[str], sample: list[list[str]], place: int, body: Body) -> bool:
    """A sum is over twice its typical part, unless the parts cancel."""
    *parts, value = np.abs(body.numbers([*sample, row], place))
    return len(sample) < 30 or bool(value > 2 * np.nansum(parts) / len(parts))
