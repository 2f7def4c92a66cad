"""The narration, the plot and the stepping controls."""

from functools import partial

import numpy as np
from htpy import Node, b, div

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.highlight_plot import HighlightPlot
from centroid_lab.app.plots.lettering import Lettering
from centroid_lab.app.plots.scene import ALL_LAYERS, Scene, scene_of
from centroid_lab.app.state.narration import center_noun, narrate
from centroid_lab.app.state.your_data.analysis import Analysis
from centroid_lab.app.state.your_data.state import YourDataState
from centroid_lab.app.tables.profiles import name_row
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import narration, note, progress
from centroid_lab.app.ui.palette import chip
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.wording import amount, count, shorten

_REACH = 0.03  # how near the pointer must be to a dot, as a share of the plot's width
_TIP_COLUMNS = 6


def _name_dot(done: Analysis, dot: int) -> str:
    return name_row(done.clustering, done.view.drawn[dot])


class Stage:
    def __init__(self, state: YourDataState) -> None:
        self.state = state
        self.plot = HighlightPlot()
        self._pointed: tuple[Analysis, int] | None = None  # a place among the drawn rows

    def view(self, done: Analysis) -> Node:
        findings, view = self.state.findings, done.view
        scene = self._scene(done)
        self.plot.pick_out(scene, self._picked(done))
        axes = view.x_title, view.y_title
        sampled = findings.is_watching and len(view.drawn) < len(done.prepared.rows)
        return [
            narration(self._narration(done), done=findings.run.converged),
            self.plot.view(
                scene,
                self._tip(done, scene),
                item="row",
                on_pointer=lambda pointer: self._point(done, pointer),
                hovers=True,
                crosshair="shows the nearest row",
                axes=axes,
                lettering=Lettering(axes=axes, name_of=partial(_name_dot, done)),
            ),
            self._controls(),
            note(view.caption, " This run is on the sample; the results use every row." * sampled),
        ]

    def _scene(self, done: Analysis) -> Scene:
        findings, view, prepared = self.state.findings, done.view, done.prepared
        # Cells are true only in the data's own plane, and for the distance that they are drawn for.
        own = "manhattan" if prepared.method == "kmedians" else "euclidean"
        layers = ALL_LAYERS - (
            {"cells", "lines"} if not view.exact or prepared.distance != own else set()
        )
        if not findings.is_watching:
            labels = done.clustering.fit.labels[view.drawn]
            scene = Scene(view.points, done.box, labels, done.centers, prepared.method, layers)
            return scene.without("lines")
        place = None if METHODS[prepared.method].takes_distances else view.place
        return scene_of(findings.run, view.points, done.box, layers, place=place)

    def _picked(self, done: Analysis) -> Array | None:
        groups, value = self.state.findings.groups, self.state.value
        if groups is None or not 0 <= value < len(groups[1].names):
            return None
        return np.asarray(groups[1].codes[done.view.drawn] == value)

    def _narration(self, done: Analysis) -> str:
        findings, clustering = self.state.findings, done.clustering
        run = findings.run
        if findings.is_watching and run.cursor:
            return narrate(run, "row", partial(_name_dot, done))
        if findings.is_watching:
            return (
                f"This start leads to the result. Press Step to give each row to its nearest "
                f"{center_noun(run.task.method)}."
            )
        if not findings.is_current:
            return "Looking for clusters…"
        rows, left_out = len(done.prepared.rows), len(done.prepared.table) - len(done.prepared.rows)
        aside = f"; {left_out:,} left out" * bool(left_out)
        if findings.groups and self._picked(done) is not None:
            return self._highlight_sentence(done)
        if not self.state.k and done.verdict.k is None:
            return (
                f"No evidence of clusters in {count(rows, 'row')}{aside}. You can still pick a K."
            )
        method = METHODS[done.prepared.method]
        return (
            f"{count(clustering.k, 'cluster')} in {count(rows, 'row')}{aside}. The "
            f"{method.cost_name} for {method.title} is {amount(clustering.fit.cost)}."
        )

    def _highlight_sentence(self, done: Analysis) -> str:
        assert self.state.findings.groups is not None
        (column, groups), value = self.state.findings.groups, self.state.value
        counts = groups.by_cluster(done.clustering.fit.labels, done.clustering.k)[value]
        most, total = int(counts.max()), int(counts.sum())
        share = (
            f"all {count(total, 'row')}"
            if most == total > 1
            else f"{most:,} of {count(total, 'row')}"
        )
        name = f"{shorten(column.name)}: {shorten(groups.names[value])}"
        return f"{name}. Cluster {counts.argmax() + 1} has {share}."

    def _controls(self) -> Node:
        findings = self.state.findings
        if findings.is_watching:
            return step_controls(findings.run, "row")
        is_ready = findings.is_current and not findings.is_finding_start
        return div(".stepping.at-result")[
            button(
                "Step: go to the start",
                findings.watch,
                kind="primary step",
                enabled=is_ready,
                keys="ArrowRight",
                key="step",
            ),
            button("Back", findings.watch, icon="back", enabled=False),
            note("Watch a run find these clusters, one step at a time.")
            if is_ready
            else progress("Working", None),
        ]

    def _point(self, done: Analysis, pointer: Pointer) -> bool:
        before, self._pointed = self._pointed, None
        gaps = np.hypot(*(done.view.points - pointer.position).T)
        nearest = done, int(gaps.argmin())
        is_near = gaps.min() <= _REACH * (done.box[2] - done.box[0])
        if pointer.kind == "click":  # a finger cannot leave the plot, so a tap on nothing clears
            self._pointed = nearest if is_near or before is None else None
        elif pointer.kind == "hover" and is_near:
            self._pointed = nearest
        return self._pointed != before

    def _tip(self, done: Analysis, scene: Scene) -> Node:
        if self._pointed is None or self._pointed[0] is not done:
            return None
        dot = self._pointed[1]
        position, (x, y) = int(done.view.drawn[dot]), scene.points[dot]
        row, (left, bottom, right, top) = done.prepared.rows[position], scene.box
        shown = [self.state.highlighted, *done.prepared.columns[:_TIP_COLUMNS]]
        cells = {column.name: column.cells[row] for column in shown if column}
        corner = {"leftward": 2 * x > left + right, "upward": 2 * y < bottom + top}
        return [
            div(".mark.ring", style=at(scene.box, x, y)),
            div(class_=["tip", corner], style=at(scene.box, x, y), role="tooltip")[
                scene.labels is not None and chip(int(scene.labels[dot])),
                b[name_row(done.clustering, position)],
                [div[f"{shorten(name, 20)}: {shorten(cell, 20)}"] for name, cell in cells.items()],
            ],
        ]
