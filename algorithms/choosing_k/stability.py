"""Stability: run the method many times, and see whether the runs agree."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_k, too_few
from centroid_lab.algorithms.choosing_k.agreement import mean_agreement
from centroid_lab.algorithms.choosing_k.labelling import LEFT_OUT
from centroid_lab.algorithms.keep_apart import KeepApart
from centroid_lab.algorithms.problem import Problem, pose, random_state
from centroid_lab.algorithms.runs import many_runs
from centroid_lab.algorithms.search.best import Pairs
from centroid_lab.algorithms.starts import plus_plus, random_points
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.work import Work, finish, pausing

MAX_RUNS = 1_000


@dataclass(frozen=True, eq=False)
class Stability:
    """How well the runs at each K agree: the mean adjusted Rand index of every pair of runs."""

    ks: Array
    scores: Array  # 1 = always the same; about 0 = no more alike than chance
    labels: tuple[Array, ...]  # for each K, (runs, n), as `consensus` takes them
    costs: tuple[Array, ...] = ()  # for each K, (runs,), before any pair is forced apart; NaN at 1

    def __post_init__(self) -> None:
        freeze_arrays(self)
        for runs in (*self.labels, *self.costs):
            runs.flags.writeable = False

    @property
    def best_k(self) -> int | None:
        """The most stable K, and of equals the largest. Never 1, which cannot help agreeing."""
        rivals = [(score, k) for k, score in zip(self.ks, self.scores, strict=True) if k > 1]
        return int(max(rivals)[1]) if rivals else None

    def runs_at(self, k: int) -> Array:
        """(runs, n) labels of the runs with k clusters."""
        return self.labels[list(self.ks).index(k)]


def stability(
    data: ArrayLike,
    ks: Iterable[int],
    method: str = "kmeans",
    runs: int = 50,
    seed: int = 0,
    subsample: float | None = None,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
) -> Stability:
    """Agreement between runs from different starts, for each K.

    With `subsample`, such as 0.8, each run also sees only that share of the data. Runs start from
    k-means++, except that a PAM run is one swap search from random items.
    """
    return finish(stability_sweep(data, ks, method, runs, seed, subsample, weights, keep_apart))


def stability_sweep(
    data: ArrayLike,
    ks: Iterable[int],
    method: str = "kmeans",
    runs: int = 50,
    seed: int = 0,
    subsample: float | None = None,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
    quick: bool = False,
) -> Work[Stability]:
    """`stability` in slices: one K longer each time. A K's runs do not depend on the other Ks.

    `quick` is that of `many_runs`.
    """
    problem = pose(data, method, weights)
    wanted = _check_ks(ks, problem)
    _check_effort(runs, subsample)
    apart = KeepApart(keep_apart, len(problem.data))
    counts = None if (problem.weights == 1).all() else problem.weights
    scores: list[float] = []
    labels: list[Array] = []
    costs: list[Array] = []
    for k in wanted:
        random = RandomState([random_state(seed).randint(2**31 - 1), k])
        seen = problem.weights
        if subsample is not None:
            seen = _subsamples(problem.weights, subsample, k, runs, random)
        ends = yield from pausing(_endings(problem, method, apart, k, runs, seen, random, quick))
        labels.append(ends[0])
        costs.append(ends[1])
        scores.append((yield from pausing(mean_agreement(labels[-1], counts))))
        done = np.array(wanted[: len(scores)])
        yield Stability(done, np.array(scores), tuple(labels), tuple(costs))


def _endings(
    problem: Problem,
    method: str,
    apart: KeepApart,
    k: int,
    runs: int,
    seen: Array,
    random: RandomState,
    quick: bool,
) -> Work[tuple[Array, Array]]:
    """(runs, n) labels and their costs. `seen` is each item's weight, in all runs or in each."""
    labels = np.zeros((runs, len(problem.data)), np.min_scalar_type(-k))
    costs = np.full(runs, np.nan)
    if k > 1:
        rule = random_points if method == "pam" else plus_plus
        starts: list[Array] = []
        columns = 1 if problem.method.takes_distances else problem.data.shape[1]
        for some in blocks(runs, labels.shape[1] * k * columns, cells=500_000):
            counts = np.broadcast_to(seen, labels.shape)[some]
            weighted = Problem(problem.method, problem.data, counts)
            starts.extend(rule(weighted, k, len(counts), random))
            yield None
        boosted = apart.boosted(problem.data, method)
        ends = yield from pausing(many_runs(boosted, np.array(starts), method, seen, quick))
        costs = ends.costs
        centers = ends.centers if ends.medoids is None else ends.medoids
        assert centers is not None
        mended = apart.enforce_runs(ends.labels, centers, problem.data, method, seen)
        labels[:] = (yield from pausing(mended)) if apart else ends.labels
    labels[np.broadcast_to(seen == 0, labels.shape)] = LEFT_OUT
    yield labels, costs


def _subsamples(weights: Array, share: float, k: int, runs: int, random: RandomState) -> Array:
    """(runs, n) weights, each run keeping about `share` of the copies and at least k items."""
    present = np.flatnonzero(weights)
    ranks = np.array([random.permutation(len(present)) for _ in range(runs)])
    copies = np.clip(np.rint(weights[present]), 1, 2**30).astype(np.intp)
    # Each item's first copy is dealt, to make the share exact; further copies toss a coin each.
    kept = (ranks < max(k, round(share * len(present)))).astype(float)
    if copies.max() > 1:
        kept += random.binomial(copies - 1, share, kept.shape)
    seen = np.zeros((runs, len(weights)))
    seen[:, present] = kept * (weights[present] / copies)
    return seen


def _check_ks(ks: Iterable[int], problem: Problem) -> list[int]:
    if not np.iterable(ks):
        raise ValueError("Give a list of the Ks to try, such as [2, 3, 4].")
    wanted = [check_k(k) for k in ks]
    if not wanted:
        raise ValueError("Give at least one K to try, such as [2, 3, 4].")
    distinct = problem.distinct(max(wanted))
    if max(wanted) > distinct:
        raise ValueError(too_few(max(wanted), distinct, "distinct point"))
    return wanted


def _check_effort(runs: int, subsample: float | None) -> None:
    if not 2 <= check_k(runs, name="The number of runs") <= MAX_RUNS:
        raise ValueError(f"Stability compares runs, so ask for between 2 and {MAX_RUNS:,} of them.")
    if subsample is not None and not (isinstance(subsample, Real) and 0 < subsample <= 1):
        raise ValueError("The subsample is a share of the data above 0 and up to 1, such as 0.8.")
