"""k-means, k-medians and k-medoids on the same points, from the same start."""

from functools import lru_cache

import numpy as np

from centroid_lab.algorithms import METHODS, choose_start
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.beyond_means.lockstep import Lockstep
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import next_point, positions_of, start_at, task_for
from centroid_lab.app.state.point_sets import PointSet, point_set
from centroid_lab.app.state.run import Run
from centroid_lab.app.wording import listing

K = 3
POINTS = 120
COMPARED = {"k-means": "kmeans", "k-medians": "kmedians", "k-medoids": "kmedoids"}
DATA_SETS = {"whole": "Whole numbers", "blobs": "Blobs"}


@lru_cache(maxsize=8)
def whole_numbers(seed: int) -> PointSet:
    """Counts, say: most equal their cluster's usual value, and the rest trail off to one side."""
    random = np.random.RandomState(seed)
    labels = np.arange(POINTS) % K
    usual = np.array([(2, 6), (14, 14), (21, 2)]) + random.randint(-1, 2, (K, 2))
    heading = np.array([(1, 1), (1, -1), (-1, 1)])
    sizes = [0, -1, 1, 2, 3, 4, 5, 6]
    offsets = random.choice(sizes, (POINTS, 2), p=np.array([50, 8, 13, 9, 7, 5, 4, 4]) / 100)
    points = (usual[labels] + heading[labels] * offsets).astype(float)
    return PointSet(points, (-2, -1, 25, 17), "Made-up whole numbers.", K)


class SideBySide:
    def __init__(self, runner: Runner) -> None:
        self.lockstep = Lockstep(runner, "side by side")
        self.data = whole_numbers(0)
        self.start = self.data.points[:K]

    def use(self, name: str, seed: int) -> None:
        self.data = whole_numbers(seed) if name == "whole" else point_set(name, POINTS, seed, K)

    def draw_start(self, seed: int) -> None:
        self.start_from(choose_start(self.data.points, K, "plusplus", seed))

    def start_from(self, positions: Array, step: int = 0) -> None:
        """Medoids must start on points, so all three methods do."""
        points = self.data.points
        self.start = points[start_at(positions, points, "kmedoids")]
        entries = {
            name: (task_for(points, method), start_at(self.start, points, method))
            for name, method in COMPARED.items()
        }
        self.lockstep.begin(entries, step)

    def move(self, index: int, position: Array) -> None:
        if 0 <= index < K:
            positions = self.start.copy()
            positions[index] = position
            self.start_from(positions)

    def nudge(self, index: int, heading: Array) -> None:
        if 0 <= index < K:
            taken = start_at(self.start, self.data.points, "kmedoids")
            hop = next_point(self.data.points, self.start[index], heading.round(9), taken)
            if hop is not None:
                self.move(index, hop)

    def axis_gaps(self, run: Run) -> Array:
        """Each point's distance from its centre, along x and along y. Empty before any step."""
        if run.step is None:
            return np.empty(0)
        centers = positions_of(run.centers, self.data.points)
        # Rounded, so that a mean that is off by the last binary digit still counts as exact.
        gaps: Array = np.abs(self.data.points - centers[run.step.labels]).ravel().round(9)
        return gaps

    def narrate(self) -> str:
        lockstep = self.lockstep
        step, cursor = lockstep.leader.step, lockstep.leader.cursor
        if step is None:
            return (
                "All three start from the same three points. Press Step to advance them together."
            )
        if cursor == 1:
            return "Each point joined its nearest centre; k-medians measures along the axes."
        if step.converged:
            zeros = {name: (self.axis_gaps(run) == 0).sum() for name, run in lockstep.runs.items()}
            counts = listing([f"{name} {number}" for name, number in zeros.items()])
            return f"Converged! Of the {2 * POINTS} gaps along an axis, exactly zero: {counts}."
        if step.phase == "assign":
            return lockstep.narrate_switches("point", "points")
        moves = [
            f"the {METHODS[COMPARED[name]].center_name} in {name}"
            for name in lockstep.still_running
        ]
        return f"Each centre moved to the middle of its cluster: {listing(moves)}."
