"""Rules for choosing where a run starts."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_choice, check_k
from centroid_lab.algorithms.pam_build import build
from centroid_lab.algorithms.problem import Problem, pose, random_state
from centroid_lab.algorithms.step import Array

START_RULES = {
    "random": "Random points",
    "partition": "Random partition",
    "farthest": "Farthest first",
    "plusplus": "k-means++",
}
MEDOID_START_RULES = {**START_RULES, "build": "Greedy BUILD"}


def choose_start(
    data: ArrayLike,
    k: int,
    rule: str,
    seed: int,
    method: str = "kmeans",
    weights: ArrayLike | None = None,
) -> Array:
    """What the method's run takes as its start: K rows, or K row numbers for medoids."""
    start: Array = choose_starts(data, k, rule, seed, 1, method, weights)[0]
    return start


def choose_starts(
    data: ArrayLike,
    k: int,
    rule: str,
    seed: int,
    count: int,
    method: str = "kmeans",
    weights: ArrayLike | None = None,
) -> Array:
    """`count` starts, stacked, as `many_runs` takes them."""
    problem = pose(data, method, weights)
    k = check_k(k, int(np.count_nonzero(problem.weights)))
    count = check_k(count, name="The number of starts")
    rules = MEDOID_START_RULES if problem.method.takes_distances else START_RULES
    if check_choice(rule, rules, "start rule") == "build":
        return np.tile(build(problem.data, k, problem.weights), (count, 1))
    return problem.decoded(_RULES[rule](problem, k, count, random_state(seed)))


def random_points(problem: Problem, k: int, count: int, random: RandomState) -> Array:
    """K of the points, each as likely as any other, and none on top of another."""
    return _one_by_one(problem, k, count, random, lambda gaps: gaps > 0)


def plus_plus(problem: Problem, k: int, count: int, random: RandomState) -> Array:
    """k-means++: a point's chance of being next is its share of the cost so far."""
    return _one_by_one(problem, k, count, random, lambda gaps: gaps)


def farthest_first(problem: Problem, k: int, count: int, random: RandomState) -> Array:
    """A random point, then always the point that is farthest from those chosen."""
    return _one_by_one(problem, k, count, random, lambda gaps: gaps == gaps.max(1, keepdims=True))


def random_partition(problem: Problem, k: int, count: int, random: RandomState) -> Array:
    """Deal the points into K random groups and take their centres, all near the middle."""
    present = np.flatnonzero(problem.weights)
    dealt = present[random.random_sample((count, len(present))).argsort(axis=1)]
    labels = np.zeros((count, len(problem.data)), np.intp)
    np.put_along_axis(labels, dealt, np.arange(len(present)) % k, axis=1)
    first_dealt = problem.centers_at(dealt[:, :k])
    return problem.method.update(problem.data, labels, first_dealt, problem.weights)


def draw(odds: Array, luck: Array) -> Array:
    """Positions drawn in proportion to (..., n) odds. `luck` is (..., draws), from 0 to 1."""
    passed = odds.cumsum(axis=-1)
    targets = luck * passed[..., -1:]
    if odds.ndim == 1:
        drawn: Array = np.minimum(passed.searchsorted(targets, side="right"), passed.argmax())
    else:
        drawn = (passed[..., None, :] > targets[..., None]).argmax(axis=-1)
    return drawn


def _one_by_one(
    problem: Problem, k: int, count: int, random: RandomState, appeal: Callable[[Array], Array]
) -> Array:
    """Draw K rows in turn. `appeal` turns distances from the rows so far into odds."""
    luck = random.random_sample((count, k))
    rows = np.empty((count, k), np.intp)
    unused = np.broadcast_to(problem.weights, (count, len(problem.data))).copy()
    odds, gaps = unused, np.where(unused > 0, np.inf, 0)
    for turn in range(k):
        rows[:, turn] = draw(odds, luck[:, turn, None])[:, 0]
        unused[np.arange(count), rows[:, turn]] = 0
        gaps = np.minimum(gaps, problem.distances(problem.centers_at(rows[:, turn])))
        odds = unused * appeal(gaps)
        spent = ~odds.any(axis=1)  # every point left lies on a chosen one
        odds[spent] = unused[spent]
    return problem.centers_at(rows)


_RULES = {
    "random": random_points,
    "partition": random_partition,
    "farthest": farthest_first,
    "plusplus": plus_plus,
}
