"""The best clustering that can be found for one K, or for every K."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_k, too_few
from centroid_lab.algorithms.elbow_rule import find_elbow
from centroid_lab.algorithms.keep_apart import KeepApart
from centroid_lab.algorithms.problem import Problem, pose, random_state
from centroid_lab.algorithms.search.fits import fit_for, fits_up_to
from centroid_lab.algorithms.search.pool import Sliced
from centroid_lab.algorithms.step import Array, Step, freeze_arrays
from centroid_lab.algorithms.work import Work, finish, pausing

Pairs: TypeAlias = Sequence[tuple[int, int]] | Array


@dataclass(frozen=True, eq=False)
class Elbow:
    """The lowest cost found for each K."""

    ks: Array  # 1, 2, ...
    costs: Array
    best_k: int | None  # None: no clear elbow, or the sweep has not finished
    fits: tuple[Step, ...]  # fits[k - 1] has k clusters
    notes: tuple[str, ...] = ()  # for each K, which `keep_apart` pairs it leaves together, or ""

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
    apart, random = KeepApart(keep_apart, len(problem.data)), random_state(seed)
    k = check_k(k)
    distinct = problem.distinct(k + 1)
    if k > distinct:
        raise ValueError(too_few(k, distinct, "distinct point"))
    fit = yield from fit_for(_boosted(problem, apart), k, distinct, thorough, random)
    fit = yield from _enforced(fit, problem, apart)
    apart.require(fit.labels, k)
    yield fit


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
    apart, random = KeepApart(keep_apart, len(problem.data)), random_state(seed)
    max_k = problem.distinct(check_k(max_k, name="The largest K"))
    fits: list[Step] = []
    notes: list[str] = []
    for fit in fits_up_to(_boosted(problem, apart), max_k, thorough, random):
        if fit is None:
            yield None
            continue
        fits.append((yield from _enforced(fit, problem, apart)))
        k, costs = len(fits), np.array([fit.cost for fit in fits])
        notes.append(apart.message(fits[-1].labels, k) if apart else "")
        best_k = find_elbow(costs) if k == max_k else None
        yield Elbow(np.arange(1, k + 1), costs, best_k, tuple(fits), tuple(notes))


def _boosted(problem: Problem, apart: KeepApart) -> Problem:
    return replace(problem, data=apart.boosted(problem.data, problem.method))


def _enforced(fit: Step, problem: Problem, apart: KeepApart) -> Sliced[Step]:
    """The fit as the user sees it: pairs apart, and in their own distances and categories."""
    if apart:
        fit = yield from pausing(apart.enforce(fit, problem.data, problem.method, problem.weights))
    return problem.shown(fit)
