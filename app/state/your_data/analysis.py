"""The long computations of the lesson. They run beside the page, and touch no state."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from centroid_lab.algorithms import METHODS, choose_start
from centroid_lab.algorithms.choosing_k.verdict import Verdict
from centroid_lab.algorithms.matching import renumbering
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Result, Work, pausing
from centroid_lab.app.state.point_sets import Box, box_around
from centroid_lab.app.state.run import Task
from centroid_lab.app.tables.clustering import Clustering, fitting, method_input, suggestion
from centroid_lab.app.tables.prepare import Prepared, prepare
from centroid_lab.app.tables.profiles import Profile, profiles
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.table import Table
from centroid_lab.app.tables.view import View, view_of

_RANDOM_TRIES = 8


@dataclass(frozen=True, eq=False)
class Analysis:
    clustering: Clustering
    verdict: Verdict
    view: View
    box: Box
    centers: Array  # in the picture
    profiles: list[Profile]

    @property
    def prepared(self) -> Prepared:
        return self.clustering.prepared


def analysis(table: Table, recipe: Recipe, k: int, earlier: Analysis | None) -> Work[Analysis]:
    """A K of 0 takes the suggested one. If only K has changed, the rest of `earlier` is kept."""
    if earlier and earlier.prepared.table is table and earlier.prepared.recipe == recipe:
        prepared, view, verdict = earlier.prepared, earlier.view, earlier.verdict
    else:
        prepared = prepare(table, recipe)
        yield None
        view = view_of(prepared)
        verdict = yield from pausing(suggestion(prepared))
    found = yield from pausing(fitting(prepared, k or verdict.k or 1))
    found = replace(found, verdict=None if k else verdict)
    centers = view.place(found.centers)
    box = box_around(np.vstack([view.points, centers]), margin=0.11)
    yield Analysis(found, verdict, view, box, centers, profiles(found))


def replay(done: Analysis) -> Work[tuple[Task, Array]]:
    """A start, on the rows that are drawn, whose run ends at the result, in the same colours."""
    clustering, drawn = done.clustering, done.view.drawn
    part = done.prepared.subset(drawn)
    task = Task(part.method, (yield from pausing(method_input(part))))
    settled = clustering.fit.centers
    if settled is None:
        settled = _medoids_among(clustering, drawn)
    goal = (yield from pausing(_steps(task, settled))).labels
    for start in _starts(task, goal, clustering.k):
        ending = yield from pausing(_steps(task, start))
        numbers = renumbering(ending.labels, goal)
        if len(numbers) == len(start) and np.array_equal(numbers[ending.labels], goal):
            renumbered = start[numbers.argsort()]
            # Ties go to the lowest number, so renumbering can change a run.
            if np.array_equal((yield from pausing(_steps(task, renumbered))).labels, goal):
                yield task, renumbered
                return
    yield task, settled


def caught(work: Work[Result]) -> Work[Result | ValueError]:
    """The work's refusal as its result, so that the state can keep it on the page."""
    try:
        yield from work
    except ValueError as refusal:
        yield refusal


def _steps(task: Task, start: Array) -> Iterator[Step]:
    return METHODS[task.method].run(task.data, start)


def _starts(task: Task, goal: Array, k: int) -> Iterator[Array]:
    """Random rows make the best show. Failing those, a random row from each cluster."""
    for seed in range(_RANDOM_TRIES):
        yield choose_start(task.data, k, "random", seed, task.method)
    members = [np.flatnonzero(goal == cluster) for cluster in range(k)]
    for seed in range(_RANDOM_TRIES * all(map(len, members))):
        random = np.random.RandomState(seed)
        rows = np.array([random.choice(rows) for rows in members])
        yield rows if METHODS[task.method].takes_distances else task.data[rows]


def _medoids_among(clustering: Clustering, drawn: Array) -> Array:
    """Each medoid's place among the drawn rows, or that of the nearest free one."""
    assert clustering.fit.medoids is not None
    gaps = clustering.prepared.measure.between(drawn, clustering.fit.medoids)
    gaps[drawn[:, None] == clustering.fit.medoids] = -1
    places: list[int] = []
    for column in gaps.T:
        column[places] = np.inf
        places.append(int(column.argmin()))
    return np.array(places)
