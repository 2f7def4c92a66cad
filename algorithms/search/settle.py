"""The assign/update loop for a whole pool at once, dropping each run as it ends."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.blocks import CELLS, blocks
from centroid_lab.algorithms.loop import nearest
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.pool import Pool, Sliced, batches
from centroid_lab.algorithms.step import Array


@dataclass(frozen=True, eq=False)
class Ends:
    pool: Pool
    labels: Array  # (runs, n)
    steps: Array  # (runs,)

    @classmethod
    def awaiting(cls, pool: Pool, n: int) -> "Ends":
        """Room for the pool's endings, with no point in any cluster yet."""
        slots = pool.centers.shape[1]
        labels = np.full((len(pool), n), slots, np.min_scalar_type(slots))
        return cls(Pool.of(pool.centers.copy(), pool.ks), labels, np.ones(len(pool), np.intp))


def settle(
    problem: Problem, pool: Pool, patience: float | None = None, leap: float = 0
) -> Sliced[Ends]:
    """Assign and update until no point switches.

    With `patience` it is a race: a run gives up when even that many more gains like its last
    would leave it behind the best run with its K. With `leap`, a centre overshoots by that share
    of its move. Below 1 the cost still falls, in fewer steps, and shallow traps are jumped.
    """
    ends = Ends.awaiting(pool, len(problem.data))
    ks, centers, costs, labels = pool.ks, ends.pool.centers, ends.pool.costs, ends.labels
    lowest, leapt = np.full(centers.shape[1] + 1, np.inf), np.zeros(len(pool), bool)
    running, step = np.arange(len(pool)), 1
    while len(running):
        ends.steps[running] = step
        going_on = []
        for runs, slots in batches(running, ks, len(problem.data)):
            now, k = centers[runs, :slots], ks[runs]
            assigned, gaps = yield from assign_all(problem, now, k)
            cost = (gaps * problem.weights_of(runs)).sum(axis=1)
            switched = (assigned != labels[runs]).any(axis=1)
            moving = switched | leapt[runs]  # after a leap, the centres must come back to rest
            if patience:
                np.minimum.at(lowest, k, cost)
                moving &= (costs[runs] - cost) * patience > cost - lowest[k]
            labels[runs], costs[runs], leapt[runs] = assigned, cost, switched & (leap > 0)
            runs, now = runs[moving], now[moving]
            going_on.append(runs)
            if len(runs):
                moved = problem.update(assigned[moving], now, problem.weights_of(runs))
                if leap:
                    moved += problem.rounded((moved - now) * (leap * leapt[runs, None, None]))
                centers[runs, :slots] = moved
        running, step = np.concatenate(going_on[::-1]), step + 2
    return ends


def assign_all(problem: Problem, centers: Array, ks: Array) -> Sliced[tuple[Array, Array]]:
    """(runs, n) labels and distances, taking a long table a stretch of points at a time."""
    n = len(problem.data)
    if problem.method.takes_distances or centers.shape[1] * n <= 2 * CELLS:
        yield None
        return nearest(table_of(problem, centers, ks), centers)
    found = []
    for part in blocks(n, len(centers) * min(centers.shape[1], 128)):
        found.append(nearest(table_of(problem, centers, ks, part), centers))
        yield None
    labels, gaps = zip(*found, strict=True)
    return np.hstack(labels), np.hstack(gaps)


def table_of(problem: Problem, centers: Array, ks: Array, part: slice = slice(None)) -> Array:
    """(runs, slots, n) distances, with the slots that a run does not use out of reach."""
    # Stored slot by slot, so that comparing slots runs along one long stretch of memory.
    table = problem.distances(np.ascontiguousarray(centers.swapaxes(0, 1)), part)
    table[np.arange(len(table))[:, None] >= ks] = np.inf
    return table.swapaxes(0, 1)
