"""Turns what the search found into Steps that the method itself would end on."""

from collections.abc import Iterator

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.eager_swaps import swap_eagerly
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, assign_all, settle
from centroid_lab.algorithms.search.strategies import Search
from centroid_lab.algorithms.step import Array, Step

BAND = 10  # how many Ks are searched together


def fits_up_to(
    problem: Problem, max_k: int, thorough: bool, random: RandomState
) -> Iterator[Step | None]:
    """The best fit for each K from 1 in turn, none costlier than the one before."""
    fit = yield from _one_cluster(problem)
    yield fit
    for first in range(1, max_k + 1, BAND):
        wanted = np.arange(max(2, first), min(first + BAND - 1, max_k) + 1)
        if not len(wanted):
            continue
        # PAM can afford few starts, so its largest K borrows from the next one up as well.
        top = problem.distinct(wanted[-1] + (problem.method is METHODS["pam"]))
        ks = np.arange(max(2, first - 1), top + 1)
        ends = yield from _search(problem, ks, wanted, thorough, random)
        for run in range(len(wanted)):
            fewer, fit = fit, _step(problem, ends, run)
            if fit.cost > fewer.cost:
                fit = yield from _with_one_more(problem, fewer.as_start)
            fit = yield from _filled(problem, fit)
            yield fit


def fit_for(
    problem: Problem, k: int, most: int, thorough: bool, random: RandomState
) -> Sliced[Step]:
    """The best fit for one K. The Ks beside it, up to `most`, lend it their endings."""
    if k == 1:
        return (yield from _one_cluster(problem))
    ks = np.arange(max(2, k - 1), min(k + 1, most) + 1)
    ends = yield from _search(problem, ks, np.array([k]), thorough, random)
    return (yield from _filled(problem, _step(problem, ends, 0)))


def _one_cluster(problem: Problem) -> Sliced[Step]:
    start = problem.centers_at(np.flatnonzero(problem.weights)[None, :1])
    return _step(problem, (yield from settle(problem, Pool.of(start))), 0)


def _search(
    problem: Problem, ks: Array, wanted: Array, thorough: bool, random: RandomState
) -> Sliced[Ends]:
    pool = yield from Search(ks, wanted, thorough, random).run(problem)
    # Number the clusters from left to right, or medoids in row order, however they were found.
    for centers, k in zip(pool.centers, pool.ks, strict=True):
        centers[:k] = centers[np.lexsort(centers[:k].reshape(k, -1).T[::-1])]
    if problem.method is METHODS["pam"]:
        return (yield from _assigned(problem, pool))
    return (yield from settle(problem, pool))


def _assigned(problem: Problem, pool: Pool) -> Sliced[Ends]:
    """Labels for medoids that no swap improves, and so no update either."""
    labels, gaps = yield from assign_all(problem, pool.centers, pool.ks)
    costs = (gaps * problem.weights).sum(axis=1)
    return Ends(Pool(pool.centers, pool.ks, costs), labels, np.ones(len(pool), np.intp))


def _filled(problem: Problem, fit: Step) -> Sliced[Step]:
    """The fit, with any empty cluster's centre put to use. Each turn lowers the cost."""
    while not (sizes := np.bincount(fit.labels, problem.weights, len(fit.as_start))).all():
        fit = yield from _with_one_more(problem, np.delete(fit.as_start, sizes.argmin(), axis=0))
    return fit


def _with_one_more(problem: Problem, centers: Array) -> Sliced[Step]:
    """The ending from these centres and a new one on the point that costs most."""
    _, gaps = yield from assign_all(problem, centers[None], np.array([len(centers)]))
    costs = np.where(problem.weights > 0, gaps[0] * problem.weights, -1)
    if problem.method.takes_distances:
        costs[centers] = -1
    start = Pool.of(np.concatenate([centers, problem.centers_at(np.array([costs.argmax()]))])[None])
    improve = swap_eagerly if problem.method is METHODS["pam"] else settle
    return _step(problem, (yield from improve(problem, start)), 0)


def _step(problem: Problem, ends: Ends, run: int) -> Step:
    labels, cost = ends.labels[run].astype(np.intp), float(ends.pool.costs[run])
    centers = ends.pool.centers[run, : ends.pool.ks[run]]
    if problem.method.takes_distances:
        return Step("assign", labels, cost, True, medoids=centers)
    return Step("assign", labels, cost, True, centers=centers)
