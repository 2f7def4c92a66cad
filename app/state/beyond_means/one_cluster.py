"""One cluster, its three kinds of centre, an outlier to drag and a centre of the learner's own."""

import numpy as np

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.placement import positions_of, task_for
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.wording import amount, amounts_apart

BOX: Box = (0, 0, 30, 20)
# Made up. With the outlier their number is odd, so each axis has exactly one median.
CLUSTER = np.array([(3, 8), (4, 12), (5, 4), (6, 14), (7, 7), (10, 3), (11, 11), (12, 6)], float)
CENTRES = {"mean": "kmeans", "median": "kmedians", "medoid": "kmedoids"}
SCORES = {"squared": "kmeans", "absolute": "kmedians"}  # and the method that lowers each
FIRST_PLACES = np.array([(27.0, 16.0), (17.0, 5.0)])
OUTLIER, OWN = 0, 1


def centres_of(points: Array) -> dict[str, Array]:
    """Where one update of each method puts the centre of a single cluster."""
    labels, weights = np.zeros(len(points), np.intp), np.ones(len(points))
    centres = {}
    for name, key in CENTRES.items():
        method = METHODS[key]
        first = labels[:1] if method.takes_distances else points[:1]
        updated = method.update(task_for(points, key).data, labels, first, weights)
        centres[name] = positions_of(updated, points)[0]
    return centres


_UNDISTURBED = centres_of(CLUSTER)


class OneCluster:
    def __init__(self, places: Array = FIRST_PLACES) -> None:
        self.places = places.copy()  # of the OUTLIER and the learner's OWN centre
        self.last_moved: int | None = None
        self._find_centres()

    def move(self, which: int, position: Array) -> None:
        if which in (OUTLIER, OWN):
            self.places[which], self.last_moved = position.round(1), which
            self._find_centres()

    def error(self, position: Array, score: str) -> float:
        return float(METHODS[SCORES[score]].distances(self.points, position[None]).sum())

    def pull(self, centre: str) -> float:
        """How far a centre is from where it would be without the outlier."""
        return float(np.hypot(*(self.centres[centre] - _UNDISTURBED[centre])))

    def narrate(self, score: str) -> str:
        if self.last_moved is None:
            return "Drag the outlier and watch the three centres. Then drag your own centre."
        if self.last_moved == OUTLIER:
            mean, median, medoid = (amount(round(self.pull(name), 1)) for name in CENTRES)
            return (
                f"The outlier pulls the mean by {mean}, the median by {median} "
                f"and the medoid by {medoid}."
            )
        return self._narrate_contest(score)

    def _narrate_contest(self, score: str) -> str:
        places = self.places[OWN], self.centres["mean"], self.centres["median"]
        own, mean, median = (round(self.error(place, score), 6) for place in places)
        yours, means = amounts_apart(own, mean)
        told = f"Your {score} error is {yours}"
        if score == "squared" and own <= 1.002 * mean:
            return f"{told}; the mean’s is {means}. You can match it, but no place beats it."
        if score == "absolute" and own <= 1.007 * median:
            return f"{told}. You found the median: no place beats its {amount(median)}."
        if own < mean:
            return f"{told}: you beat the mean’s {means}! How low can you go?"
        return f"{told}; the mean’s is {means}. Can you beat it?"

    def _find_centres(self) -> None:
        self.points = np.vstack([CLUSTER, self.places[OUTLIER]])
        self.centres = centres_of(self.points)
