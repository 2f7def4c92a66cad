"""What each column is: a measurement, a category, or something that should not be clustered."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.numbers import (
    Marks,
    Numbers,
    UnclearNumberError,
    is_missing,
    read_numbers,
)
from centroid_lab.app.wording import listing, quote

KINDS = {
    "number": "Number",
    "flag": "Yes or no",
    "category": "Category",
    "ordered": "Ordered category",
    "label": "Name or ID",
    "date": "Date",
    "constant": "Constant",
}
CATEGORY_KINDS = ("flag", "category", "ordered")

_YES, _NO = {"1", "1.0", "yes", "y", "true", "x", "✓"}, {"0", "0.0", "no", "n", "false"}
_REAL_WORDS = {"none", "nil", "unknown", "nd"}  # no number, but a fair answer to a question
_SCALES = [
    "none|very low|low|medium|moderate|high|very high|critical",
    "xxs|xs|s|m|l|xl|xxl",
    "tiny|small|medium|large|very large|huge",
    "very poor|poor|fair|average|good|very good|excellent",
    "never|rarely|sometimes|often|usually|always",
    "strongly disagree|disagree|neutral|agree|strongly agree",
    "none|mild|moderate|severe",
]
_DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?(?:[-/]\d\d?|\.\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}"
    r"|(?:\d\d?[- ])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]"
    r"(?:\d\d?,? )?\d{2,4})(?:[ t,]+\d\d?:\d\d.*)?|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?",
    re.IGNORECASE,
)
_ID_WORDS = {"id", "uuid", "zip", "zipcode", "postcode", "phone", "telephone", "isbn", "sku"}
_SERIAL_WORDS = {"no", "nr", "num", "number", "index", "idx", "row", "key", "code", "#", "rownames"}
_GROUP_WORDS = {"label", "class", "cluster", "target", "group", "category", "type", "species"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]  # as saved, one a data row
    numbers: Numbers
    kind: str = "number"
    reason: str = ""  # why it is not simply what it looks like: "it numbers the rows"
    doubt: str = ""  # why its numbers cannot be trusted until the user says more
    order: tuple[str, ...] = ()  # an ordered category's levels, lowest first

    @property
    def levels(self) -> list[str]:
        """The distinct values: in their real order if they have one, else sorted."""
        return self._coded[0]

    @property
    def codes(self) -> Array:
        """Each row's position in `levels`, or -1 if it has no value."""
        return self._coded[1]

    @property
    def names_groups(self) -> bool:
        """Whether it looks like a known answer, which clustering should not be shown."""
        return bool(_GROUP_WORDS & set(_words(self.name)[-1:]))

    def read_as(self, kind: str, order: Sequence[str] = ()) -> "Column":
        """The same cells, read as the user says."""
        if kind not in KINDS:
            raise ValueError(f"There is no kind {quote(kind)}. Choose from {', '.join(KINDS)}.")
        if kind == self.kind and not order:
            return self
        column = replace(self, kind=kind, reason="", order=tuple(order))
        if order and len(column.levels) > len(order):
            absent = [quote(level) for level in column.levels[len(order) :]]
            raise ValueError(f"The order given for {quote(self.name)} lacks {listing(absent)}.")
        if kind == "flag" and len(column.levels) != 2:
            raise ValueError(f"{quote(self.name)} does not have two values, so is not yes or no.")
        return column

    @cached_property
    def _coded(self) -> tuple[list[str], Array]:
        spellings = {cell: tidy(cell) for cell in dict.fromkeys(self.cells)}
        # Among DE, FR and US, NA is Namibia or North America.
        coded = all(re.fullmatch("[A-Z]{2,4}|", text) for text in spellings.values())
        value_of = dict(zip(self.cells, self.numbers.values.tolist(), strict=True))
        keys: dict[str, tuple[int, float, str]] = {}  # equal for spellings of one value
        ranks = {tidy(level).casefold(): rank for rank, level in enumerate(self.order)}
        for cell, text in spellings.items():
            folded, value = text.casefold(), value_of[cell]
            if folded in ranks:
                keys[cell] = (0, ranks[folded], "")
            elif self.kind == "flag" and folded in _YES | _NO:
                keys[cell] = (1, folded in _YES, "")
            elif value == value and abs(value) < 2**53:
                keys[cell] = (2, value, "")
            elif not is_missing(text) or folded in _REAL_WORDS or (text == "NA" and coded):
                keys[cell] = (3, 0, folded)
        names = {key: spellings[cell] for cell, key in reversed(keys.items())}
        ticks = self.kind == "flag" and len(names) == 1  # ticks and blanks: a blank means no
        position = {key: at + ticks for at, key in enumerate(sorted(names))}
        code_of = {cell: position[key] for cell, key in keys.items()}
        codes = np.array([code_of.get(cell, ticks - 1) for cell in self.cells], np.intp)
        return ["(blank)"] * ticks + [names[key] for key in position], codes


