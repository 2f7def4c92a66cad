"""The first lesson: some points, some centroids, a run, and the edits that can be undone."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import param

from centroid_lab.algorithms import METHODS, START_RULES, choose_start
from centroid_lab.algorithms.starts import MEDOID_START_RULES
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state import placement
from centroid_lab.app.state.drawing import Drawing, pack, unpack
from centroid_lab.app.state.jobs import Runner, once
from centroid_lab.app.state.live_elbow import LiveElbow
from centroid_lab.app.state.placement import MAX_CENTROIDS, MAX_ELBOW_K, NO_CENTROIDS
from centroid_lab.app.state.point_sets import MAX_POINTS, TITLES, PointSet, own_points, point_set
from centroid_lab.app.state.run import MAX_STEP, Run
from centroid_lab.app.state.saved import MAX_SEED, Fields, SavedState, next_seed
from centroid_lab.app.wording import count

LAYERS = ["colours", "centroids", "marks", "lines", "cells", "trails", "switched", "length"]
_DATA = ("data", "n", "seed", "clusters", "spread")
_UNDOABLE = (*_DATA, "method", "rule", "k", "start_seed")


@dataclass(frozen=True)
class _Snapshot:
    values: dict[str, Any]
    drawing: Drawing
    positions: Array
    step: int


class PlaygroundState(SavedState):
    linked = (*_UNDOABLE, "show", "max_k", "reveal", "game")

    data: param.Selector[str] = param.Selector(objects=[*TITLES, "own"])
    n = param.Integer(300, bounds=(10, MAX_POINTS))
    seed = param.Integer(0, bounds=(0, MAX_SEED))
    clusters = param.Integer(0, bounds=(0, MAX_CENTROIDS), doc="0 lets the seed choose.")
    spread = param.Number(1.0, bounds=(0.2, 3.0))
    method: param.Selector[str] = param.Selector(objects=["kmeans", "kmedians", "kmedoids", "pam"])
    rule: param.Selector[str] = param.Selector(objects=["hand", *MEDOID_START_RULES])
    k = param.Integer(3, bounds=(1, MAX_CENTROIDS), doc="How many a start rule places.")
    start_seed = param.Integer(0, bounds=(0, MAX_SEED))
    show = param.ListSelector(LAYERS[:-1], objects=LAYERS)
    max_k = param.Integer(10, bounds=(3, MAX_ELBOW_K))
    reveal = param.Boolean(False, doc="Whether the true number of clusters is shown.")
    game: param.Selector[str] = param.Selector(objects=["none", "predict", "hole"])

    def __init__(self, runner: Runner | None = None, **values: Any) -> None:
        super().__init__(runner, **values)
        self.run = Run(self.runner)
        self.elbow = LiveElbow(self.runner)
        self.remark = ""  # a side effect of the last edit that the learner should hear of
        self._own: PointSet | None = None
        self._undo: deque[_Snapshot] = deque(maxlen=200)
        self._redo: list[_Snapshot] = []
        self.drawing = Drawing(self._chosen_points())
        self._task = placement.task_for(self.points, self.method)
        self._begin(self.drawing, NO_CENTROIDS)

    @property
    def points(self) -> Array:
        return self.drawing.points

    @property
    def positions(self) -> Array:
        """Where the centroids are now."""
        return self.positions_at(self.run.cursor)

    def positions_at(self, cursor: int) -> Array:
        return placement.positions_of(self.run.centers_at(cursor), self.points)

    @property
    def rules(self) -> dict[str, str]:
        return MEDOID_START_RULES if METHODS[self.method].takes_distances else START_RULES

    @property
    def current_k(self) -> int:
        """How many a start rule should place: as many as there are now, if there are any."""
        return min(self.run.k, MAX_CENTROIDS) or self.k

    @property
    def is_choosing_start(self) -> bool:
        return self.runner.busy("start")

    @property
    def true_k(self) -> int | None:
        return None if self.drawing.is_edited else self.drawing.base.true_k

    def add_centroid(self, position: Array) -> None:
        if self.run.k >= MAX_CENTROIDS:
            raise ValueError(f"{MAX_CENTROIDS} centroids is the most. Remove one to place another.")
        if self.run.k >= self.drawing.distinct:
            raise ValueError(f"{self._too_few()} Draw some, or choose other data.")
        added = placement.rounded(position, self.drawing.base.box)
        self.place(np.vstack([self._editable, added]), min(self.run.wanted, 1))

    def move_centroid(self, index: int, position: Array) -> None:
        if 0 <= index < self.run.k:
            positions = self._editable.copy()
            positions[index] = placement.rounded(position, self.drawing.base.box)
            self.place(positions, 1)

    def remove_centroid(self, index: int) -> None:
        if 0 <= index < self.run.k:
            self.place(np.delete(self._editable, index, axis=0), min(self.run.wanted, 1))

    def clear_centroids(self) -> None:
        self.place(NO_CENTROIDS)

    def place(self, positions: Array, step: int = 0) -> None:
        """Start a new run from positions chosen by hand."""
        self.remember()
        self.rule = "hand"
        self._begin(self.drawing, positions, step)

    def place_by_rule(self, rule: str, k: int) -> None:
        self.remember()
        self.param.update(rule=rule, k=k, start_seed=next_seed(self.start_seed))
        self._begin_by_rule(self.drawing)

    def show_best(self, k: int) -> None:
        """Show the elbow curve's solution for this K."""
        if self.elbow.curve and k <= len(self.elbow.curve.fits):
            fit = self.elbow.curve.fits[k - 1]
            self.place(placement.positions_of(fit.as_start, self.points), MAX_STEP)

    def choose_data(self, **settings: Any) -> None:
        """Change any of data, n, seed, clusters and spread."""
        self.remember()
        is_new = "data" in settings or "seed" in settings
        self.param.update(**settings, reveal=self.reveal and not is_new)
        drawing = Drawing(self._chosen_points())
        if self.rule != "hand":
            self._begin_by_rule(drawing)
        else:
            self._begin(drawing, NO_CENTROIDS if is_new else self.positions_at(0))

    def new_points(self) -> None:
        is_made_up = self.data not in ("penguins", "iris", "blank", "own")
        self.choose_data(data=self.data if is_made_up else "blobs", seed=next_seed(self.seed))

    def use_points(self, points: Any) -> None:
        self._own = own_points(points)
        self.choose_data(data="own")

    def redraw(self, drawing: Drawing) -> None:
        """Take the brush's work. A whole stroke is one edit, so it calls `remember` itself."""
        if drawing is not self.drawing:
            self._begin(drawing, self.positions, min(self.run.wanted, 1))

    def choose_method(self, method: str) -> None:
        self.remember()
        positions = self.positions_at(0)
        self.method = method
        self.rule = self.rule if self.rule in self.rules else "hand"
        self._begin(self.drawing, positions)

    def choose_max_k(self, max_k: int) -> None:
        self.max_k = max_k
        self._follow_elbow()

    def switch_layer(self, layer: str, is_on: bool) -> None:
        self.show = [each for each in LAYERS if (is_on if each == layer else each in self.show)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def remember(self) -> None:
        self._undo.append(self._snapshot())
        self._redo.clear()

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self._snapshot())
            self._return_to(self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self._snapshot())
            self._return_to(self._redo.pop())

    def save(self) -> dict[str, str]:
        fields = {**super().save(), **self.drawing.fields, "step": str(self.run.wanted)}
        if not self.is_choosing_start:
            fields["start"] = placement.write_positions(self.positions_at(0))
        return fields

    def attachments(self) -> dict[str, str]:
        if self.data != "own":
            return {}
        return {"points": pack(self.drawing.base.points.astype("<f8"))}

    def restore(self, fields: Fields) -> None:
        self._own = fields.read("points", None, lambda text: own_points(unpack(text, "<f8", 2)))
        if self.data == "own" and self._own is None:
            fields.notices.append("Your own points do not travel in a link, only in a lesson file.")
            self.data = "blobs"
            fields = Fields({})
        if self.rule not in ("hand", *self.rules):
            fields.notices.append("The setting “rule” was not used: BUILD is for medoids.")
            self.rule = "hand"
        drawing = Drawing.load(self._chosen_points(), fields)
        step = fields.integer("step", 0, 0, MAX_STEP)
        box = drawing.base.box
        start = fields.read("start", None, lambda text: placement.read_positions(text, box))
        self._undo.clear()
        self._redo.clear()
        if start is None and self.rule != "hand":
            self._begin_by_rule(drawing, step)
        else:
            self._begin(drawing, NO_CENTROIDS if start is None else start, step)

    @property
    def _editable(self) -> Array:
        """In Hole in one, an edit is a second try at the start, not a nudge to the answer."""
        return self.positions_at(0) if self.game == "hole" else self.positions

    def _chosen_points(self) -> PointSet:
        if self.data == "own" and self._own:
            return self._own
        return point_set(self.data, self.n, self.seed, self.clusters or None, self.spread)

    def _begin(self, drawing: Drawing, positions: Array, step: int = 0) -> None:
        self.runner.cancel("start")
        if drawing is not self.drawing or self._task.method != self.method:
            self.drawing = drawing
            self._task = placement.task_for(drawing.points, self.method)
        positions = positions[: self._at_most(len(positions))]
        self.run.begin(self._task, placement.start_at(positions, self.points, self.method), step)
        self._follow_elbow()

    def _begin_by_rule(self, drawing: Drawing, step: int = 0) -> None:
        self._begin(drawing, NO_CENTROIDS)
        task, rule, seed, k = self._task, self.rule, self.start_seed, self._at_most(self.k)

        def choose() -> Array:
            return choose_start(task.data, k, rule, seed, task.method)

        def begin(start: Array) -> None:
            self.run.begin(task, start, step)

        if k and task.is_quick:
            begin(choose())
        elif k:
            self.runner.start("start", once(choose), begin)

    def _follow_elbow(self) -> None:
        self.elbow.follow(self._task if len(self.points) else None, self.max_k)

    def _at_most(self, k: int) -> int:
        """K, or fewer if the points cannot fill that many clusters, with a remark that says so."""
        distinct = self.drawing.distinct
        self.remark = f"{self._too_few()} K is now {distinct}." if 0 < distinct < k else ""
        return min(k, distinct)

    def _too_few(self) -> str:
        distinct = self.drawing.distinct
        if not distinct:
            return "There are no points to cluster."
        return f"There {'is' if distinct == 1 else 'are'} only {count(distinct, 'distinct point')}."

    def _snapshot(self) -> _Snapshot:
        values = {name: getattr(self, name) for name in _UNDOABLE}
        return _Snapshot(values, self.drawing, self.positions_at(0), self.run.wanted)

    def _return_to(self, snapshot: _Snapshot) -> None:
        self.param.update(**snapshot.values)
        self._begin(snapshot.drawing, snapshot.positions, snapshot.step)
