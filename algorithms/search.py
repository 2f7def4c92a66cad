"""The best clustering that can be found for one K, or for every K."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_k, too_few
from centroid_lab.algorithms.elbow_rule import find_elbow
from centroid_lab.algorithms.problem import Problem, pose, random_state
from centroid_lab.algorithms.starts import plus_plus
from centroid_lab.algorithms.step import Array, Step, freeze_arrays
from centroid_lab.algorithms.work import Work, finish

Pairs: TypeAlias = Sequence[tuple[int, int]] | Array


@dataclass(frozen=True, eq=False)
class Elbow:
    """The lowest cost found for each K."""

    ks: Array  # 1, 2, ...
    costs: Array
    best_k: int | None  # None: no clear elbow, or the sweep has not finished
    fits: tuple[Step, ...]  # fits[k - 1] has k clusters

    def __post_init__(self) -> None:
        freeze_arrays(self)


def best_fit(
    data: ArrayLike,
    k: int,
    method: str = "kmeans",
    seed: int = 0,
    thorough: bool = False,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
) -> Step:
    """The last step of the best run found."""
    return finish(best_fit_search(data, k, method, seed, thorough, weights, keep_apart))


def elbow(
    data: ArrayLike,
    max_k: int = 10,
    method: str = "kmeans",
    seed: int = 0,
    thorough: bool = False,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
) -> Elbow:
    """The best fit for each K from 1 to `max_k`, or to the number of distinct points."""
    return finish(elbow_sweep(data, max_k, method, seed, thorough, weights, keep_apart))


def best_fit_search(
    data: ArrayLike,
    k: int,
    method: str = "kmeans",
    seed: int = 0,
    thorough: bool = False,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
) -> Work[Step]:
    """`best_fit` in slices."""
    problem = pose(data, method, weights)
    distinct = _distinct(problem)
    if check_k(k) > distinct:
        raise ValueError(too_few(k, distinct, "distinct point"))
    yield _fit(problem, k, seed, thorough)


def elbow_sweep(
    data: ArrayLike,
    max_k: int = 10,
    method: str = "kmeans",
    seed: int = 0,
    thorough: bool = False,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
) -> Work[Elbow]:
    """`elbow` in slices: the curve so far, one K longer each time."""
    problem = pose(data, method, weights)
    max_k = min(check_k(max_k), _distinct(problem))
    fits: list[Step] = []
    for k in range(1, max_k + 1):
        fits.append(_fit(problem, k, seed, thorough))
        costs = np.array([fit.cost for fit in fits])
        yield Elbow(
            np.arange(1, k + 1), costs, find_elbow(costs) if k == max_k else None, tuple(fits)
        )


def elbow_costs(
    datasets: Sequence[ArrayLike], max_k: int = 10, method: str = "kmeans", seed: int = 0
) -> Work[Array]:
    """(data sets, max_k) costs: the elbows of several data sets, without their fits."""
    costs = np.zeros((len(datasets), max_k))
    for row, data in zip(costs, datasets, strict=True):
        found = elbow(data, max_k, method, seed).costs
        row[: len(found)] = found
        yield None
    yield costs


def _distinct(problem: Problem) -> int:
    return len(np.unique(problem.data[problem.weights > 0], axis=0))


def _fit(problem: Problem, k: int, seed: int, thorough: bool) -> Step:
    starts = plus_plus(problem, k, 100 if thorough else 8, random_state(seed))
    ends = [list(problem.method.run(problem.data, start, problem.weights))[-1] for start in starts]
    return problem.shown(min(ends, key=lambda end: end.cost))
