"""Many starts at once, keeping only how each one ends."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.categories import encode_together
from centroid_lab.algorithms.checks import (
    check_categories,
    check_centers,
    check_medoids,
    check_stack,
    check_weights,
)
from centroid_lab.algorithms.methods import method_named
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.eager_swaps import swap_best, swap_eagerly
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, settle
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.work import Work


@dataclass(frozen=True, eq=False)
class Runs:
    """How each start ended. The first axis of every array is the run."""

    labels: Array  # (runs, n)
    costs: Array  # (runs,)
    steps: Array  # (runs,): how many Steps the run yields
    centers: Array | None = None  # (runs, K, columns)
    medoids: Array | None = None  # (runs, K)

    def __post_init__(self) -> None:
        freeze_arrays(self)


def many_runs(
    data: ArrayLike,
    starts: ArrayLike,
    method: str = "kmeans",
    weights: ArrayLike | None = None,
    quick: bool = False,
) -> Work[Runs]:
    """Run every start to its end, just as the method's own run would.

    `weights` is (n,), or (runs, n) to differ by run; a row of weight 0 still gets a label.
    With `quick`, a start need not reach the very same ending: PAM swaps eagerly, and k-means
    works to about seven digits.
    """
    problem, starts = _posed(data, starts, method, weights)
    if method == "pam":
        ends = yield from (swap_eagerly if quick else swap_best)(problem, Pool.of(starts))
    elif method == "kmeans" and quick:
        ends = yield from _on_lattice(problem, Pool.of(starts))
    else:
        ends = yield from settle(problem, Pool.of(starts))
    labels, costs, centers = ends.labels.astype(np.intp), ends.pool.costs, ends.pool.centers
    if problem.method.takes_distances:
        yield Runs(labels, costs, ends.steps, medoids=centers)
    else:
        yield Runs(labels, costs, ends.steps, centers=problem.decoded(centers))


def _posed(
    data: ArrayLike, starts: ArrayLike, method: str, weights: ArrayLike | None
) -> tuple[Problem, Array]:
    """The checked problem and starts."""
    chosen = method_named(method)
    data, stack, values = chosen.check(data), check_stack(starts), None
    if chosen.takes_distances:
        stack = np.array([check_medoids(start, len(data)) for start in stack])
    else:
        runs, k = stack.shape[:2]
        rows = stack.reshape(runs * k, -1)
        if method == "kmodes":
            data, rows, values = encode_together(data, check_categories(rows, like=data))
        else:
            rows = check_centers(rows, data)
        stack = np.ascontiguousarray(rows).reshape(runs, k, -1)
    return Problem(chosen, data, check_weights(weights, len(data), len(stack)), values), stack


def _on_lattice(problem: Problem, pool: Pool) -> Sliced[Ends]:
    lattice = Lattice.under(problem)
    ends = yield from settle(lattice, Pool.of(lattice.snapped(pool.centers)))
    if not lattice.resolves(ends.pool.costs).all():
        return (yield from settle(problem, pool))
    costs = ends.pool.costs * lattice.spacing**2
    return replace(ends, pool=Pool(lattice.unsnapped(ends.pool.centers), pool.ks, costs))
