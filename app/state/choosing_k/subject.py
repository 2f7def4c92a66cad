"""The data that the checks are run on: as the method takes it, and as the plot shows it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from centroid_lab.algorithms import METHODS, distance_matrix, mds, means
from centroid_lab.algorithms.choosing_k.sampling import sample_rows
from centroid_lab.algorithms.choosing_k.survey import SAMPLE_ABOVE
from centroid_lab.algorithms.scaling import standard
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.point_sets import PointSet, box_around, measured_columns, point_set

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
    items: Array | None = None  # what is clustered, where the places are only a map of it
    has_coordinates: bool = True  # categories have none
    remark: str = ""

    @cached_property
    def rows(self) -> Array:
        """The items on the plot: those that the survey gives a silhouette width."""
        return sample_rows(np.ones(len(self.whole.points)), SAMPLE_ABOVE, self.seed)

    @property
    def values(self) -> Array:
        return self.whole.points if self.items is None else self.items

    def table(self) -> Array:
        """What the method takes."""
        if not METHODS[self.method].takes_distances:
            return self.values
        return distance_matrix(self.values, "euclidean" if self.has_coordinates else "hamming")

    def places(self, fit: Step) -> Array:
        """Where to draw each cluster's centre. On a map, that is amid its members."""
        points = self.whole.points
        if fit.medoids is not None:
            return np.asarray(points[fit.medoids])
        assert fit.centers is not None
        if self.items is None:
            return fit.centers
        return means(points, fit.labels, np.zeros((len(fit.centers), 2)), np.ones(len(points)))

    def thinned(self, most: int) -> "Subject":
        rows = sample_rows(np.ones(len(self.whole.points)), most, self.seed)
        return replace(
            self,
            whole=replace(self.whole, points=self.whole.points[rows]),
            items=None if self.items is None else self.items[rows],
        )


@lru_cache(maxsize=32)
def subject_of(setting: Setting) -> Subject:
    if setting.data == ANSWERS:
        subject = _answers(setting)
    elif setting.data == "penguins":
        subject = _penguins(setting)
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
    about = f"Made-up answers to {QUESTIONS} questions, on a map that puts like answers together."
    places = _mapped(distance_matrix(answers, "hamming"), about, k)
    return Subject(places, setting.method, setting.seed, answers, has_coordinates=False)


def _penguins(setting: Setting) -> Subject:
    names = "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"
    sizes = standard(measured_columns("penguins.csv", *names))
    about = "A map of four standardised measurements. Data: Horst, Hill and Gorman (CC0)."
    return Subject(_mapped(distance_matrix(sizes), about, 3), setting.method, setting.seed, sizes)


def _mapped(distances: Array, about: str, true_k: int) -> PointSet:
    points = mds(distances).points
    return PointSet(points, box_around(points), about, true_k)
