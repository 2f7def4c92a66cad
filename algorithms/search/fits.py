"""Turns what the search found into Steps that the method itself would end on."""

from collections.abc import Iterator

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.eager_swaps import swap_eagerly
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, assign_all, settle
from centroid_lab.algorithms.search.strategies import (
    QUICK,
    SWAPS,
    THOROUGH,
    search_centers,
    search_means,
    search_swaps,
)
from centroid_lab.algorithms.step import Array, Step

BAND = 10  # how many Ks are searched together


def fits_up_to(
    problem: Problem, max_k: int, thorough: bool, random: RandomState
) -> Iterator[Step | None]:
    """The best fit for each K from 1 in turn, none costlier than the one before."""
    fit = yield from one_cluster(problem)
    yield fit
    for first in range(1, max_k + 1, BAND):
        wanted = np.arange(max(2, first), min(first + BAND - 1, max_k) + 1)
        if not len(wanted):
            continue
        ks = np.arange(max(2, first - 1), wanted[-1] + 1)
        ends = yield from _search(problem, ks, wanted, thorough, random)
        for run in range(len(wanted)):
            fewer, fit = fit, _step(problem, ends, run)
            if fit.cost > fewer.cost:
                fit = yield from _with_one_more(problem, _centers(fewer))
            fit = yield from _filled(problem, fit)
            yield fit


def fit_for(
    problem: Problem, k: int, most: int, thorough: bool, random: RandomState
) -> Sliced[Step]:
    if k == 1:
        return (yield from one_cluster(problem))
    ks = np.arange(max(2, k - 1), min(k + 1, most) + 1)
    ends = yield from _search(problem, ks, np.array([k]), thorough, random)
    return (yield from _filled(problem, _step(problem, ends, 0)))


def one_cluster(problem: Problem) -> Sliced[Step]:
    start = problem.centers_at(np.flatnonzero(problem.weights)[None, :1])
    return _step(problem, (yield from settle(problem, Pool.of(start))), 0)


def _search(
    problem: Problem, ks: Array, wanted: Array, thorough: bool, random: RandomState
) -> Sliced[Ends]:
    effort = THOROUGH if thorough else QUICK
    if problem.method is METHODS["pam"] or (problem.method.takes_distances and thorough):
        pool = yield from search_swaps(problem, ks, wanted, effort if thorough else SWAPS, random)
    elif problem.method is METHODS["kmeans"]:
        pool = yield from search_means(problem, ks, wanted, effort, random)
    else:
        pool = yield from search_centers(problem, ks, wanted, effort, random)
    for centers, k in zip(pool.centers, pool.ks, strict=True):
        centers[:k] = centers[np.lexsort(centers[:k].reshape(k, -1).T[::-1])]
    if problem.method is METHODS["pam"]:
        return (yield from swap_eagerly(problem, pool, pool.centers[0, :1]))
    return (yield from settle(problem, pool))


def _filled(problem: Problem, fit: Step) -> Sliced[Step]:
    """The fit, with any empty cluster's centre put to use. Each turn lowers the cost."""
    while not (sizes := np.bincount(fit.labels, problem.weights, len(_centers(fit)))).all():
        fit = yield from _with_one_more(problem, np.delete(_centers(fit), sizes.argmin(), axis=0))
    return fit


def _with_one_more(problem: Problem, centers: Array) -> Sliced[Step]:
    """The ending from these centres and a new one on the point that costs most."""
    _, gaps = yield from assign_all(problem, centers[None], np.array([len(centers)]))
    costs = np.where(problem.weights > 0, gaps[0] * problem.weights, -1)
    if problem.method.takes_distances:
        costs[centers] = -1
    start = Pool.of(np.concatenate([centers, problem.centers_at(costs.argmax()[None])])[None])
    improve = swap_eagerly if problem.method is METHODS["pam"] else settle
    return _step(problem, (yield from improve(problem, start)), 0)


def _step(problem: Problem, ends: Ends, run: int) -> Step:
    labels, cost = ends.labels[run].astype(np.intp), float(ends.pool.costs[run])
    centers = ends.pool.centers[run, : ends.pool.ks[run]]
    if problem.method.takes_distances:
        return Step("assign", labels, cost, True, medoids=centers)
    return Step("assign", labels, cost, True, centers=centers)


def _centers(fit: Step) -> Array:
    centers = fit.centers if fit.medoids is None else fit.medoids
    assert centers is not None
    return centers
