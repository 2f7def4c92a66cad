"""Distances between sequences: texts, or lists in which each ID is one symbol."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from centroid_lab.algorithms.distances.measure import Matrix, Measure, Rows
from centroid_lab.algorithms.distances.symbols import coded, symbols_of


def levenshtein(items: Sequence[Any]) -> Measure:
    """The fewest insertions, deletions and replacements that turn one item into the other."""
    from rapidfuzz import distance, process  # slow to import, and most lessons never need it

    sequences = coded(items)
    # RapidFuzz reads a text in place, but has to convert a list on every call.
    fit_in_text = max((max(codes, default=0) for codes in sequences), default=0) < 0x110000
    ready = ["".join(map(chr, codes)) if fit_in_text else codes for codes in sequences]

    def tile(rows: Rows, others: Rows) -> Matrix:
        first, second = ([ready[row] for row in part.tolist()] for part in (rows, others))
        return np.asarray(process.cdist(first, second, scorer=distance.Levenshtein.distance), float)

    length = max(map(len, sequences), default=0)
    return Measure(len(sequences), tile, 200 + length * (5 + length / 16))


def hamming(items: Sequence[Any]) -> Measure:
    """The share of positions at which two items of the same length differ, as in SciPy."""
    sequences = coded(item if np.iterable(item) else [item] for item in items)
    length = len(sequences[0])
    for number, codes in enumerate(sequences, start=1):
        if len(codes) != length:
            raise ValueError(
                f"Hamming distance needs items of one length, but item 1 has {length} symbols and "
                f"item {number} has {len(codes)}. Levenshtein distance allows any lengths."
            )
    table = np.array(sequences, dtype=np.int32)

    def tile(rows: Rows, others: Rows) -> Matrix:
        differing = np.zeros((len(rows), len(others)), dtype=np.int16)
        for down, across in zip(table[rows].T, table[others].T.copy(), strict=True):
            differing += down[:, None] != across
        return differing / max(length, 1)

    return Measure(len(table), tile, length / 2)


@dataclass(frozen=True)
class Edit:
    """One column of an alignment of two items."""

    action: str  # "keep", "replace", "insert" or "delete"
    before: Hashable | None
    after: Hashable | None


def edits(first: Any, second: Any) -> tuple[Edit, ...]:
    """One cheapest way from the first item to the second. Each edit but "keep" costs 1."""
    from rapidfuzz.distance import Levenshtein

    before, after = symbols_of(first), symbols_of(second)
    return tuple(
        Edit(
            "keep" if run.tag == "equal" else run.tag,
            None if run.tag == "insert" else before[run.src_start + offset],
            None if run.tag == "delete" else after[run.dest_start + offset],
        )
        for run in Levenshtein.opcodes(*coded([first, second]))
        for offset in range(max(run.src_end - run.src_start, run.dest_end - run.dest_start))
    )
