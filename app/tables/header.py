"""Which row, if any, names a table's columns."""

import re
from itertools import pairwise

import numpy as np

from centroid_lab.app.tables.body import Body, cell_at, count_filled
from centroid_lab.app.tables.grid import is_blank

TOP = 100  # the header is looked for in this many rows


def find_header(rows: list[list[str]], filled: list[int], body: Body) -> tuple[int | None, int]:
    """The header's position, if there is one, and the position where the data begins."""
    top = [at for at in filled[:TOP] if body.is_full(rows[at]) and not _is_preamble(rows[at])]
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
    uncommented = [at for at in wordy if not rows[at][0].startswith("# ")]
    if uncommented and count_filled(rows[uncommented[0]]) >= count_filled(rows[wordy[0]]):
        wordy = uncommented
    header = last = max(wordy, key=lambda at: len({cell.strip() for cell in rows[at]} - {""}))
    for below in filled[filled.index(header) + 1 :][:2]:  # survey tools write three header rows
        if not _is_units(rows[below], body):
            break
        last = below
    return header, last + 1


def _after_details(rows: list[list[str]], top: list[int], body: Body) -> list[int]:
    """Lines such as "Rows:, 25" look like a table, until a blank row and the real header follow."""
    like_data = 0
    for index, at in enumerate(top[:12]):
        numbers, words = body.numbers_and_words(rows[at])
        like_data += bool(numbers) and not rows[at][0].strip().endswith(":")
        named = words and not numbers and count_filled(rows[at]) >= max(2, body.filled - 1)
        if index and named and is_blank(rows[at - 1]) and like_data < 2:
            return top if rows[at] in [rows[other] for other in top[:index]] else top[index:]
    return top


def _is_preamble(row: list[str]) -> bool:
    first = row[0].strip()
    return first.startswith(("```", "sep=", "# ")) and count_filled(row) == 1


def _header_of_words(rows: list[list[str]], top: list[int], body: Body) -> tuple[int | None, int]:
    """With no numbers to go by, a first row whose values come again below is data."""
    first = max(top[:3], key=lambda at: count_filled(rows[at]) >= body.filled - 1)
    others = [rows[at] for at in top if at > first] + body.sample
    again = sum(
        any(cell == cell_at(row, place) for row in others if row is not rows[first])
        for place, cell in enumerate(rows[first])
        if cell.strip()
    )
    return (None, first) if again >= count_filled(rows[first]) / 2 else (first, first + 1)


def _has_numbers_for_names(row: list[str], body: Body) -> bool:
    """Whether columns are headed 2019, 2020, ... or 0, 1, 2, ... over values of another kind."""
    if _rises_beyond_its_columns(row, body):
        return True
    places = [place for place in body.numeric if cell_at(row, place).strip().isdecimal()]
    if len(places) < max(2, len(body.numeric) / 2) or any(len(row[at]) > 9 for at in places):
        return False
    names = [int(row[place]) for place in places]
    below = [
        [cell_at(other, at).strip() for at in places] for other in body.sample if other is not row
    ]
    if all(1900 <= name <= 2100 for name in names) and len(set(names)) == len(names):
        return not any(re.fullmatch(r"(19|20)\d\d", cells[0]) for cells in below[:3])
    counting = names[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(names))
    fractions = all(any(re.search(r"[.,]\d", cell) for cell in cells) for cells in below)
    return counting and len(below) > 3 and (fractions or len(names) > 5)


def _rises_beyond_its_columns(row: list[str], body: Body) -> bool:
    """Wavelengths, doses or offer numbers rise along the row, far from the values below them."""
    others = [other for other in body.sample if other is not row]
    if len(others) < 8 or len(body.numeric) < 3:
        return False
    names = np.concatenate([body.numbers([row], place) for place in body.numeric])
    if not (np.diff(names) > 0).all():
        return False
    below = np.array([body.numbers(others, place) for place in body.numeric])
    low, high = np.fmin.reduce(below, axis=1), np.fmax.reduce(below, axis=1)
    beyond = np.maximum(low - names, names - high)
    return bool(((beyond > 0) & (beyond >= high - low)).mean() > 0.6)


def _is_units(row: list[str], body: Body) -> bool:
    numbers, words = body.numbers_and_words(row)
    labels = [cell for place, cell in enumerate(row) if place not in body.numeric]
    unlabelled = bool(labels) and is_blank(labels)
    bracketed = all(cell.strip()[:1] in "([" for cell in row)
    if not "".join(row).strip("-–+=: "):  # a ruled line, or columns that have no unit
        return len(row) > 1 or "--" in row[0]
    return not numbers and (words > 1 or (words == 1 and (unlabelled or bracketed)))
