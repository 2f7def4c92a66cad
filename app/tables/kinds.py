"""What each column is: a measurement, a category, or something that should not be clustered."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.columns import CATEGORY_KINDS, NO, YES, Column, tidy, words_of
from centroid_lab.app.tables.numbers import Marks, UnclearNumberError, read_numbers
from centroid_lab.app.wording import listing, quote

_SCALES = [
    "none|very low|low|medium|moderate|high|very high|critical",
    "xxs|xs|s|m|l|xl|xxl",
    "tiny|small|medium|large|very large|huge",
    "very poor|poor|fair|average|good|very good|excellent",
    "never|rarely|sometimes|often|usually|always",
    "strongly disagree|disagree|neutral|agree|strongly agree",
    "none|mild|moderate|severe",
]
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?:\d{4}[-/.]\d\d?(?:[-/]\d\d?|\.\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}"
    rf"|\d\d?[-. ]*{_MONTH}(?:[-, ]*\d{{2,4}})?|{_MONTH}[- ](?:\d\d?,? )?\d{{1,4}})"
    r"(?:[ t,]+\d\d?:\d\d.*)?|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?",
    re.IGNORECASE,
)
_PACKED_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
# These are matched against a name's words, in lower case with single spaces.
_ID_NAME = re.compile(
    r"id\b.*|.*\b(?:uu)?id|(?:.* )?(?:zip|postcode|(?:tele)?phone|isbn|sku)(?: no| number)?"
    r"|(?:.* )?(?:zip|post|postal) ?code|(?:user|cust|customer|client|order|item|product|patient"
    r"|subject|student|emp|employee|store|shop|row|record|case|sample|member|account)id"
)
_SERIAL_NAME = re.compile(
    r"(?:.* )?(?:no|nr|num|number|idx|key|code|ref|#)|(?:row )?index|row|rownames|unnamed 0"
    r"|account|invoice|serial"
)
_DATE_NAME = re.compile(r"(?!.*\bto date).*\b(?:date|timestamp)\b.*")
_MOMENT_NAME = re.compile(r".*\b(?:at|time|epoch|ts|created|updated)")


def read_column(name: str, cells: Sequence[str], marks: Marks, place: int, alone: bool) -> Column:
    """Read the cells and decide their kind. `alone`: it is the table's only column."""
    try:
        column = Column(name, cells, read_numbers(cells, name, marks))
    except UnclearNumberError as error:
        column = Column(name, cells, read_numbers(cells, name), doubt=str(error))
    values = column.numbers.values[~np.isnan(column.numbers.values)]
    are_dates = column.numbers.unit and _are_dates(cells[:50])  # in 4 May, May is no unit
    if column.numbers.prevail and not are_dates:
        kind, reason = ("number", "") if alone else _kind_of_numbers(column, values, place)
        column = replace(column, kind=kind, reason=reason)
    else:
        column = _as_text(column, len(values))
    if column.kind in CATEGORY_KINDS:
        column.codes  # noqa: B018 - worked out now, beside the page, and not later during a click
    return column


def as_index(column: Column) -> Column:
    """A first column without a name, as pandas and R write their row numbers, in any order."""
    values = column.numbers.values
    if (
        column.kind == "number"
        and (values % 1 == 0).all()
        and len(np.unique(values)) == len(values)
    ):
        return replace(column, kind="label", reason="it numbers the rows")
    return column


