"""The consensus of many runs: which items stay together, and which flip between clusters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_weights
from centroid_lab.algorithms.choosing_k.labelling import LEFT_OUT
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, finish, pausing

LOYAL = 0.9  # an item flips if it is with its own cluster in a smaller share of runs than this
MAX_ITEMS = 5_000


@dataclass(frozen=True)
class Flip:
    """An item that the runs disagree about."""

    item: int
    home: int  # its own cluster
    home_share: float  # of the runs that held it, the share that put it there
    rival: int  # the other cluster that it joined most often
    rival_share: float


@dataclass(frozen=True, eq=False)
class Consensus:
    matrix: Array  # (n, n): of the runs that held both items, the share that put them together
    labels: Array  # (n,): the clustering that the blocks stand for
    order: Array  # (n,) items, such that matrix[order][:, order] shows those blocks
    flips: tuple[Flip, ...]  # the least loyal first

    def __post_init__(self) -> None:
        self.matrix.flags.writeable = False  # frozen in place, as it is too big to copy
        self.labels.flags.writeable = self.order.flags.writeable = False


def consensus(
    runs: ArrayLike, labels: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Consensus:
    """Sum up (runs, n) labels, in which -1 marks an item that a run left out.

    The blocks are the clusters of `labels`, or else of the most typical run. A pair that no run
    held gets 0.
    """
    return finish(consensus_work(runs, labels, weights))


def consensus_work(
    runs: ArrayLike, labels: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Work[Consensus]:
    """`consensus` in slices."""
    table = _check_runs(runs)
    counts = check_weights(weights, table.shape[1])
    matrix = yield from pausing(_shares_together(table))
    if labels is None:
        labels = yield from pausing(_typical_run(table, matrix))
    homes = _check_labels(labels, table)
    visits = _visits(table, homes, counts)
    yield Consensus(matrix, homes, _block_order(table, homes, visits), _flips(homes, visits))


def _shares_together(runs: Array) -> Work[Array]:
    n = runs.shape[1]
    matrix = np.empty((n, n), np.float32)
    held = runs != LEFT_OUT
    mirror = np.where(held, runs, LEFT_OUT - 1)  # so that two left-out items do not match
    tally = np.min_scalar_type(len(runs))
    for rows in blocks(n, n * len(runs), cells=2_000_000):
        rest = slice(rows.start, n)  # the matrix is symmetric, so only half is counted
        together = _count(runs[:, rows, None] == mirror[:, None, rest], tally)
        both = len(runs) if held.all() else _count(held[:, rows, None] & held[:, None, rest], tally)
        matrix[rows, rest] = together / np.maximum(both, 1, dtype=np.float32)
        matrix[rest, rows] = matrix[rows, rest].T
        yield None
    np.fill_diagonal(matrix, 1)
    yield matrix


def _count(facts: Array, tally: np.dtype[np.generic]) -> Array:
    counted: Array = facts.view(np.uint8).sum(axis=0, dtype=tally)
    return counted


def _typical_run(runs: Array, matrix: Array) -> Work[Array]:
    """The run most like the others, with each item it left out put where that item fits best."""
    best = -np.inf, runs[0]
    for labels in runs:
        members = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
        sizes = members.sum(axis=1, keepdims=True)
        pull = members @ matrix
        support = float((members * (pull - sizes / 2)).sum())
        filled = np.where(labels == LEFT_OUT, (pull / np.maximum(sizes, 1)).argmax(axis=0), labels)
        best = max(best, (support, filled), key=lambda entry: entry[0])
        yield None
    yield best[1]


def _visits(runs: Array, homes: Array, weights: Array) -> Array:
    """(n, K): the share of its runs that each item spent with each cluster.

    Runs number their clusters as they please, so each is known by the home of most of its members.
    """
    k = int(homes.max()) + 1
    visits = np.zeros((len(homes), k))
    for labels in runs.astype(np.intp):
        held = np.flatnonzero(labels != LEFT_OUT)
        cells = labels[held] * k + homes[held]
        overlap = np.bincount(cells, weights[held], (labels.max() + 1) * k).reshape(-1, k)
        visits[held, overlap.argmax(axis=1)[labels[held]]] += 1
    never_held = np.flatnonzero(~visits.any(axis=1))
    visits[never_held, homes[never_held]] = 1
    shares: Array = visits / visits.sum(axis=1, keepdims=True)
    return shares


def _block_order(runs: Array, homes: Array, visits: Array) -> Array:
    """Clusters that trade items go side by side, and each item towards the cluster it visits."""
    trade = np.zeros((visits.shape[1],) * 2)
    np.add.at(trade, homes, visits)
    trade += trade.T.copy()
    np.fill_diagonal(trade, 0)
    waiting = list(range(len(trade)))
    chain = [waiting.pop(0)]
    while waiting:
        ties = trade[np.ix_([chain[-1], chain[0]], waiting)]
        at_front, nearest = divmod(int(ties.argmax()), len(waiting))
        chain.insert(0 if at_front else len(chain), waiting.pop(nearest))
    place = np.argsort(chain)
    # Sorting by the runs last keeps items with the same history together, as blocks within blocks.
    return np.lexsort((*runs[::-1], (visits @ place).round(9), place[homes]))


def _flips(homes: Array, visits: Array) -> tuple[Flip, ...]:
    items = np.arange(len(homes))
    loyalty = visits[items, homes]
    rivals = np.where(homes[:, None] == np.arange(visits.shape[1]), -1, visits).argmax(axis=1)
    flipping = np.argsort(loyalty, kind="stable")[: np.count_nonzero(loyalty < LOYAL)]
    return tuple(
        Flip(item, int(homes[item]), float(loyalty[item]), rival, float(visits[item, rival]))
        for item, rival in zip(flipping.tolist(), rivals[flipping].tolist(), strict=True)
    )


def _check_runs(runs: ArrayLike) -> Array:
    table = np.asarray(runs)
    if table.ndim != 2 or not table.size or table.dtype.kind not in "iu":
        raise ValueError("Give one row of whole-number labels for each run.")
    if table.shape[1] > MAX_ITEMS:
        raise ValueError(
            f"A consensus matrix can hold {MAX_ITEMS:,} items, and there are {table.shape[1]:,}. "
            "Take a sample."
        )
    if table.min() < LEFT_OUT or table.max() >= MAX_ITEMS or (table.max(axis=1) < 0).any():
        raise ValueError("Number each run's clusters from 0, with -1 for an item it left out.")
    return table.astype(np.min_scalar_type(-int(table.max()) - 2))


def _check_labels(labels: ArrayLike, runs: Array) -> Array:
    homes = np.asarray(labels)
    fits = homes.shape == runs.shape[1:] and homes.dtype.kind in "iu"
    if not fits or homes.min() < 0 or homes.max() >= MAX_ITEMS:
        raise ValueError(f"Give a cluster number, from 0, for each of the {runs.shape[1]} items.")
    return homes.astype(np.intp)
