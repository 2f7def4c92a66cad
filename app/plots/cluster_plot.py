"""The main plot: points, cells, error lines and trails on a canvas, with centroids above it."""

from collections.abc import Callable

import numpy as np
from bokeh.models import MultiLine, Patches, Scatter, Segment
from htpy import Node, div, span
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.canvas import Canvas, Pointer, colour_by, handle, marker_by, size_by
from centroid_lab.app.plots.lettering import Figure, Lettering
from centroid_lab.app.plots.scene import Scene, describe, point_size
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.ui.icons import icon
from centroid_lab.app.ui.palette import colour_style
from centroid_lab.app.ui.rendering import expose
from centroid_lab.app.wording import amount, count

_REMOVE = Markup(span(".remove", title="Remove")[icon("close")])  # shows on the focused centroid


class ClusterPlot:
    """A page's one `is_main` plot has the fixed names "Clustering plot", points and centroids."""

    def __init__(self, label: str = "Clustering plot", *, is_main: bool = True) -> None:
        self.label, self._is_main = label, is_main
        self.canvas = canvas = Canvas()
        colour = colour_by()
        self._line_glyph = Segment(x0="x0", y0="y0", x1="x1", y1="y1", line_color=colour)
        self._point_glyph = Scatter(
            x="x", y="y", marker=marker_by(), fill_color=colour, fill_alpha=0.9, line_color=None
        )
        self._ring_glyph = Scatter(x="x", y="y", fill_color=None, line_color=colour, line_alpha=0.7)
        cell = Patches(xs="xs", ys="ys", fill_color=colour, fill_alpha=0.1)
        cell.update(line_color=colour, line_alpha=0.35)
        trail = MultiLine(xs="xs", ys="ys", line_color=colour, line_width=3, line_alpha=0.7)
        trail.update(line_cap="round", line_join="round", line_dash=[1, 6])
        halo = Scatter(x="x", y="y", size=40, fill_color=colour, fill_alpha=0.18, line_color=None)
        self._halo_glyph = halo
        self._cells = canvas.layer(cell, "xs", "ys", "label")
        self._lines = canvas.layer(self._line_glyph, "x0", "y0", "x1", "y1", "label")
        names = ("points", "centroids") if is_main else (None, None)
        self._points = canvas.layer(self._point_glyph, "x", "y", "label", name=names[0])
        self._switched = canvas.layer(self._ring_glyph, "x", "y", "label")
        self._trails = canvas.layer(trail, "xs", "ys", "label")
        self._centers = canvas.layer(halo, "x", "y", "label", name=names[1])
        self._style: tuple[int, bool] | None = None
        self._cells_key: object = None

    def view(
        self,
        scene: Scene,
        *overlays: Node,
        item: str = "point",
        on_pointer: Callable[[Pointer], object] | None = None,
        draggable: bool = False,
        removable: bool = False,
        hovers: bool = False,
        brush: str | None = None,
        crosshair: str = "",
        axes: tuple[str, str] = ("", ""),
        lettering: Lettering | None = None,
    ) -> Node:
        """Draw the scene. If `draggable`, centre i is handle i of `on_pointer`.

        A plot can be saved as a picture if it is the main one, or has `lettering`.
        """
        self._draw(scene)
        if self._is_main or lettering:
            expose(Figure(scene, lettering or Lettering(axes=axes), item, self._is_main))
        box = scene.box
        return self.canvas.view(
            self.label,
            describe(scene, item),
            axes[0] and span(".axis-name.x")[f"{axes[0]} →"],
            axes[1] and span(".axis-name.y")[f"↑ {axes[1]}"],
            scene.outgoing is not None
            and div(".mark.outgoing", style=at(box, *scene.outgoing))[span["out"]],
            [
                div(
                    ".mark.cross", style=at(box, *place) + colour_style(label), data_key=f"x{label}"
                )
                for label, place in scene.marks().items()
            ],
            "centroids" in scene.layers and _centroids(scene, item, draggable, removable),
            overlays,
            on_pointer=on_pointer,
            hovers=hovers,
            brush=brush,
            crosshair=crosshair,
        )

    def _draw(self, scene: Scene) -> None:
        self.canvas.look_at(scene.box)
        self._restyle(len(scene.points), "centroids" in scene.layers)
        labels = scene.shown_labels()
        self._points.show(**_xy(scene.points), label=labels)
        begin, end, line_labels = scene.lines()
        self._lines.show(**_xy(begin, "0"), **_xy(end, "1"), label=line_labels)
        x, y = scene.centers.T.tolist()
        self._centers.show(x=x, y=y, label=list(range(len(x))))

        cells_key = x, y, scene.box, scene.method, "cells" in scene.layers
        if cells_key != self._cells_key:
            self._cells_key = cells_key
            self._cells.show(**_paths(scene.cells()))
        trails = scene.trails if "trails" in scene.layers else None
        self._trails.show(**_paths([] if trails is None else list(trails.swapaxes(0, 1))))
        rows = scene.switched
        if rows is None or "switched" not in scene.layers:
            rows = np.empty(0, np.intp)
        self._switched.show(**_xy(scene.points[rows]), label=labels[rows])

    def _restyle(self, points: int, has_centroids: bool) -> None:
        points = int(float(f"{points:.1g}"))  # so that a brush stroke does not restyle at every dab
        if self._style != (points, has_centroids):
            self._style = points, has_centroids
            size = point_size(points)
            self._point_glyph.size = size_by(size)
            self._ring_glyph.size = size_by(size + 6)
            self._line_glyph.line_alpha = float(
                np.interp(points, [50, 300, 5_000], [0.5, 0.3, 0.08])
            )
            self._halo_glyph.fill_alpha = 0.18 * has_centroids


def _centroids(scene: Scene, item: str, draggable: bool, removable: bool) -> Node:
    sizes = scene.sizes()
    noun = center_noun(scene.method).capitalize()
    marks = []
    for label, position in enumerate(scene.centers):
        is_empty = sizes is not None and sizes[label] == 0
        kind = "centroid" + " medoid" * scene.has_medoids + " empty" * bool(is_empty)
        style = colour_style(label)
        if draggable:
            name = f"{noun} {label + 1} at {amount(position[0])}, {amount(position[1])}"
            name += "" if sizes is None else f", with {count(sizes[label], item)}"
            name += ". Delete removes it" * removable
            content = [label + 1, removable and _REMOVE]
            marks.append(handle(scene.box, label, position, name, content, kind=kind, style=style))
        else:
            style += ";" + at(scene.box, *position)
            marks.append(div(class_=f"mark {kind}", style=style, data_key=f"c{label}")[label + 1])
    return marks


def _xy(points: Array, suffix: str = "") -> dict[str, Array]:
    x, y = np.ascontiguousarray(points.T)
    return {f"x{suffix}": x, f"y{suffix}": y}


def _paths(paths: list[Array]) -> dict[str, object]:
    return {
        "xs": [path[:, 0].tolist() for path in paths],
        "ys": [path[:, 1].tolist() for path in paths],
        "label": list(range(len(paths))),
    }
