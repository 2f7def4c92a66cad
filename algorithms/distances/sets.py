"""The Jaccard distance between sets."""

from collections.abc import Hashable, Sequence, Set
from itertools import chain
from typing import Any

import numpy as np

from centroid_lab.algorithms.distances.measure import Matrix, Measure, Rows
from centroid_lab.algorithms.distances.symbols import check_symbol_count, symbols_of

_TABLE_COLUMNS = 1_024  # the commonest members get a column; the rest are looked up


def jaccard(items: Sequence[Any]) -> Measure:
    """1 - (members shared) / (members in either). Two empty sets are 0 apart.

    Items are sets, lists of members or texts (sets of characters). Rows of one length that hold
    nothing but 0 and 1 are a table with a column for each member.
    """
    owners, members = _memberships(items)
    count = len(items)
    sizes = np.bincount(owners, minlength=count).astype(np.float32)  # exact for counts
    popularity = np.bincount(members)
    # Number the members by falling popularity. One that no two sets share adds only to a size.
    members = np.argsort(np.argsort(-popularity, kind="stable"))[members]
    shareable = int((popularity > 1).sum())
    table = np.zeros((count, min(shareable, _TABLE_COLUMNS)), dtype=np.float32)
    common = members < table.shape[1]
    table[owners[common], members[common]] = 1
    rare = ~common & (members < shareable)
    rarities, bounds = members[rare], np.searchsorted(owners[rare], np.arange(count + 1))

    def rare_members(rows: Rows) -> list[Rows]:
        return [rarities[bounds[row] : bounds[row + 1]] for row in rows]

    def tile(rows: Rows, others: Rows) -> Matrix:
        shared = table[rows] @ table[others].T
        if shareable > _TABLE_COLUMNS:
            shared += _shared_counts(rare_members(rows), rare_members(others))
        either = sizes[rows, None] + sizes[others]
        either -= shared
        distances: Matrix = (either - shared).astype(float)
        distances /= np.maximum(either, 1, out=either)
        distances[rows[:, None] == others] = 0
        return distances

    return Measure(count, tile, 30 + 2 * rare.sum() / count)


def _memberships(items: Sequence[Any]) -> tuple[Rows, Rows]:
    """For each membership, in the order of the sets: the set's row and the member's number."""
    if _is_indicator_table(items):
        owners, members = np.nonzero(np.asarray(items))
        return owners, members
    plain = (set, frozenset, list, tuple)
    sets = [item if isinstance(item, plain) else symbols_of(item) for item in items]
    sizes = [len(members) for members in sets]
    check_symbol_count(max(sizes), f"Item {np.argmax(sizes) + 1}")
    everyone = list(chain.from_iterable(sets))
    try:
        different = list(dict.fromkeys(everyone))
    except TypeError:
        raise ValueError("One of the sets has a list inside it. Use texts or numbers.") from None
    numbers: dict[Hashable, int] = {}
    number_of = {
        member: numbers.setdefault(symbol, len(numbers))
        for member, symbol in zip(different, symbols_of(different), strict=True)
    }
    members = np.fromiter(map(number_of.__getitem__, everyone), np.int64, len(everyone))
    span = len(numbers) + 1
    keys = np.sort(np.repeat(np.arange(len(sets), dtype=np.int64), sizes) * span + members)
    keys = keys[np.diff(keys, prepend=-1) > 0]  # a member listed twice counts once
    return (keys // span).astype(np.intp), (keys % span).astype(np.intp)


def _is_indicator_table(items: Sequence[Any]) -> bool:
    if any(isinstance(item, str | Set) for item in items):
        return False
    try:
        table = np.asarray(items)
    except ValueError:  # rows of different lengths
        return False
    return table.ndim == 2 and bool(((table == 0) | (table == 1)).all())


def _shared_counts(first: list[Rows], second: list[Rows]) -> Matrix:
    """Overlaps by way of a table of only those members that occur on both sides."""
    both = np.intersect1d(np.concatenate(first), np.concatenate(second))
    tables = []
    for sets in (first, second):
        owners = np.repeat(np.arange(len(sets)), [len(members) for members in sets])
        members = np.concatenate(sets)
        kept = np.isin(members, both)
        table = np.zeros((len(sets), len(both)), dtype=np.float32)
        table[owners[kept], np.searchsorted(both, members[kept])] = 1
        tables.append(table)
    return np.asarray(tables[0] @ tables[1].T, dtype=float)
