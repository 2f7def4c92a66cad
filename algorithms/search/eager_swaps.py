"""PAM's swaps made eagerly, as in FasterPAM: take the first that helps, not the best of all."""

import numpy as np

from centroid_lab.algorithms.blocks import CELLS, blocks
from centroid_lab.algorithms.k_medoids import ROUNDING, first_lowest
from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.pam_swap import Options, options_of, swap_costs
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, table_of
from centroid_lab.algorithms.step import Array

HAND = 24  # candidates priced at a time


def swap_eagerly(problem: Problem, pool: Pool, candidates: Array | None = None) -> Sliced[Ends]:
    """Go round and round the candidates (by default, every item) until no swap helps any run."""
    n = len(problem.data)
    if candidates is None:
        candidates = np.flatnonzero(problem.weights.reshape(-1, n).any(axis=0))
    count = -(-len(candidates) // HAND)
    hands = [candidates[first::count] for first in range(count)]  # dealt, as rows may be sorted
    ends = Ends.awaiting(pool, n)
    for batch in blocks(len(pool), HAND * n, 2 * CELLS):
        yield from _swap_batch(problem, ends, np.arange(len(pool))[batch], hands)
    return ends


def _swap_batch(problem: Problem, ends: Ends, runs: Array, hands: list[Array]) -> Sliced[None]:
    """Bring these runs of `ends` to their end, in place."""
    pool = ends.pool
    slots = int(pool.ks[runs].max())

    def take_stock(runs: Array) -> Options:
        medoids, weights = pool.centers[runs, :slots], problem.weights_of(runs)
        table = table_of(problem, medoids, pool.ks[runs])
        labels, gaps = nearest(table, medoids)
        ends.labels[runs], pool.costs[runs] = labels, (gaps * weights).sum(axis=1)
        return options_of(table, labels, weights)

    options, turn = take_stock(runs), 0
    done_at = np.full(len(runs), len(hands))  # the turn by which a run has seen every hand
    barred = np.where(np.arange(slots) < pool.ks[runs, None, None], 0, np.inf)
    while len(runs):
        hand, turn = hands[turn % len(hands)], turn + 1
        costs = swap_costs(problem.data[hand], options) + barred
        if problem.weights.ndim > 1:
            costs[problem.weights[np.ix_(runs, hand)] == 0] = np.inf
        costs = costs.reshape(len(runs), -1)
        helped = np.flatnonzero(costs.min(axis=1) < pool.costs[runs] * (1 - ROUNDING))
        if len(helped):
            incoming, cluster = np.divmod(first_lowest(costs[helped]), slots)
            pool.centers[runs[helped], cluster] = hand[incoming]
            ends.steps[runs[helped]] += 1
            done_at[helped] = turn + len(hands)
            for old, new in zip(options, take_stock(runs[helped]), strict=True):
                old[helped] = new
        if not (going_on := done_at > turn).all():
            runs, done_at, barred = runs[going_on], done_at[going_on], barred[going_on]
            options = Options(*(part[going_on] for part in options))
        yield None
