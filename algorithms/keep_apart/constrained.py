"""The assign and update loop when some pairs may not share a cluster."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.keep_apart.colouring import Rivals, cheapen, fewest_clashes
from centroid_lab.algorithms.loop import assign, record
from centroid_lab.algorithms.methods import Method
from centroid_lab.algorithms.pam_swap import options_of, swap_costs
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Work, pausing

BOOST = 100  # a boosted distance is this many times the largest real one
_TRIALS = 24  # other places for a centre to try, before settling


@dataclass(frozen=True)
class Plan:
    """The pairs that one K can separate, and one way to do it."""

    rows: Array  # the items in any pair; `rivals` and `labels` count along these
    pairs: Array
    rivals: Rivals
    labels: Array

    def holds(self, labels: Array) -> bool:
        return bool((labels[self.pairs[:, 0]] != labels[self.pairs[:, 1]]).all())


def plan_for(pairs: Array, k: int) -> Work[Plan]:
    rows, ends = np.unique(pairs, return_inverse=True)
    ends = ends.reshape(-1, 2)
    labels = yield from pausing(fewest_clashes(_rivals(ends, len(rows)), k))
    possible = ends[labels[ends[:, 0]] != labels[ends[:, 1]]]
    yield Plan(rows, rows[possible], _rivals(possible, len(rows)), labels)


@dataclass(frozen=True)
class ConstrainedSearch:
    """The usual assign and update, with an assign that obeys the plan."""

    plan: Plan
    data: Array
    method: Method
    weights: Array

    def start_from(self, centers: Array, labels: Array) -> Generator[None, None, Step]:
        best = None
        while True:
            labels = yield from self._assign(centers, labels)
            step = self._update(centers, labels)
            yield None
            if best is not None and step.cost >= best.cost * (1 - 1e-12):
                return best if best.cost < step.cost else step
            best, centers, labels = step, step.as_start, step.labels

    def relocate(self, best: Step) -> Generator[None, None, Step]:
        """Move one centre at a time while that helps: an item kept apart may deserve its own."""
        while True:
            moves = yield from self._promising_moves(best)
            for row, cluster in moves:
                centers = best.as_start.copy()
                centers[cluster] = row if self.method.takes_distances else self.data[row]
                trial = yield from self.start_from(centers, best.labels)
                if trial.cost < best.cost * (1 - 1e-9):
                    best = trial
                    break
            else:
                return best

    def _promising_moves(self, fit: Step) -> Generator[None, None, Iterator[tuple[int, int]]]:
        """(row, cluster) moves, by what they would cost if only the newcomer's pairs counted."""
        rows, centers = self.plan.rows, fit.as_start
        table = self.method.distances(self.data, centers).astype(float)
        own = table[fit.labels, np.arange(len(self.data))]
        huge = BOOST * (table.max() or 1)
        for first, second in (self.plan.pairs.T, self.plan.pairs.T[::-1]):
            table[fit.labels[first], second] = huge
        neediest = rows[np.argsort(-(own * self.weights)[rows], kind="stable")[:_TRIALS]]
        candidates = np.arange(len(self.data)) if self.method.takes_distances else neediest
        costs = np.empty((len(candidates), len(centers)))
        options = options_of(table, table.argmin(axis=0), self.weights)
        for part in blocks(len(candidates), len(self.data)):
            chosen = candidates[part]
            sites = chosen if self.method.takes_distances else self.data[chosen]
            reach = self.method.distances(self.data, sites)
            costs[part] = swap_costs(reach, options)
            yield None
        if self.method.takes_distances:
            costs[centers] = costs[self.weights == 0] = np.inf
        order = np.argsort(costs, axis=None, kind="stable")[:_TRIALS]
        at, clusters = np.divmod(order[np.isfinite(costs.flat[order])], len(centers))
        return zip(candidates[at].tolist(), clusters.tolist(), strict=True)

    def _assign(self, centers: Array, before: Array) -> Generator[None, None, Array]:
        table = self.method.distances(self.data, centers)
        labels, rows = assign(table, centers), self.plan.rows
        if not self.plan.holds(labels):
            # An item of weight 0 costs nothing anywhere, but should still prefer what is near.
            costs = table.T[rows] * (self.weights[rows, None] + 1e-9 * self.weights.max())
            if self.method.takes_distances:
                at, cluster = np.nonzero(rows[:, None] == centers)
                costs[at] = costs.sum() + 1  # a medoid stays in its own cluster if it can
                costs[at, cluster] = 0
            start = before[rows] if self.plan.holds(before) else self.plan.labels
            labels[rows] = yield from pausing(cheapen(self.plan.rivals, costs, start))
        # An empty cluster takes the costliest item that has company. No pair can mind that.
        for empty in np.setdiff1d(np.arange(len(centers)), labels):
            burden = table[labels, np.arange(len(labels))] * self.weights
            labels[np.where(np.bincount(labels)[labels] > 1, burden, -1).argmax()] = empty
        return labels

    def _update(self, centers: Array, labels: Array) -> Step:
        if self.method.takes_distances:
            first_members = np.unique(labels, return_index=True)[1]
            centers = np.where(labels[centers] == np.arange(len(centers)), centers, first_members)
        centers = self.method.update(self.data, labels, centers, self.weights)
        table = self.method.distances(self.data, centers)
        return record("assign", labels, centers, table, self.weights)


def _rivals(pairs: Array, count: int) -> Rivals:
    rivals: Rivals = [set() for _ in range(count)]
    for first, second in pairs.tolist():
        rivals[first].add(second)
        rivals[second].add(first)
    return rivals
