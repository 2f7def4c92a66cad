"""How each kind of method is searched: explore a summary, then polish the best on all the data."""

from dataclasses import dataclass, replace
from functools import partial

from numpy.random import RandomState

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.problem import Problem
from centroid_lab.algorithms.search.borders import FEW, LEAP, settle_borders
from centroid_lab.algorithms.search.eager_swaps import (
    shortlist,
    suits_sparse_swaps,
    swap_eagerly,
    swap_nearby,
)
from centroid_lab.algorithms.search.explore import Effort, Improve, explore
from centroid_lab.algorithms.search.lattice import Lattice
from centroid_lab.algorithms.search.moves import dealt_starts, fresh_starts
from centroid_lab.algorithms.search.pool import Pool, Sliced
from centroid_lab.algorithms.search.settle import Ends, settle
from centroid_lab.algorithms.search.summary import Summary, summarise
from centroid_lab.algorithms.search.transfers import transfer
from centroid_lab.algorithms.step import Array

QUICK = Effort(starts=4, tries=2, rounds=2, cells=160, finalists=4)
AMPLE = Effort(starts=8, tries=2, rounds=3, cells=240, finalists=6)
JOININGS = Effort(starts=24, tries=0, rounds=0, cells=32, finalists=1)
SWAPS = Effort(starts=8, tries=1, rounds=2, cells=260, finalists=8)
SHORTLISTED = Effort(starts=3, tries=1, rounds=2, cells=144, finalists=3)  # cells: items listed
SPARSE = Effort(starts=2, tries=1, rounds=1, cells=0, finalists=1)  # needs no summary
THOROUGH = Effort(starts=40, tries=4, rounds=12, cells=1000, finalists=10, parents=4, retries=3)
MANY_COLUMNS, FEW_CLUSTERS = 16, 5
PATIENCE = 6  # see `settle`
ROUGH = 0.005  # on a summary, a run stops once it expects to gain less than this share


