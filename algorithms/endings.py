"""The different places where k-means can end on one set of points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.groups import first_members
from centroid_lab.algorithms.k_means import squared_distances
from centroid_lab.algorithms.runs import Runs, many_runs
from centroid_lab.algorithms.starts import START_RULES, choose_starts
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.work import Work, pausing

ALIKE = 0.2  # centres look alike within this share of the points' typical distance from their mean


@dataclass(frozen=True, eq=False)
class Ending:
    """One grouping of the points in which runs ended."""

    start: Array  # (K, columns): a start that leads here
    labels: Array
    centers: Array
    cost: float
    count: int  # how many of the starts led here

    def __post_init__(self) -> None:
        freeze_arrays(self)


@dataclass(frozen=True, eq=False)
class Trial:
    """What became of many starts by one rule."""

    endings: tuple[Ending, ...]  # lowest cost first
    kinds: Array  # for each ending, the first that looks like it
    costs: Array  # (starts,)
    steps: Array  # (starts,)

    def __post_init__(self) -> None:
        freeze_arrays(self)


def try_starts(points: Array, k: int, rule: str, seed: int, count: int = 100) -> Work[Trial]:
    """Run k-means from `count` starts by one rule, and group the runs by their ending."""
    starts = choose_starts(points, k, rule, seed, count)
    runs = yield from pausing(many_runs(points, starts))
    endings, _ = distinct_endings(starts, runs, np.arange(count))
    matched = tuple(in_order_of(endings[0], ending) for ending in endings)
    yield Trial(matched, kinds_of(endings, points), runs.costs, runs.steps)


def try_rules(points: Array, k: int, seed: int, count: int = 100) -> Work[dict[str, Trial]]:
    """A trial of every start rule. Each partial result holds one rule more."""
    trials: dict[str, Trial] = {}
    for rule in START_RULES:
        trials[rule] = yield from pausing(try_starts(points, k, rule, seed, count))
        yield dict(trials)


def distinct_endings(starts: Array, runs: Runs, run_of: Array) -> tuple[list[Ending], Array]:
    """The endings, lowest cost first, and which of them each start reached.

    `run_of` gives each start's row of `runs`. Two runs share an ending if they group the points
    alike, whichever numbers they give the groups.
    """
    assert runs.centers is not None
    numbers: dict[bytes, int] = {}
    ending_of_run = np.empty(len(runs.costs), np.intp)
    for run in runs.costs.argsort(kind="stable"):
        grouping = first_members(runs.labels[run]).tobytes()
        ending_of_run[run] = numbers.setdefault(grouping, len(numbers))
    ending_of = ending_of_run[run_of]
    _, firsts, counts = np.unique(ending_of, return_index=True, return_counts=True)
    endings = [
        Ending(starts[first], runs.labels[run], runs.centers[run], float(runs.costs[run]), count)
        for first, run, count in zip(firsts, run_of[firsts], counts.tolist(), strict=True)
    ]
    return endings, ending_of


def kinds_of(endings: Sequence[Ending], points: Array) -> Array:
    """For each ending, the first one that looks like it: every centre is in about the same place.

    A blob can be cut in two along many lines, and each cut is an ending of its own.
    """
    near = ALIKE**2 * points.var(axis=0).sum()
    centers = np.array([ending.centers for ending in endings])
    kinds = np.full(len(endings), -1)
    while (left := np.flatnonzero(kinds < 0)).size:
        _, gaps = pair_up(centers[left[0]], centers[left])
        kinds[left[gaps.max(axis=1) <= near]] = left[0]
    return kinds


def in_order_of(model: Ending, ending: Ending) -> Ending:
    """The ending renumbered so that its clusters take the colours of the model's nearest ones."""
    order = pair_up(model.centers, ending.centers[None])[0][0]
    labels = order.argsort()[ending.labels]
    return Ending(ending.start[order], labels, ending.centers[order], ending.cost, ending.count)


def pair_up(model: Array, sets: Array) -> tuple[Array, Array]:
    """Each model centre's partner in each set of K centres, and their squared gap: (sets, K).

    The closest pair is joined first, then the closest of the rest, and so on.
    """
    table = squared_distances(model, sets)  # (set, its centre, model centre)
    each = np.arange(len(sets))
    partners, gaps = np.empty(table.shape[:2], np.intp), np.empty(table.shape[:2])
    for _ in model:
        theirs, ours = np.divmod(table.reshape(len(sets), -1).argmin(axis=1), len(model))
        partners[each, ours], gaps[each, ours] = theirs, table[each, theirs, ours]
        table[each, theirs, :] = table[each, :, ours] = np.inf
    return partners, gaps
