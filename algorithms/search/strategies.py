"""How each kind of method is searched: explore a summary, then polish the best on all the data."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.borders import FEW, LEAP, settle_borders
from centroid_lab.algorithms.search.eager_swaps import swap_eagerly
from centroid_lab.algorithms.search.explore import Effort, Improve, explore
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import settle
from centroid_lab.algorithms.search.summary import summarise
from centroid_lab.algorithms.step import Array

QUICK = Effort(starts=4, parents=1, tries=2, rounds=3, retries=0, cells=160, finalists=4)
SWAPS = Effort(starts=3, parents=1, tries=1, rounds=3, retries=0, cells=200, finalists=4)
THOROUGH = Effort(starts=40, parents=4, tries=4, rounds=12, retries=3, cells=1000, finalists=10)
PATIENCE = 6
CLOSE = 0.03  # an ending this much worse on a summary may yet be the best on all the data


def search_means(
    problem: Problem, ks: Array, wanted: Array, effort: Effort, random: RandomState
) -> Sliced[Pool]:
    """k-means on the lattice, unless its clusters turn out too small for that."""
    lattice = Lattice.under(problem)
    race = partial(settle, patience=PATIENCE, leap=LEAP)
    middle = lattice
    if len(lattice.data) > max(FEW, 200 * ks[-1]):
        middle = (yield from summarise(lattice, max(1000, 50 * ks[-1]), ks[-1], random)).problem
    pool = yield from _finalists(middle, ks, wanted, race, effort, random)
    pool = (yield from settle(middle, pool, 2 * PATIENCE, LEAP)).pool.best()
    if not lattice.resolves(pool.costs).all() and middle is lattice:
        return (yield from search_centers(problem, ks, wanted, effort, random))
    if middle is not lattice:
        for run, k in enumerate(pool.ks):
            end = yield from settle_borders(lattice, pool.centers[run, :k])
            pool.centers[run, :k], pool.costs[run] = end.centers[0], end.costs[0]
        if not lattice.resolves(pool.costs).all():
            return (yield from search_centers(problem, ks, wanted, effort, random))
    return replace(pool, centers=lattice.unsnapped(pool.centers))


def search_centers(
    problem: Problem, ks: Array, wanted: Array, effort: Effort, random: RandomState
) -> Sliced[Pool]:
    """Any method of the assign/update loop."""
    race = partial(settle, patience=PATIENCE)
    pool = yield from _finalists(problem, ks, wanted, race, effort, random)
    return (yield from race(problem, pool)).pool.best()


def search_swaps(
    problem: Problem, ks: Array, wanted: Array, effort: Effort, random: RandomState
) -> Sliced[Pool]:
    """Medoids, by eager swaps: first with their near neighbours, and then with every item."""
    pool = yield from _finalists(problem, ks, wanted, swap_eagerly, effort, random)
    for k in wanted:
        runs = pool[pool.ks == k]
        near = problem.data[np.unique(runs.centers[:, :k])].argsort(axis=1, kind="stable")[:, :NEAR]
        near = np.unique(near)
        runs = (yield from swap_eagerly(problem, runs, near[problem.weights[near] > 0])).pool
        pool = pool[pool.ks != k] + runs
    return (yield from swap_eagerly(problem, pool.best())).pool


NEAR = 16


def _finalists(
    problem: Problem,
    ks: Array,
    wanted: Array,
    improve: Improve,
    effort: Effort,
    random: RandomState,
) -> Sliced[Pool]:
    summary = yield from summarise(problem, effort.cells * max(10, ks[-1]) // 10, ks[-1], random)
    pool = yield from explore(summary.problem, ks, improve, effort, random)
    pool = pool[(pool.ks >= wanted[0]) & (pool.ks <= wanted[-1])].best(effort.finalists, CLOSE)
    return Pool.of(summary.in_full(pool.centers), pool.ks)
