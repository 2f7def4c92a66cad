"""The data that the checks are run on: as the method takes it, and as the plot shows it."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from centroid_lab.algorithms import METHODS, distance_matrix, mds, means
from centroid_lab.algorithms.choosing_k.sampling import sample_rows
from centroid_lab.algorithms.choosing_k.survey import SAMPLE_ABOVE
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.point_sets import PointSet, box_around, point_set

ANSWERS = "answers"  # the one data set of categories, which has no coordinates
MOST_PAIRED = 1_000  # items, wherever the distance between every pair is needed
QUESTIONS = 12


@dataclass(frozen=True)
class Setting:
    """All that the checks depend on."""

    data: str = "blobs"
    n: int = 300
    seed: int = 0
    clusters: int = 0  # 0 lets the seed choose
    spread: float = 1.0
    method: str = "kmeans"
    max_k: int = 10


@dataclass(frozen=True, eq=False)
class Subject:
    whole: PointSet  # a place for every item
    method: str
    seed: int
    answers: Array | None = None  # (n, QUESTIONS), where the places are only a map of these
    remark: str = ""

    @property
    def rows(self) -> Array:
        """The items on the plot: those that the survey gives a silhouette width."""
        return sample_rows(np.ones(len(self.whole.points)), SAMPLE_ABOVE, self.seed)

    @property
    def has_coordinates(self) -> bool:
        return self.answers is None

    def table(self) -> Array:
        """What the method takes."""
        items = self.whole.points if self.answers is None else self.answers
        if not METHODS[self.method].takes_distances:
            return items
        return distance_matrix(items, "euclidean" if self.has_coordinates else "hamming")

    def places(self, fit: Step) -> Array:
        """Where to draw each cluster's centre. A mode is not on the map, but its members are."""
        points = self.whole.points
        if fit.medoids is not None:
            return np.asarray(points[fit.medoids])
        assert fit.centers is not None
        if self.has_coordinates:
            return fit.centers
        return means(points, fit.labels, np.zeros((len(fit.centers), 2)), np.ones(len(points)))

    def thinned(self, most: int) -> "Subject":
        rows = sample_rows(np.ones(len(self.whole.points)), most, self.seed)
        return replace(
            self,
            whole=replace(self.whole, points=self.whole.points[rows]),
            answers=None if self.answers is None else self.answers[rows],
        )


@lru_cache(maxsize=32)
def subject_of(setting: Setting) -> Subject:
    if setting.data == ANSWERS:
        subject = _answers(setting)
    else:
        shape = setting.data, setting.n, setting.seed, setting.clusters or None, setting.spread
        subject = Subject(point_set(*shape), setting.method, setting.seed)
    n = setting.n if setting.data == ANSWERS else len(subject.whole.points)
    if n <= MOST_PAIRED or (subject.has_coordinates and setting.method in ("kmeans", "kmedians")):
        return subject
    remark = f"This needs the distance between every pair, so it uses {MOST_PAIRED:,} of the {n:,}."
    return replace(subject.thinned(MOST_PAIRED), remark=remark)


def _answers(setting: Setting) -> Subject:
    """People of a few types. Each gives their type's answer, or now and then any answer."""
    random, n = np.random.RandomState([setting.seed, 1]), min(setting.n, MOST_PAIRED)
    k = min(setting.clusters or int(random.randint(3, 6)), n)
    usual = random.randint(0, 4, (k, QUESTIONS))[np.arange(n) % k]
    strays = random.rand(*usual.shape) < 0.3 * setting.spread
    answers = np.where(strays, random.randint(0, 4, usual.shape), usual)
    points = mds(distance_matrix(answers, "hamming")).points
    about = f"Made-up answers to {QUESTIONS} questions, on a map that puts like answers together."
    return Subject(
        PointSet(points, box_around(points), about, k), setting.method, setting.seed, answers
    )