def tidy(text: str) -> str:
    """One spelling of accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", "").split())


def read_column(name: str, cells: Sequence[str], marks: Marks, place: int, alone: bool) -> Column:
    """Read the cells and decide their kind. `alone`: it is the table's only column."""
    try:
        column = Column(name, cells, read_numbers(cells, name, marks))
    except UnclearNumberError as error:
        column = Column(name, cells, read_numbers(cells, name), doubt=str(error))
    values = column.numbers.values[~np.isnan(column.numbers.values)]
    strays = len(column.numbers.unreadable)
    if len(values) and strays <= min(len(values), max(2, len(values) / 4)):
        kind, reason = ("number", "") if alone else _kind_of_numbers(column, values, place)
        return replace(column, kind=kind, reason=reason)
    return _as_text(column, len(values))


def _kind_of_numbers(column: Column, values: Array, place: int) -> tuple[str, str]:
    words, count = _words(column.name), len(values)
    lowest, highest = values.min(), values.max()
    if lowest == highest:
        blanks = sum(not cell.strip() for cell in column.cells)
        ticked = lowest == 1 and blanks > len(column.cells) / 5
        return ("flag", "") if ticked else ("constant", "it has only one value")
    if (values != values.round()).any() or column.numbers.unit:
        return "number", ""
    distinct = len(np.unique(values))
    ends = {*words[:1], *words[-1:]}
    if ends & _ID_WORDS or (set(words[-1:]) & _SERIAL_WORDS and distinct == count):
        return "label", "it is an ID"
    steps = np.diff(values)
    if place == 0 and words[:1] != ["x"] and count >= 5 and distinct == count:
        from_start, rising = lowest in (0, 1), bool((steps > 0).all())
        dense = highest - lowest < (1.2 * count if count >= 20 else count)
        if dense and ((from_start and rising) or (count >= 20 and (from_start or rising))):
            return "label", "it numbers the rows"
    if count >= 10 and lowest in (0, 1) and (steps == 1).all():
        return "label", "it numbers the rows"
    if any(re.fullmatch(r"0\d{3,}", cell) for cell in column.cells[:200]):
        return "label", "its leading zeros make it a code"
    if {"date", "timestamp"} & set(words):
        return "date", "it holds dates"
    if lowest >= 1900 and highest <= 2100:
        if {"year", "yr"} & set(words) or (distinct <= 5 and count >= 50):
            return "category", "it holds calendar years"
    elif (column.names_groups or "code" in words[-1:]) and distinct <= max(2, count / 2):
        return "category", "its numbers name groups"
    elif (lowest, highest) == (0, 1) and count >= 8:
        return "flag", ""
    return "number", ""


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
    if sum(bool(_DATE.fullmatch(level)) for level in levels[:50]) > 0.8 * len(levels[:50]):
        return replace(column, kind="date", reason="it holds dates")
    if set(levels) <= _YES | _NO:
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
    return replace(column, reason=reason)


def _why_not_numbers(column: Column) -> str:
    numbers = column.numbers
    if numbers.other_units:
        units = [quote(unit) if unit else "none" for unit in (numbers.unit, *numbers.other_units)]
        return f"it mixes units ({listing(units)})"
    commonest = Counter(column.cells[row] for row in numbers.unreadable).most_common(1)[0][0]
    return f"{len(numbers.unreadable):,} of its cells, such as {quote(commonest)}, are not numbers"


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
