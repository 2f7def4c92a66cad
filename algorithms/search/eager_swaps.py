"""PAM's swaps made eagerly, as in FasterPAM: take the first that helps, not the best of all."""

import numpy as np

from centroid_lab.algorithms.blocks import CELLS, blocks
from centroid_lab.algorithms.k_medoids import ROUNDING, first_lowest
from centroid_lab.algorithms.loop import nearest, with_medoids_home
from centroid_lab.algorithms.pam_swap import Options, options_of, swap_costs
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, table_of
from centroid_lab.algorithms.search.sparse_swaps import SparseRun
from centroid_lab.algorithms.step import Array

HAND = 24  # candidates priced at a time
NEAR = 12  # how many neighbours of a medoid count as near


def suits_sparse_swaps(n: int, k: int) -> bool:
    """Whether a run is quicker alone, on sparse sums, than in a batch of matrix products."""
    return k >= 10 and n * k >= 5_000


def swap_eagerly(problem: Problem, pool: Pool, candidates: Array | None = None) -> Sliced[Ends]:
    """Go round and round the candidates (by default, every item) until no swap helps any run."""
    n = len(problem.data)
    candidates = _present(problem) if candidates is None else candidates
    ends = Ends.awaiting(pool, n)
    if suits_sparse_swaps(n, pool.ks.min()):
        hands = _dealt(candidates, max(HAND, CELLS // n))
        for run, k in enumerate(pool.ks):
            alone = SparseRun(problem.data, pool.centers[run, :k], problem.weights_of(run))
            yield from alone.go_round(hands)
            ends.pool.centers[run, :k], ends.pool.costs[run] = alone.medoids, alone.cost
            ends.labels[run], ends.steps[run] = alone.labels, 1 + alone.swaps
        return ends
    for batch in blocks(len(pool), HAND * n, 2 * CELLS):
        yield from _swap_batch(problem, ends, np.arange(len(pool))[batch], _dealt(candidates))
    return ends


def swap_best(problem: Problem, pool: Pool) -> Sliced[Ends]:
    """With every item in one hand, the first swap that helps is the best: plain PAM, in batches."""
    n = len(problem.data)
    ends = Ends.awaiting(pool, n)
    for batch in blocks(len(pool), n * n, 8 * CELLS):
        yield from _swap_batch(problem, ends, np.arange(len(pool))[batch], [_present(problem)])
    return ends


def swap_nearby(problem: Problem, pool: Pool) -> Sliced[Ends]:
    """Swap medoids only for their near neighbours, which is quick and finds most of the gain."""
    ends = Ends.awaiting(pool, len(problem.data))
    absent = np.where(problem.weights > 0, 0, np.inf)
    for run, k in enumerate(pool.ks):
        tried = np.zeros(len(problem.data), bool)
        medoids = ends.pool.centers[run, :k]
        while True:
            reach = problem.data[medoids] + absent
            near = (reach <= np.partition(reach, NEAR, axis=1)[:, NEAR, None]).any(axis=0)
            if not (new := np.flatnonzero(near & ~tried & (absent == 0))).size:
                break
            tried |= near
            yield from _swap_batch(problem, ends, np.array([run]), _dealt(new))
    return ends


def shortlist(problem: Problem, pool: Pool, size: int) -> Sliced[Array]:
    """About `size` likely medoids: those that would best stand in for one of the pool's."""
    n = len(problem.data)
    ranks = np.full(n, n)  # the highest that each item comes in any medoid's queue
    for slots, k in zip(pool.centers, pool.ks, strict=True):
        table = problem.distances(slots[:k])
        options = options_of(table, nearest(table)[0], problem.weights)
        costs = np.empty((n, k))
        for rows in blocks(n, n):
            costs[rows] = swap_costs(problem.data[rows], options)
            yield None
        # In single precision, the order does not hang on the last digits of a matrix product.
        costs = (costs / (costs.max() or 1)).astype(np.float32)
        costs[problem.weights == 0] = np.inf
        queues = costs.argsort(axis=0, kind="stable")[:size]
        np.minimum.at(ranks, queues, np.arange(len(queues))[:, None])
    likely = ranks.argsort(kind="stable")[:size]
    return likely[problem.weights[likely] > 0]


def _present(problem: Problem) -> Array:
    """The items that have weight in some run."""
    return np.flatnonzero(problem.weights.reshape(-1, len(problem.data)).any(axis=0))


def _dealt(candidates: Array, size: int = HAND) -> list[Array]:
    """Hands dealt like cards, so that each is varied even if the rows are sorted."""
    count = -(-len(candidates) // size)
    return [candidates[first::count] for first in range(count)]


def _swap_batch(problem: Problem, ends: Ends, runs: Array, hands: list[Array]) -> Sliced[None]:
    """Bring these runs of `ends` to their end, in place."""
    pool = ends.pool
    slots = int(pool.ks[runs].max())

    def take_stock(runs: Array) -> Options:
        medoids, weights = pool.centers[runs, :slots], problem.weights_of(runs)
        table = table_of(problem, medoids, pool.ks[runs])
        labels, gaps = nearest(table)
        ends.labels[runs] = with_medoids_home(labels, table, medoids)
        pool.costs[runs] = (gaps * weights).sum(axis=1)
        return options_of(table, labels, weights)

    options, turn = take_stock(runs), 0
    done_at = np.full(len(runs), len(hands))  # the turn by which a run has seen every hand
    barred = np.where(np.arange(slots) < pool.ks[runs, None, None], 0, np.inf)
    while len(runs):
        hand, turn = hands[turn % len(hands)], turn + 1
        costs: Array = np.empty((len(runs), len(hand), slots))
        for some in blocks(len(hand), len(runs) * len(problem.data), 2 * CELLS):
            costs[:, some] = swap_costs(problem.data[hand[some]], options) + barred
            yield None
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
