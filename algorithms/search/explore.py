"""Finds good endings for several neighbouring Ks together, each lending its best to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.moves import varied
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends

Improve: TypeAlias = Callable[[Problem, Pool], Sliced[Ends]]


@dataclass(frozen=True)
class Effort:
    starts: int  # fresh starts for each K
    tries: int  # of each way to vary an ending
    rounds: int  # the most rounds of variation; a large K with few neighbours gets more
    cells: int  # the size of the summary, for up to 10 clusters
    finalists: int  # how many of each K's best endings go on to the full data
    parents: int = 1  # how many of each K's best endings are varied
    retries: int = 0  # rounds in which a K is varied again though it gained nothing


def explore(
    problem: Problem, starts: Pool, improve: Improve, effort: Effort, random: RandomState
) -> Sliced[Pool]:
    """Run the starts, then vary the best endings for as long as that pays."""
    pool = (yield from improve(problem, starts)).pool
    ks = np.arange(starts.ks.min(), starts.ks.max() + 1)
    before, idle = np.full(len(ks), np.inf), np.zeros(len(ks), int)
    for _ in range(effort.rounds * max(1, ks[-1] // (3 * len(ks)))):
        lowest = np.full(len(ks), np.inf)
        np.minimum.at(lowest, pool.ks - ks[0], pool.costs)
        idle = np.where(lowest < before * (1 - 0.01 / ks[-1]), 0, idle + 1)
        parents = pool.best(effort.parents)
        parents, before = parents[idle[parents.ks - ks[0]] <= effort.retries], lowest
        if not len(parents):
            break
        starts = yield from varied(problem, parents, ks, effort.tries, random)
        pool += (yield from improve(problem, starts)).pool
    return pool
