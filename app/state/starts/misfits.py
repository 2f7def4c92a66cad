"""Shapes whose true groups are not what k-means looks for."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from centroid_lab.algorithms import best_fit_search, make_dataset, means
from centroid_lab.algorithms.matching import changed, renumbering
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.best_cost import is_best
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.narration import narrate
from centroid_lab.app.state.placement import NO_CENTROIDS
from centroid_lab.app.state.point_sets import PointSet, point_set
from centroid_lab.app.state.run import MAX_STEP
from centroid_lab.app.state.starts.activity import Activity
from centroid_lab.app.wording import amount, amounts_apart

MISFITS = ("moons", "rings", "stretched", "uneven")


@dataclass(frozen=True, eq=False)
class Truth:
    """The groups that the points were made in, scored as k-means would score them."""

    data: PointSet
    labels: Array
    centers: Array
    cost: float


@lru_cache(maxsize=8)
def truth_of(shape: str, n: int, seed: int) -> Truth:
    made = make_dataset(shape, n, seed)
    points, labels = made.points, made.true_labels
    centers = means(points, labels, np.zeros((labels.max() + 1, 2)), np.ones(n))
    cost = float(((points - centers[labels]) ** 2).sum())
    return Truth(point_set(shape, n, seed), labels, centers, cost)


class Misfit(Activity):
    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.truth = truth_of(MISFITS[0], 10, 0)  # replaced before the tab is shown

    @property
    def is_from_truth(self) -> bool:
        return np.array_equal(self.start, self.truth.centers)

    def open(self) -> None:
        """Show the best that k-means can do, in the colours of the true groups."""
        self.start_from(NO_CENTROIDS)
        search = best_fit_search(self.data.points, len(self.truth.centers))
        self.runner.start("misfit", search, self._show_fit)

    def start_from(self, start: Array, step: int = 0) -> None:
        self.runner.cancel("misfit")
        super().start_from(start, step)

    def start_from_truth(self) -> None:
        self.start_from(self.truth.centers)

    def narrate(self) -> str:
        step = self.run.step
        if not self.run.k:
            return "Looking for the lowest error."
        if step is None and self.is_from_truth:
            return "Each centroid is on the mean of a true group. Press Step: does it stay there?"
        if step is None or not step.converged:
            return narrate(self.run)
        wrong = int(changed(step.labels, self.truth.labels).sum())
        if not wrong:
            return f"Converged on the true groups this time, at an error of {amount(step.cost)}."
        ours, true = amounts_apart(step.cost, self.truth.cost)
        told = f"Converged with {wrong:,} of {len(step.labels):,} points in the wrong group"
        if is_best(self.truth.cost, step.cost):
            return f"{told}, at an error of {ours}; the true groups have {true}."
        return f"{told}, yet its error, {ours}, is lower than the true groups’ {true}."

    def _show_fit(self, fit: Step) -> None:
        assert fit.centers is not None
        order = renumbering(fit.labels, self.truth.labels).argsort()
        super().start_from(fit.centers[order], MAX_STEP)
