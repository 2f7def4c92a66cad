"""One column of a table: its cells, and the numbers or categories that they stand for."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.numbers import (
    INVISIBLE,
    Numbers,
    is_missing,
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

YES, NO = {"1", "1.0", "yes", "y", "true", "x", "✓"}, {"0", "0.0", "no", "n", "false"}
_UNSEEN = str.maketrans("", "", "\0" + INVISIBLE)
_REAL_WORDS = {"none", "nil", "unknown", "nd"}  # no number, but a fair answer to a question
_GROUP_WORDS = {"label", "class", "cluster", "group", "category", "type", "species"}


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
        words = words_of(self.name)
        return words == ["target"] or bool(_GROUP_WORDS & set(words[-1:]))

    @property
    def unreadable(self) -> tuple[int, ...]:
        """Rows that hold something, but count as missing since the others hold numbers."""
        strays = self.numbers.unreadable
        if self.kind == "flag" and self.numbers.prevail:  # among 0s and 1s
            return tuple(row for row in strays if _folded(tidy(self.cells[row])) not in YES | NO)
        return strays if self.kind == "number" else ()

    @property
    def merged(self) -> tuple[str, str] | None:
        """A cell that was taken for another spelling of a level, and that level."""
        return self._coded[2]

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
    def _coded(self) -> tuple[list[str], Array, tuple[str, str] | None]:
        spellings = {cell: tidy(cell) for cell in dict.fromkeys(self.cells)}
        # Among DE, FR and US, NA is Namibia or North America.
        coded = all(re.fullmatch("[A-Z]{2,4}|", text) for text in spellings.values())
        value_of = dict(zip(self.cells, self.numbers.values.tolist(), strict=True))
        strays = {self.cells[row] for row in self.unreadable} if self.kind == "flag" else set()
        # Where case is all that tells values apart, as in the genotypes AA, Aa and aa, it counts.
        texts = {text for text in spellings.values() if not is_missing(text)}
        by_case = len(texts) > 1 == len(set(map(_folded, texts))) and max(map(len, texts)) <= 2
        keys: dict[str, tuple[int, float, str]] = {}  # equal for spellings of one value
        ranks = {_folded(tidy(level)): rank for rank, level in enumerate(self.order)}
        for cell, text in spellings.items():
            folded, value = _folded(text), value_of[cell]
            if cell in strays:
                continue
            if by_case and text in texts:
                keys[cell] = (3, self.order.index(text) if text in self.order else 0, text)
            elif folded in ranks:
                keys[cell] = (0, ranks[folded], "")
            elif self.kind == "flag" and folded in YES | NO:
                keys[cell] = (1, folded in YES, "")
            elif self.kind == "flag" and value in (0, 1):
                keys[cell] = (1, value, "")
            elif value == value and abs(value) < 2**53:
                keys[cell] = (2, value, "")
            elif not is_missing(text) or folded in _REAL_WORDS or (text == "NA" and coded):
                keys[cell] = (3, 0, folded.removesuffix("."))
        names = {key: spellings[cell] for cell, key in reversed(keys.items())}
        ticks = self.kind == "flag" and len(names) == 1  # ticks and blanks: a blank means no
        position = {key: at + ticks for at, key in enumerate(sorted(names))}
        code_of = {cell: position[key] for cell, key in keys.items()}
        code_of = dict.fromkeys(spellings, ticks - 1) | dict.fromkeys(strays, -1) | code_of
        codes = np.fromiter(map(code_of.__getitem__, self.cells), np.intp, len(self.cells))
        respelt = ((spellings[cell], names[key]) for cell, key in keys.items() if key[0] == 3)
        merged = next((pair for pair in respelt if pair[0] != pair[1]), None)
        return ["(blank)"] * ticks + [names[key] for key in position], codes, merged


def tidy(text: str) -> str:
    """One spelling of accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_UNSEEN).split())


def _folded(text: str) -> str:
    """The same for any case, and for full-width letters."""
    return unicodedata.normalize("NFKC", text).casefold()


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
