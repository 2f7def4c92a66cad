"""Text and lists of IDs as sequences of symbols, and identical items counted once."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from centroid_lab.algorithms.distances.measure import Matrix, Rows, check_item_count

MAX_SYMBOLS = 1_000
Item = TypeVar("Item")

# What a reader sees as one character: a flag, or a character with its accents, skin tone and
# whatever emoji are joined to it.
_MARKS = r"[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_CHARACTER = re.compile(rf"[\U0001f1e6-\U0001f1ff]{{2}}|.{_MARKS}(?:\u200d.{_MARKS})*", re.DOTALL)


def symbols_of(item: Any) -> tuple[Hashable, ...]:
    """The characters of a text or the IDs of a list. A set has no order, so it is sorted."""
    if isinstance(item, str):
        return tuple(item if item.isascii() else _CHARACTER.findall(_composed(item)))
    if isinstance(item, np.ndarray):
        item = item.tolist()
    if not isinstance(item, Iterable):
        raise ValueError(f"This distance compares texts, lists or sets, but one item is {item!r}.")
    symbols = [_canonical(symbol) for symbol in item]
    return sorted_ids(symbols) if isinstance(item, Set) else tuple(symbols)


def sorted_ids(ids: Iterable[Item]) -> tuple[Item, ...]:
    """Each ID once, in a fixed order in which "7" comes before "32"."""
    return tuple(sorted(set(ids), key=lambda one: (len(str(one)), str(one))))


def check_symbol_count(count: int, where: str) -> None:
    if count > MAX_SYMBOLS:
        raise ValueError(
            f"{where} has {count:,} symbols, and the limit is {MAX_SYMBOLS:,} an item. "
            "Shorten it or leave it out."
        )


def coded(items: Iterable[Any]) -> list[list[int]]:
    """Each item as a list of small numbers, one number for each different symbol."""
    codes: dict[Hashable, int] = {}
    sequences = []
    for number, item in enumerate(items, start=1):
        symbols = symbols_of(item)
        check_symbol_count(len(symbols), f"Item {number}")
        try:
            sequences.append([codes.setdefault(symbol, len(codes)) for symbol in symbols])
        except TypeError:
            raise ValueError(f"Item {number} has a list inside it. Use texts or numbers.") from None
    return sequences


@dataclass(frozen=True)
class Distinct(Generic[Item]):
    """Each different item once, in order of first appearance."""

    items: tuple[Item, ...]
    weights: Matrix  # (distinct,) how often each occurs
    rows: Rows  # (all,) where each given item went, so that `labels[rows]` labels them all


def distinct_items(items: Sequence[Item]) -> Distinct[Item]:
    """Count identical items once. Clustering them with these weights gives the same cost."""
    row_of: dict[Hashable, int] = {}
    rows = np.array([row_of.setdefault(_identity(item), len(row_of)) for item in items], np.intp)
    check_item_count(len(row_of))
    _, firsts, counts = np.unique(rows, return_index=True, return_counts=True)
    return Distinct(tuple(items[first] for first in firsts), counts.astype(float), rows)


def _identity(item: Any) -> Hashable:
    if isinstance(item, str):
        return _composed(item)
    return symbols_of(item) if isinstance(item, Iterable) else (item,)


def _canonical(symbol: Any) -> Any:
    if isinstance(symbol, str):
        return _composed(symbol)
    return np.nan if isinstance(symbol, float) and symbol != symbol else symbol  # all blanks match


def _composed(text: str) -> str:
    """An é can be stored as one character or two; either way it is the same letter."""
    return unicodedata.normalize("NFC", text)
