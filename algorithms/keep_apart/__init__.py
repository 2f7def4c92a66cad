"""Pairs of items that must end in different clusters.

Making a pair's distance huge is not enough: only distances to medoids count, so both items can
join a third item's cluster. The huge distances are a good start, and then the rule is enforced
in the assign step itself (`constrained.py`), which is a graph colouring (`colouring.py`).
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace

import numpy as np

from centroid_lab.algorithms.groups import first_members
from centroid_lab.algorithms.keep_apart.constrained import BOOST, ConstrainedSearch, Plan, plan_for
from centroid_lab.algorithms.methods import Method, method_named
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Work, pausing

MAX_PAIRS = 50_000
_NAMED = 8  # pairs in a message
_LARGE = 500  # items


class KeepApart:
    """The pairs, as row numbers from 0, among `count` items. It is false if there are none."""

    def __init__(self, pairs: Iterable[Iterable[int]] | None, count: int) -> None:
        self.pairs = _checked(pairs, count)
        self._plans: dict[int, Plan] = {}

    def __bool__(self) -> bool:
        return bool(len(self.pairs))

    def boosted(self, data: Array, method: str | Method = "pam") -> Array:
        """What to search on first: for medoids, a matrix in which each pair is far apart."""
        if not self or not _method(method).takes_distances:
            return data
        largest = float(np.max(data)) or 1
        # A large copy is in single precision, to save memory. Costs never come from it.
        is_single = len(data) > _LARGE and 1e-20 < largest < 1e20
        matrix = np.array(data, dtype=np.float32 if is_single else float)
        first, second = self.pairs.T
        matrix[first, second] = matrix[second, first] = BOOST * largest
        return matrix

    def together(self, labels: Array) -> Array:
        """The pairs that share a cluster."""
        pairs: Array = self.pairs[labels[self.pairs[:, 0]] == labels[self.pairs[:, 1]]]
        return pairs

    def message(self, labels: Array, k: int, names: Sequence[str] | None = None) -> str:
        """A sentence that names the pairs left together, or "" if there are none."""
        left = self.together(labels).tolist()
        if not left:
            return ""
        named = [f"{names[a]} and {names[b]}" if names else f"({a}, {b})" for a, b in left[:_NAMED]]
        more = f"; and {len(left) - _NAMED:,} more" if len(left) > _NAMED else ""
        return (
            f"With K={k}, these pairs could not be separated: {'; '.join(named)}{more}. "
            "Choose a larger K, or keep fewer pairs apart."
        )

    def require(self, labels: Array, k: int) -> None:
        if message := self.message(labels, k):
            raise ValueError(message)

    def enforce(
        self, fit: Step, data: Array, method: str | Method, weights: Array | None = None
    ) -> Work[Step]:
        """The fit with every pair apart that K allows, and its cost in the unboosted `data`."""
        if not self:
            yield fit
            return
        search = yield from self._search(data, method, weights, len(fit.as_start))
        best = yield from search.start_from(fit.as_start, fit.labels)
        if len(self.together(fit.labels)):
            best = yield from search.relocate(best)
        yield replace(best, phase=fit.phase, converged=True)

    def enforce_runs(
        self,
        labels: Array,
        centers: Array,
        data: Array,
        method: str | Method,
        weights: Array | None,
    ) -> Work[Array]:
        """(runs, n) labels with the pairs apart. Only runs that break a pair are run on."""
        mended = np.array(labels)
        each = np.broadcast_to(1.0 if weights is None else weights, mended.shape)
        known: dict[bytes, Array] = {}  # many runs end alike
        for run, start in enumerate(np.asarray(centers)):
            if len(self.together(mended[run])) and len(start) > 1:
                key = first_members(mended[run]).tobytes() + each[run].tobytes()
                if key not in known:
                    search = yield from self._search(data, method, each[run], len(start))
                    known[key] = (yield from search.start_from(start, mended[run])).labels
                mended[run] = known[key]
        yield mended

    def _search(
        self, data: Array, method: str | Method, weights: Array | None, k: int
    ) -> Generator[None, None, ConstrainedSearch]:
        if k not in self._plans:
            self._plans[k] = yield from pausing(plan_for(self.pairs, k))
        counts = np.ones(len(data)) if weights is None else np.asarray(weights, dtype=float)
        return ConstrainedSearch(self._plans[k], np.asarray(data), _method(method), counts)


def pairs_between(groups: Sequence[Sequence[int]]) -> Array:
    """Every pair of rows that come from two different groups."""
    sizes = np.array([len(group) for group in groups], dtype=float)
    _check_pair_count(int(sizes.sum() ** 2 - sizes @ sizes) // 2)
    pairs = [
        (first, second)
        for index, group in enumerate(groups)
        for other in groups[:index]
        for first in other
        for second in group
    ]
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)


def _method(method: str | Method) -> Method:
    return method_named(method) if isinstance(method, str) else method


def _check_pair_count(count: int) -> None:
    if count > MAX_PAIRS:
        raise ValueError(
            f"That keeps {count:,} pairs apart, and the limit is {MAX_PAIRS:,}. Mark fewer items."
        )


def _checked(pairs: Iterable[Iterable[int]] | None, count: int) -> Array:
    shape = "Give keep_apart as pairs of row numbers, such as [(0, 4), (2, 7)]."
    try:
        table = np.array([tuple(pair) for pair in (() if pairs is None else pairs)], dtype=float)
    except (TypeError, ValueError):
        raise ValueError(shape) from None
    if len(table) and table.shape[1:] != (2,):
        raise ValueError(shape)
    _check_pair_count(len(table))
    table = table.reshape(-1, 2)
    if not ((table >= 0) & (table < count) & (table == np.floor(table))).all():
        raise ValueError(f"Each row in keep_apart must be a whole number from 0 to {count - 1}.")
    for row in table[table[:, 0] == table[:, 1], 0]:
        raise ValueError(f"Row {row:.0f} cannot be kept apart from itself.")
    return np.unique(np.sort(table.astype(np.intp), axis=1), axis=0)
