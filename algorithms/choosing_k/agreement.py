"""How far two clusterings agree, whatever numbers they give their clusters."""

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_weights
from centroid_lab.algorithms.choosing_k.labelling import LEFT_OUT, numbered, one_copy
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work


def adjusted_rand(first: ArrayLike, second: ArrayLike, weights: ArrayLike | None = None) -> float:
    """1 for the same grouping, about 0 for unrelated ones. A weight counts copies of an item."""
    ours = numbered(first)
    theirs = numbered(second, len(ours))
    weight = check_weights(weights, len(ours))
    # Only the occupied cells are counted: the whole table could be as large as n by n.
    cells = numbered(ours.astype(np.int64) * (theirs.max() + 1) + theirs)
    both, in_ours, in_theirs = (
        np.square(np.bincount(labels, weight)).sum() for labels in (cells, ours, theirs)
    )
    return float(_index(both, in_ours, in_theirs, weight.sum() ** 2, _self_pairs(weight).sum()))


def mean_agreement(runs: Array, weights: Array | None = None) -> Work[float]:
    """The adjusted Rand index averaged over every pair of runs, on the items that both held.

    runs: (runs, items) labels from 0, or LEFT_OUT.
    """
    # On clear data most runs end alike, so each distinct run is compared only once.
    distinct, repeats = _distinct(runs)
    side = int(distinct.max()) + 2  # row and column 0 of each table take the items left out
    codes = distinct.astype(np.intp) + 1
    held = (distinct != LEFT_OUT).astype(np.float64)
    self_pairs = (held if weights is None else held * _self_pairs(weights)) @ held.T
    firsts, seconds = np.triu_indices(len(distinct), 1)
    total = float((repeats * (repeats - 1) / 2).sum())
    for pairs in blocks(len(firsts), max(side * side, runs.shape[1])):
        first, second = firsts[pairs], seconds[pairs]
        cells = codes[first] + side * np.arange(len(first))[:, None]
        cells *= side
        cells += codes[second]
        tiled = None if weights is None else np.tile(weights, len(first))
        counts = np.bincount(cells.ravel(), tiled, len(first) * side * side)
        tables = counts.reshape(-1, side, side)[:, 1:, 1:].astype(np.float64)
        rows, columns = tables.sum(axis=2), tables.sum(axis=1)
        indices = _index(
            np.einsum("pij,pij->p", tables, tables),
            np.square(rows).sum(axis=1),
            np.square(columns).sum(axis=1),
            np.square(rows.sum(axis=1)),
            self_pairs[first, second],
        )
        total += float(indices @ (repeats[first] * repeats[second]))
        yield None
    yield total / (len(runs) * (len(runs) - 1) / 2)


def _distinct(runs: Array) -> tuple[Array, Array]:
    """The different groupings among the runs, and how many runs found each."""
    found: dict[bytes, list[Array]] = {}
    for labels in runs:
        # Naming each cluster after its last member gives equal groupings equal bytes.
        last = np.zeros(int(labels.max()) + 2, dtype=np.int32)
        last[labels] = np.arange(len(labels))
        last[LEFT_OUT] = LEFT_OUT
        found.setdefault(last[labels].tobytes(), []).append(labels)
    alike = list(found.values())
    return np.array([group[0] for group in alike]), np.array([float(len(group)) for group in alike])


def _self_pairs(weights: Array) -> Array:
    """Of an item's weight² ordered pairs, those of one copy with itself, which do not count."""
    pairs: Array = weights * one_copy(weights)
    return pairs


def _index(both: Array, first: Array, second: Array, every: Array, self_pairs: Array) -> Array:
    """The index, from the ordered pairs joined by both, the first, the second, and in all."""
    only_first, only_second = first - both, second - both
    together, apart = both - self_pairs, every - first - second + both
    spread = (together + only_first) * (only_first + apart)
    spread = spread + (together + only_second) * (only_second + apart)
    same = only_first + only_second <= 1e-13 * every
    excess = 2 * (together * apart - only_first * only_second)
    return np.where(same, 1.0, excess / np.where(same, 1.0, spread))