@dataclass(frozen=True, eq=False)
class Search:
    """One search, for a few neighbouring Ks."""

    ks: Array  # the Ks to explore, in a row
    wanted: Array  # those of them to finish; the others only lend their endings
    thorough: bool
    random: RandomState

    def run(self, problem: Problem) -> Sliced[Pool]:
        """The best ending found for each wanted K."""
        if problem.method is METHODS["kmeans"]:
            return self._means(problem)
        if not problem.method.takes_distances:
            return self._centers(problem)
        # An ending of swaps is also one of alternating k-medoids, and usually a better one.
        if problem.method is METHODS["pam"] or self.thorough:
            return self._swaps(problem)
        return self._alternating_medoids(problem)

    def _means(self, problem: Problem) -> Sliced[Pool]:
        """On the lattice, unless the clusters turn out too small for it."""
        lattice = Lattice.under(problem)
        middle = yield from self._middle(lattice)
        effort = self._effort(QUICK if len(problem.data) <= 2000 else AMPLE)
        if self.thorough and len(problem.data) <= 500:  # few points have the most shallow traps
            effort = replace(effort, starts=5 * effort.starts, parents=3 * effort.parents)
        pool = yield from self._race(middle.problem, effort, LEAP)
        is_wide = problem.data.shape[1] >= MANY_COLUMNS
        if is_wide and self.wanted[0] <= FEW_CLUSTERS:
            pool += yield from self._joinings(middle.problem)
        if middle.problem is not lattice:
            pool = pool.best(effort.finalists // 2, middle.blur / 4)
            pool = (yield from settle_borders(lattice, pool, rounds=1)).best()
            pool = yield from settle_borders(lattice, pool)
        elif is_wide:
            pool = yield from transfer(lattice, pool.best())
        pool = pool.best()
        if not lattice.resolves(pool.costs).all():
            return (yield from self._centers(problem))
        return replace(pool, centers=lattice.unsnapped(pool.centers))

    def _joinings(self, problem: Problem) -> Sliced[Pool]:
        """Many ways to join the data's clusters into fewer, tried on a tiny summary.

        With many columns, almost every way is an ending, and k-means++ favours lopsided ones.
        """
        ks = self.wanted[self.wanted <= FEW_CLUSTERS]
        tiny = (yield from summarise(problem, JOININGS.cells, ks[-1], self.random)).problem
        starts = dealt_starts(tiny, ks, self.ks[-1], JOININGS.starts, self.random)
        pool = (yield from settle(tiny, starts, PATIENCE)).pool.best(JOININGS.finalists)
        return (yield from settle(problem, pool, PATIENCE, LEAP)).pool

    def _centers(self, problem: Problem) -> Sliced[Pool]:
        """Any method whose centres are rows, with its own two halves."""
        leap = 0 if problem.method is METHODS["kmodes"] else LEAP  # categories cannot overshoot
        middle = (yield from self._middle(problem)).problem if leap else problem
        pool = (yield from self._race(middle, self._effort(AMPLE), leap)).best()
        if middle is not problem:
            pool = (yield from settle(problem, pool, PATIENCE, leap)).pool
        return pool

    def _alternating_medoids(self, problem: Problem) -> Sliced[Pool]:
        race = partial(settle, patience=PATIENCE)
        summary, pool = yield from self._finalists(problem, race, AMPLE)
        pool = self._only_wanted(pool)
        if summary.problem is not problem:  # an update reads the whole matrix, so get close first
            pool = (yield from swap_nearby(problem, pool.best(3))).pool
        return pool.best()

    def _swaps(self, problem: Problem) -> Sliced[Pool]:
        """Eager swaps on a summary, then among likely medoids, and last with every item."""
        if suits_sparse_swaps(len(problem.data), self.ks[0]) and not self.thorough:
            starts = yield from fresh_starts(problem, self.ks, SPARSE.starts, self.random)
            pool = yield from explore(problem, starts, swap_eagerly, SPARSE, self.random)
            return self._only_wanted(pool).best()
        summary, pool = yield from self._finalists(problem, swap_eagerly, self._effort(SWAPS))
        if summary.problem is problem:
            return self._only_wanted(pool).best()
        effort = self._effort(SHORTLISTED)
        pool = (yield from swap_nearby(problem, pool)).pool.best(effort.finalists)
        likely = yield from shortlist(problem, pool.best(), self._scaled(effort.cells))

        def improve(problem: Problem, starts: Pool) -> Sliced[Ends]:
            ends = yield from swap_eagerly(problem, starts, likely)
            return (yield from swap_nearby(problem, ends.pool.best(effort.finalists)))

        pool += yield from fresh_starts(problem, self.ks, effort.starts, self.random)
        pool = yield from explore(problem, pool, improve, effort, self.random)
        return (yield from swap_eagerly(problem, self._only_wanted(pool).best())).pool

    def _race(self, problem: Problem, effort: Effort, leap: float) -> Sliced[Pool]:
        race = partial(settle, patience=PATIENCE, leap=leap)
        _, pool = yield from self._finalists(problem, partial(race, close_enough=ROUGH), effort)
        return (yield from race(problem, self._only_wanted(pool), patience=2 * PATIENCE)).pool

    def _middle(self, problem: Problem) -> Sliced[Summary]:
        """A large summary of data so long that even the finalists are costly to race."""
        if len(problem.data) <= FEW:
            return Summary(problem)
        k = self.ks[-1]
        return (yield from summarise(problem, max(1000, 30 * k), k, self.random))

    def _finalists(
        self, problem: Problem, improve: Improve, effort: Effort
    ) -> Sliced[tuple[Summary, Pool]]:
        """The best few endings on a summary, as starts for the problem itself."""
        size = self._scaled(effort.cells)
        summary = yield from summarise(problem, size, self.ks[-1], self.random)
        starts = yield from fresh_starts(summary.problem, self.ks, effort.starts, self.random)
        pool = yield from explore(summary.problem, starts, improve, effort, self.random)
        pool = pool.best(effort.finalists, summary.blur)
        return summary, replace(pool, centers=summary.in_full(pool.centers))

    def _scaled(self, cells: int) -> int:
        """More clusters need more cells, though not in proportion."""
        return int(cells * max(1, (self.ks[-1] + 10) / 20))

    def _effort(self, usual: Effort) -> Effort:
        return THOROUGH if self.thorough else usual

    def _only_wanted(self, pool: Pool) -> Pool:
        return pool[(pool.ks >= self.wanted[0]) & (pool.ks <= self.wanted[-1])]