def _kind_of_numbers(column: Column, values: Array, place: int) -> tuple[str, str]:
    words, count = words_of(column.name), len(values)
    lowest, highest = values.min(), values.max()
    if lowest == highest:
        ticked = lowest == 1 and not all(map(str.strip, column.cells))
        return ("flag", "") if ticked else ("constant", "it has only one value")
    if (values != values.round()).any() or column.numbers.unit:
        return "number", ""
    distinct = len(np.unique(values))
    if reason := _why_a_label(column, values, distinct, place):
        return "label", reason
    is_unix_time = any(10**9 * unit <= lowest <= highest < 3 * 10**9 * unit for unit in (1, 1000))
    if (
        _DATE_NAME.fullmatch(" ".join(words))
        or (is_unix_time and _MOMENT_NAME.fullmatch(" ".join(words)))
        or (count >= 8 and all(_PACKED_DATE.fullmatch(f"{value:.0f}") for value in values[:200]))
    ):
        return "date", "it holds dates"
    if lowest >= 1900 and highest <= 2100:
        if {"year", "yr"} & set(words) or (distinct <= 5 and count >= 50):
            return "category", "it holds calendar years"
    elif (column.names_groups or "code" in words[-1:]) and distinct <= max(2, count / 2):
        return "category", "its numbers name groups"
    elif (lowest, highest) == (0, 1) and count >= 8:
        return "flag", ""
    return "number", ""


def _why_a_label(column: Column, values: Array, distinct: int, place: int) -> str:
    """Why whole numbers only identify their rows, if they do."""
    name, count = " ".join(words_of(column.name)), len(values)
    lowest, highest = values.min(), values.max()
    same_length = lowest >= 1000 and len(f"{lowest:.0f}") == len(f"{highest:.0f}")
    is_serial = distinct == count or (same_length and distinct > 5)
    if _ID_NAME.fullmatch(name) or (_SERIAL_NAME.fullmatch(name) and is_serial):
        return "it is an ID"
    steps = np.diff(values)
    if place == 0 and name.split()[:1] != ["x"] and count >= 5 and distinct == count:
        from_start, rising = lowest in (0, 1), bool((steps > 0).all())
        dense = highest - lowest < (1.2 * count if count >= 20 else count)
        if dense and ((from_start and rising) or (count >= 20 and (from_start or rising))):
            return "it numbers the rows"
    if count >= (10 if lowest in (0, 1) else 20) and (steps == 1).all() and name != "x":
        return "it numbers the rows"
    if any(re.fullmatch(r"0\d{3,}", cell) for cell in column.cells[:200]):
        return "its leading zeros make it a code"
    return ""


def _are_dates(cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return sum(bool(_DATE.fullmatch(cell)) for cell in filled) > 0.8 * len(filled)


def _as_text(column: Column, number_count: int) -> Column:
    column = replace(column, kind="category")
    if len(set(column.cells[:2000])) < 1990:
        counts = np.bincount(column.codes[column.codes >= 0])
        levels = [level.casefold() for level in column.levels]
    else:  # plainly all different, so the whole column need not be sorted to know it
        levels = [tidy(cell) for cell in column.cells[:2000]]
        counts = np.ones(len(levels), np.intp)
    if not levels:
        return replace(column, kind="constant", reason="it is empty")
    if _are_dates(levels[:50]):
        return replace(column, kind="date", reason="it holds dates or times")
    if set(levels) <= YES | NO:
        flag = replace(column, kind="flag")
        if len(flag.levels) == 2 and flag.codes.min() <= 0:
            return flag
    if len(levels) == 1:
        return replace(column, kind="constant", reason="it has only one value")
    for steps in _SCALES:
        if set(levels) <= set(steps.split("|")):
            order = tuple(step for step in steps.split("|") if step in levels)
            return replace(column, kind="ordered", order=order)
    reason = _why_not_numbers(column) if number_count >= counts.sum() / 4 else ""
    if len(levels) > max(counts.sum() / 2, 12) or (counts.max() == 1 and len(levels) > 2):
        return replace(column, kind="label", reason=reason or "it holds names or free text")
    return replace(column, reason=reason) if reason else column


def _why_not_numbers(column: Column) -> str:
    numbers = column.numbers
    if numbers.other_units:
        units = [quote(unit) if unit else "none" for unit in (numbers.unit, *numbers.other_units)]
        return f"it mixes units ({listing(units)})"
    commonest = Counter(column.cells[row] for row in numbers.unreadable).most_common(1)[0][0]
    return f"{len(numbers.unreadable):,} of its cells, such as {quote(commonest)}, are not numbers"
