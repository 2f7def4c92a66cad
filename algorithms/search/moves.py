"""New starts: fresh ones, and ones made by adding, dropping or moving a centre of a good ending."""

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.blocks import CELLS
from centroid_lab.algorithms.groups import group_numbers, group_sums, membership
from centroid_lab.algorithms.k_medoids import first_lowest
from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.pool import Pool, Sliced, batches
from centroid_lab.algorithms.search.settle import table_of
from centroid_lab.algorithms.starts import draw
from centroid_lab.algorithms.step import Array

TRIALS = 3  # rows drawn for each new centre


def fresh_starts(problem: Problem, ks: Array, count: int, random: RandomState) -> Sliced[Pool]:
    """`count` greedy k-means++ starts for each K. One sequence of centres serves every K."""
    rows = np.empty((count, ks.max()), np.intp)
    rows[:, 0] = draw(problem.weights, random.random_sample(count))
    gaps = problem.distances(problem.centers_at(rows[:, 0]))
    for slot in range(1, ks.max()):
        rows[:, slot], gaps = _next_row(problem, gaps, rows[:, :slot], random)
        yield None
    return Pool.of(problem.centers_at(np.tile(rows, (len(ks), 1))), ks.repeat(count))


def dealt_starts(problem: Problem, ks: Array, slots: int, count: int, random: RandomState) -> Pool:
    """`count` starts for each K, at the centres of random groups."""
    each = ks.repeat(count)
    labels = (random.random_sample((len(each), len(problem.data))) * each[:, None]).astype(np.intp)
    anywhere = problem.centers_at(np.zeros((len(each), slots), np.intp))
    return Pool.of(problem.update(labels, anywhere, problem.weights), each)


def varied(
    problem: Problem, parents: Pool, ks: Array, tries: int, random: RandomState
) -> Sliced[Pool]:
    """Starts with these Ks: each parent with a centre dropped, moved or added, `tries` times."""
    gaps, losses = yield from _stocktake(problem, parents)
    parent, change = np.divmod(np.arange(len(parents) * 3).repeat(tries), 3)
    aims = parents.ks[parent] + change - 1
    wanted = np.flatnonzero((aims >= ks[0]) & (aims <= ks[-1]))
    wanted = wanted[aims[wanted].argsort(kind="stable")]
    parent, change, aims = parent[wanted], change[wanted], aims[wanted]
    centers = parents.centers[parent]

    # The centre that is missed least goes, though luck lets the next cheapest go now and then.
    runs = np.flatnonzero(change < 2)
    luck = 1 - random.random_sample((len(runs), centers.shape[1]))
    spare = (losses[parent[runs]] * luck).argmin(axis=1)
    centers[runs, spare] = centers[runs, parents.ks[parent[runs]] - 1]

    for runs, _ in batches(np.flatnonzero(change > 0), aims, len(problem.data), 4 * CELLS):
        taken = centers[runs]
        if problem.method.takes_distances:
            in_use = np.arange(centers.shape[1]) < aims[runs, None] - 1
            taken = np.where(in_use, taken, taken[:, :1])
        rows, _ = _next_row(problem, gaps[parent[runs]], taken, random)
        centers[runs, aims[runs] - 1] = problem.centers_at(rows)
        yield None
    return Pool.of(centers, aims)


def _stocktake(problem: Problem, pool: Pool) -> Sliced[tuple[Array, Array]]:
    """Each point's distance to its centre, and what it would cost to lose each centre."""
    n = len(problem.data)
    gaps, losses = np.empty((len(pool), n)), np.empty(pool.centers.shape[:2])
    for runs, slots in batches(np.arange(len(pool)), pool.ks, n):
        table = table_of(problem, pool.centers[runs, :slots], pool.ks[runs])
        labels, gaps[runs] = nearest(table)
        extra = np.where(membership(labels, slots), np.inf, table).min(axis=1) - gaps[runs]
        sums = group_sums(group_numbers(labels, slots), extra * problem.weights, len(runs) * slots)
        losses[runs, :slots] = sums.reshape(-1, slots)
        yield None
    losses[np.arange(pool.centers.shape[1]) >= pool.ks[:, None]] = np.inf
    return gaps, losses


def _next_row(
    problem: Problem, gaps: Array, taken: Array, random: RandomState
) -> tuple[Array, Array]:
    """For each run, the best of a few rows drawn by the k-means++ rule, and the gaps it leaves."""
    runs = np.arange(len(gaps))
    odds = gaps * problem.weights
    if problem.method.takes_distances:  # no row may be a medoid twice, even if all gaps are 0
        odds += 1e-200 * (problem.weights > 0)
        odds[runs[:, None], taken] = 0
    trials = draw(odds, random.random_sample((len(gaps), TRIALS)))
    after = np.minimum(problem.distances(problem.centers_at(trials)), gaps[:, None])
    best = first_lowest(after @ problem.weights)
    return trials[runs, best], after[runs, best]
