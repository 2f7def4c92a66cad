"""The tab that steps k-means, k-medians and k-medoids together."""

from functools import cached_property

import numpy as np
from bokeh.models import Scatter
from htpy import Node, b, div, h2, section, span

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.canvas import Pointer, colour_by
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.histogram import histogram
from centroid_lab.app.plots.lettering import Lettering
from centroid_lab.app.plots.scene import Scene, point_size, scene_of
from centroid_lab.app.state.beyond_means.side_by_side import COMPARED, DATA_SETS, POINTS
from centroid_lab.app.state.beyond_means.state import BeyondMeansState
from centroid_lab.app.state.run import Run
from centroid_lab.app.ui.controls import choice, shuffle_button
from centroid_lab.app.ui.layout import note, row
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.wording import amount

_LAYERS = {"colours", "centroids", "cells", "lines", "trails"}
_BARS = 8  # exactly zero, six ranges, and everything beyond


class StackedPlot(ClusterPlot):
    """Shows points that lie on top of one another as a disc, whose area says how many."""

    def __init__(self, label: str, *, is_main: bool) -> None:
        super().__init__(label, is_main=is_main)
        disc = Scatter(x="x", y="y", size="size", fill_color=colour_by(), fill_alpha=0.4)
        disc.line_color = None
        self._stacks = self.canvas.layer(disc, "x", "y", "size", "label")

    def show_stacks(self, scene: Scene) -> None:
        _, rows, counts = np.unique(scene.points, axis=0, return_index=True, return_counts=True)
        rows, counts = rows[counts > 1], counts[counts > 1]
        x, y = scene.points[rows].T.tolist()
        sizes = point_size(len(scene.points)) * np.sqrt(counts)
        self._stacks.show(x=x, y=y, size=sizes, label=scene.shown_labels()[rows])


class Comparison:
    def __init__(self, state: BeyondMeansState, page: Page) -> None:
        self.state = state
        self._page = page

    @cached_property
    def plots(self) -> dict[str, StackedPlot]:
        return {name: StackedPlot(f"{name} plot", is_main=False) for name in COMPARED}

    def view(self) -> Node:
        state, compared = self.state, self.state.compared
        runs = compared.lockstep.runs
        return [
            div(".beyond-three")[[self._panel(name, run) for name, run in runs.items()]],
            div(".beyond-controls")[
                step_controls(state.run, timeline=self._page.shows("timeline"), center="centre"),
                row(
                    self._page.shows("data")
                    and [
                        choice("Data set", DATA_SETS, state.data, state.choose_data),
                        shuffle_button("New points", state.new_points),
                    ],
                    shuffle_button("New start", state.new_start),
                ),
            ],
            note(
                f"Each of the {POINTS} made-up points has two gaps from its centre, one along each "
                "axis. The first bar counts the gaps that are exactly zero; each other bar counts "
                "those up to its label. A larger disc is several points in one place."
            ),
        ]

    def _panel(self, name: str, run: Run) -> Node:
        data, plot = self.state.compared.data, self.plots[name]
        scene = scene_of(run, data.points, data.box, _LAYERS)
        plot.show_stacks(scene)
        gaps = self.state.compared.axis_gaps(run)
        title = METHODS[run.task.method].title
        return section(".beyond-panel")[
            div(".beyond-heading")[
                h2[title],
                span(".note")[f"converged at step {run.cursor}" * run.converged],
            ],
            plot.view(
                scene, on_pointer=self._on_pointer, draggable=True, lettering=Lettering(title)
            ),
            div(".beyond-gaps")[self._gap_chart(name, gaps)],
        ]

    def _gap_chart(self, name: str, gaps: Array) -> Node:
        stride = 1 if self.state.data == "whole" else 2
        bars = np.minimum(np.ceil(gaps / stride), _BARS - 1).astype(np.intp)
        counts = np.bincount(bars, minlength=_BARS)
        marks = {float(bar): str(bar * stride) for bar in range(_BARS - 1)}
        marks[_BARS - 1] = f">{marks[_BARS - 2]}"
        told = ", ".join(f"{mark}: {n}" for mark, n in zip(marks.values(), counts, strict=True))
        summary: Node = "Gaps along each axis"
        if len(gaps):
            summary = [b[str(counts[0])], " gaps are zero; largest ", b[amount(gaps.max(), 2)]]
        label = f"Gaps along each axis in {name}, counted up to {told}"
        most = max(0.6 * 2 * POINTS, counts.max())
        return [
            span(".note")[summary],
            histogram(counts, most, label, marks, height=66, stress_first=True),
        ]

    def _on_pointer(self, pointer: Pointer) -> bool:
        """The three runs share one start, so a centre dropped on any plot moves on them all."""
        compared = self.state.compared
        if pointer.kind == "drag":
            self.state.run.stop()
        elif pointer.kind == "drop":
            compared.move(pointer.handle, pointer.position)
        elif pointer.kind == "nudge":
            compared.nudge(pointer.handle, pointer.position - pointer.path[0])
        return pointer.kind != "drag"
