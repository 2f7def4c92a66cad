"""A bar for each point's silhouette width: cluster by cluster, the widest first."""

from collections.abc import Callable

import numpy as np
from bokeh.models import Patches
from htpy import Node, div, span

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at, ticks, with_axes
from centroid_lab.app.plots.canvas import Canvas, Pointer, colour_by
from centroid_lab.app.ui.palette import chip

_NUMBERED = 0.07  # a cluster needs this share of the bars to have room for its number


class SilhouettePlot:
    def __init__(self) -> None:
        self.canvas = Canvas()
        bars = Patches(xs="xs", ys="ys", fill_color=colour_by(), fill_alpha=0.85, line_color=None)
        self._bars = self.canvas.layer(bars, "xs", "ys", "label", name="silhouette")
        self._drawn: Array | None = None

    def view(
        self,
        widths: Array,
        labels: Array,
        lit: tuple[int, ...],
        on_hover: Callable[[int | None], object],
        on_click: Callable[[int], object],
    ) -> Node:
        """`lit`, and what the handlers are given, are point numbers."""
        n, order = len(widths), np.lexsort((-widths, labels))
        box = (min(-0.15, float(widths.min()) - 0.05), 0.0, 1.0, float(n))
        ends = np.cumsum(np.bincount(labels)).tolist()
        spans = list(zip([0, *ends[:-1]], ends, strict=True))
        self.canvas.look_at(box)
        if widths is not self._drawn:
            self._drawn = widths
            self._draw(widths[order], spans)

        def on_pointer(pointer: Pointer) -> object:
            point = int(order[min(int(n - pointer.position[1]), n - 1)])
            if pointer.kind == "click":
                return on_click(point)
            return on_hover(point if pointer.kind == "hover" else None)

        plot = self.canvas.view(
            "Silhouette plot",
            _describe(widths, labels),
            div(".silhouette-mean", style=at(box, widths.mean(), n)),
            [
                span(".silhouette-number", style=at(box, 0, n - (first + end) / 2))[chip(label)]
                for label, (first, end) in enumerate(spans)
                if end - first >= _NUMBERED * n
            ],
            [
                div(".mark.ring.lit", style=at(box, widths[point], n - 0.5 - place))
                for point in lit
                for place in np.flatnonzero(order == point)
            ],
            height=1,  # the style sheet makes it square, like the matrix beside it
            on_pointer=on_pointer,
            hovers=True,
            crosshair="picks a bar",
        )
        return div(".silhouette")[with_axes(plot, box, x_ticks=ticks(box[0], 1, 4), y_ticks={})]

    def _draw(self, widths: Array, spans: list[tuple[int, int]]) -> None:
        """One stepped shape a cluster, as thin bars side by side would show seams."""
        n = len(widths)
        self._bars.show(
            xs=[[0, *widths[first:end].repeat(2).round(3).tolist(), 0] for first, end in spans],
            ys=[(n - np.arange(first, end + 1).repeat(2)).tolist() for first, end in spans],
            label=list(range(len(spans))),
        )


def _describe(widths: Array, labels: Array) -> str:
    means = np.bincount(labels, widths) / np.maximum(np.bincount(labels), 1)
    clusters = " ".join(f"Cluster {i + 1}: {mean:.2f}." for i, mean in enumerate(means))
    below = np.count_nonzero(widths < 0)
    return f"Mean width {widths.mean():.2f}, with {below:,} of the points below 0. {clusters}"
