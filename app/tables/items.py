"""Typed or pasted items, one a line. The chosen distance decides how a line is read."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from centroid_lab.algorithms.distances.symbols import check_symbol_count, distinct_items, symbols_of
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.limits import MAX_ROWS, check_size, too_many_rows
from centroid_lab.app.tables.numbers import is_missing, marks_of, read_numbers, take_apart
from centroid_lab.app.wording import count, listing, quote


@dataclass(frozen=True)
class Reading:
    """A distance, and the form in which its items are typed."""

    title: str
    metric: str
    form: str  # "text", "list", "set", "numbers" or "mixed"
    example: str


READINGS = {
    "levenshtein": Reading("Edits between texts (Levenshtein)", "levenshtein", "text", "kitten"),
    "lists": Reading("Edits between lists (Levenshtein)", "levenshtein", "list", "Ann: 5, 7, 32"),
    "jaccard": Reading("Overlap of sets (Jaccard)", "jaccard", "set", "toast: bread, butter"),
    "hamming": Reading("Mismatched positions (Hamming)", "hamming", "text", "GATTACA"),
    "euclidean": Reading("Straight line (Euclidean)", "euclidean", "numbers", "Ann: 1.5, 20"),
    "manhattan": Reading("Sum of gaps (Manhattan)", "manhattan", "numbers", "Ann: 1.5, 20"),
    "cosine": Reading("Angle (cosine)", "cosine", "numbers", "Ann: 3, 0, 1"),
    "gower": Reading("Numbers and categories (Gower)", "gower", "mixed", "Ann: 34, red, yes"),
}

_SEPARATORS = "\t;|,"
_ODD_SPACE = re.compile("[\u00a0\u2009\u202f]")  # as copied from a web page
_NAMED = re.compile(r"([^,;\t]+?):(?:\s+|$|(?=[^\d/]))(.*)")  # but not 12:30 or http://


@dataclass(frozen=True, eq=False)
class Items:
    """Distinct items, each with the number of times that it was given."""

    names: tuple[str, ...]
    values: tuple[Any, ...]
    weights: Array


def read_items(text: str, reading: Reading) -> Items:
    check_size(len(text))
    text = _ODD_SPACE.sub(" ", text)
    lines = {at + 1: line.strip(" \ufeff") for at, line in enumerate(text.splitlines())}
    lines = {at: line for at, line in lines.items() if line.strip()}
    if len(lines) > MAX_ROWS:
        raise too_many_rows()
    if reading.form != "text":  # a spreadsheet's empty row is copied as nothing but separators
        lines = {at: line for at, line in lines.items() if line.strip(_SEPARATORS + " ")}
    if not lines:
        raise ValueError(f"There are no items. Type one on each line, such as {reading.example}")
    if reading.form == "text":
        names, values = _texts(lines)
    else:
        names, values = _rows(lines, reading.form)
    distinct = distinct_items(values)
    aliases: list[dict[str, None]] = [{} for _ in distinct.items]
    for name, row in zip(names, distinct.rows.tolist(), strict=True):
        aliases[row][name] = None
    shown = [list(known)[: 1 if reading.form == "text" else None] for known in aliases]
    return Items(tuple(listing(known, 3) for known in shown), distinct.items, distinct.weights)


def split_list(text: str, spaced: bool = True) -> list[str]:
    """The cells of "a, b", "[5, 7]" or "5 7". Tabs, semicolons and bars outrank commas."""
    text = text.strip(" ").strip("[]{}")
    separator = next((mark for mark in _SEPARATORS if mark in text), None if spaced else ",")
    return [cell.strip().strip("'\"") for cell in text.split(separator)]


def _texts(lines: dict[int, str]) -> tuple[list[str], list[Any]]:
    texts = [(at, line.strip()) for at, line in lines.items()]
    if len(texts) == 1:  # one item cannot be clustered, so this is a list on one line
        texts = [(texts[0][0], cell) for cell in split_list(texts[0][1]) if cell] or texts
    for at, line in texts:
        check_symbol_count(len(symbols_of(line)), f"Line {at}")
    return [line for _, line in texts], [line for _, line in texts]


def _rows(lines: dict[int, str], form: str) -> tuple[list[str], list[Any]]:
    names, bodies = [], []
    for line in lines.values():
        named = _NAMED.fullmatch(line)
        names.append(named[1].strip() if named else line.strip().replace("\t", " "))
        bodies.append(named[2] if named else line)
    # Spaces separate cells only where nothing else does, or "olive oil" would be two.
    spaced = not any(mark in body for body in bodies for mark in _SEPARATORS)
    rows = [split_list(body, spaced) for body in bodies]
    for at, row in zip(lines, rows, strict=True):
        check_symbol_count(len(row), f"Line {at}")
    if form in ("list", "set"):
        collect = frozenset if form == "set" else tuple
        return names, [collect(cell for cell in row if cell) for row in rows]
    table = dict(zip(lines, rows, strict=True))
    if all(len(row) > 1 and not row[-1] for row in rows):  # each line ends in a separator
        table = {at: row[:-1] for at, row in table.items()}
    if form == "numbers" and any(map(take_apart, rows[-1])):
        names, table = _without_labels(names, table)
    return names, _columns(table, form)


def _without_labels(
    names: list[str], rows: dict[int, list[str]]
) -> tuple[list[str], dict[int, list[str]]]:
    """Numbers copied from a spreadsheet, less their header and their column of names."""
    top, *rest = rows
    if rest and rows[top] and all(_is_word(cell) or not cell for cell in rows[top]):
        names, rows = names[1:], {at: rows[at] for at in rest}
    if all(len(row) > 1 and _is_word(row[0]) for row in rows.values()):
        return [row[0] for row in rows.values()], {at: row[1:] for at, row in rows.items()}
    return names, rows


def _is_word(cell: str) -> bool:
    return not is_missing(cell) and take_apart(cell) is None


def _columns(rows: dict[int, list[str]], form: str) -> list[tuple[Any, ...]]:
    numbers = list(rows)
    width = len(rows[numbers[0]])
    for at, row in rows.items():
        if not row:
            raise ValueError(f"Line {at} has no values. Fill it in or leave it out.")
        if len(row) != width:
            raise ValueError(
                f"Line {at} has {count(len(row), 'value')}, but line {numbers[0]} has {width}. "
                "This distance needs the same number on every line."
            )
    cells = list(zip(*rows.values(), strict=True))
    marks = marks_of(cells, ",")
    columns: list[list[Any]] = []
    for place, column in enumerate(cells):
        filled = [cell for cell in column if not is_missing(cell)]
        if (
            form == "mixed"
            and sum(take_apart(cell) is not None for cell in filled) <= len(filled) / 2
        ):
            columns.append([cell or None for cell in column])
            continue
        read = read_numbers(column, f"value {place + 1}", marks)
        bad = read.unreadable if form == "mixed" else np.flatnonzero(np.isnan(read.values))
        for index in bad:
            raise ValueError(
                f"On line {numbers[index]}, value {place + 1} is "
                f"{quote(column[index]) if column[index] else 'empty'}, but it must be a number. "
                "Leave out any title or header, and put a colon after a name."
            )
        columns.append([None if np.isnan(value) else value for value in read.values.tolist()])
    return list(zip(*columns, strict=True))
