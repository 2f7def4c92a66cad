"""The assign/update loop for a whole pool at once, dropping each run as it ends."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.blocks import CELLS, blocks
from centroid_lab.algorithms.loop import nearest, with_medoids_home
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.lattice import Lattice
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
    problem: Problem,
    pool: Pool,
    patience: float | None = None,
    leap: float = 0,
    close_enough: float = 0,
) -> Sliced[Ends]:
    """Assign and update until no point switches.

    With `patience` it is a race: a run gives up when even that many more gains like its last
    would not beat the best run with its K, by the share `close_enough`. With `leap`, a centre
    overshoots by that share of its move, which takes fewer steps and jumps shallow traps.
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
                moving &= (costs[runs] - cost) * patience > cost - lowest[k] * (1 - close_enough)
            labels[runs], costs[runs], leapt[runs] = assigned, cost, switched & (leap > 0)
            runs, now = runs[moving], now[moving]
            going_on.append(runs)
            if len(runs):
                weights = problem.weights_of(runs)
                moved = yield from update_all(problem, assigned[moving], now, weights)
                if leap:
                    moved += problem.rounded((moved - now) * (leap * leapt[runs, None, None]))
                centers[runs, :slots] = moved
        running, step = np.concatenate(going_on[::-1]), step + 2
    return ends


def assign_all(problem: Problem, centers: Array, ks: Array) -> Sliced[tuple[Array, Array]]:
    """(runs, n) labels and distances, taking a long table a stretch of points at a time."""
    n, columns = problem.data.shape
    cells_each = len(centers) * min(centers.shape[1], 128) * max(1, columns // 64)
    if problem.method.takes_distances or cells_each * n <= 2 * CELLS:
        yield None
        table = table_of(problem, centers, ks)
        labels, gaps = nearest(table)
        return with_medoids_home(labels, table, centers), gaps
    found = []
    for part in blocks(n, cells_each, 2 * CELLS):
        found.append(nearest(table_of(problem, centers, ks, part)))
        yield None
    return np.hstack([labels for labels, _ in found]), np.hstack([gaps for _, gaps in found])


def update_all(problem: Problem, labels: Array, centers: Array, weights: Array) -> Sliced[Array]:
    """The method's update, taking a big table a few columns at a time."""
    if (
        problem.method.takes_distances
        or isinstance(problem, Lattice)
        or problem.data.size < 4 * CELLS
    ):
        return problem.update(labels, centers, weights)
    moved = centers.copy()
    for part in blocks(problem.data.shape[1], labels.size, 8 * CELLS):
        columns = problem.data[:, part]
        moved[..., part] = problem.method.update(columns, labels, centers[..., part], weights)
        yield None
    return moved


def table_of(problem: Problem, centers: Array, ks: Array, part: slice = slice(None)) -> Array:
    """(runs, slots, n) distances, with the slots that a run does not use out of reach."""
    # Stored slot by slot, so that comparing slots runs along one long stretch of memory.
    table = problem.distances(np.ascontiguousarray(centers.swapaxes(0, 1)), part)
    table[np.arange(len(table))[:, None] >= ks] = np.inf
    return table.swapaxes(0, 1)
