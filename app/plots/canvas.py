"""A bare Bokeh plot, built once. It fills its frame exactly, so HTML can be laid over it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from bokeh.core.property.vectorization import Field
from bokeh.models import (
    ColumnDataSource,
    CustomJSTransform,
    Glyph,
    GlyphRenderer,
    LinearColorMapper,
    Plot,
    Range1d,
)
from htpy import Node, button, div

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.ui.palette import COLOURS, MARKERS, NEUTRAL
from centroid_lab.app.ui.rendering import action, plot_slot

_ENLARGED = " * (globalThis.centroidLabMarkScale ?? 1)"  # see presenting.js


@dataclass(frozen=True)
class Pointer:
    """`kind` is click, stroke, hover or leave on the plot; drag, drop, nudge or remove on a handle.

    A nudge is a move by arrow key. `path` holds the places passed, in the plot's coordinates.
    """

    kind: str
    path: Array
    handle: int

    @property
    def position(self) -> Array:
        last: Array = self.path[-1]
        return last


class Layer:
    """A source and the glyph that draws it."""

    def __init__(self, source: ColumnDataSource) -> None:
        self.source = source

    def show(self, **columns: Any) -> None:
        """Send the columns that differ from those on screen. Always give all of them."""
        old = self.source.data
        changed = {name: new for name, new in columns.items() if not _equal(old.get(name), new)}
        if len(changed) == len(columns):
            self.source.data = changed
        elif changed:
            old.update(changed)

    def clear(self) -> None:
        self.show(**{name: [] for name in self.source.data})


class Canvas:
    def __init__(self) -> None:
        self.box: Box = (0, 0, 1, 1)
        self._ranges = Range1d(0, 1), Range1d(0, 1)
        self.plot = Plot(
            x_range=self._ranges[0],
            y_range=self._ranges[1],
            sizing_mode="stretch_both",
            toolbar_location=None,
            title=None,
            context_menu=None,
            min_border=0,
            margin=0,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
        )

    def layer(self, glyph: Glyph, *columns: str, name: str | None = None) -> Layer:
        """Add a glyph, such as ``Scatter(x="x", y="y")``, on top of those added so far."""
        source = ColumnDataSource({column: [] for column in columns}, name=name)
        self.plot.renderers.append(GlyphRenderer(data_source=source, glyph=glyph))
        return Layer(source)

    def look_at(self, box: Box) -> None:
        if box != self.box:
            self.box = box
            self._ranges[0].update(start=box[0], end=box[2])
            self._ranges[1].update(start=box[1], end=box[3])

    def view(
        self,
        label: str,
        description: str,
        *overlays: Node,
        height: int | None = None,
        on_pointer: Callable[[Pointer], object] | None = None,
        hovers: bool = False,
        brush: str | None = None,
        crosshair: str = "",
    ) -> Node:
        """The plot, with a text equivalent. With no `height`, both axes have the same scale.

        `crosshair` names what a click does, and lets the keyboard do the same.
        With a `brush`, a press is a click at once, and is followed by strokes.
        """
        left, bottom, right, top = self.box
        size = f"height:{height}px" if height else f"aspect-ratio:{(right - left) / (top - bottom)}"
        return div(
            class_=["canvas", {"framed": not height, "clickable": bool(crosshair)}],
            style=size,
            data_key=f"canvas {self.plot.id}",
            data_box=" ".join(map(repr, map(float, self.box))),
            data_pointer=on_pointer and action(label, lambda sent: on_pointer(_pointer(sent))),
            data_hovers=hovers,
            data_brush=brush,
        )[
            div(
                role="img",
                aria_label=label,
                aria_description=description,
                data_plot=plot_slot(self.plot),
            ),
            crosshair
            and button(
                ".crosshair",
                type="button",
                style="left:50%;top:50%",
                aria_label=f"Crosshair: arrow keys move it, Enter {crosshair}",
                data_hint=f"Arrows move, Enter {crosshair}",
            ),
            overlays,
        ]


def handle(
    box: Box, index: int, position: Array, label: str, content: Node, *, kind: str, style: str = ""
) -> Node:
    """Something on a canvas that can be dragged, or moved by arrow keys."""
    return button(
        class_=f"mark handle {kind}",
        type="button",
        style=at(box, *position) + style,
        data_handle=str(index),
        data_key=f"handle {index}",
        aria_label=f"{label}. Arrow keys move it",
    )[content]


def colour_by(column: str = "label") -> Field:
    """Colours each item by its cluster, in the browser, so that only labels are sent."""
    palette = COLOURS * 10
    mapper = LinearColorMapper(
        palette=palette, low=-0.5, high=len(palette) - 0.5, low_color=NEUTRAL
    )
    return Field(column, mapper)


def marker_by(column: str = "label") -> Field:
    return _looked_up(column, list(MARKERS))


def size_by(size: float, column: str = "label") -> Field:
    """Sizes at which all of `marker_by`'s markers look as large as a circle of this width."""
    return _looked_up(column, [size * scale for scale in MARKERS.values()], _ENLARGED)


def _looked_up(column: str, table: list[Any], then: str = "") -> Field:
    code = f"return Array.from(xs, (label) => table[Math.max(label, 0) % table.length]{then})"
    return Field(column, CustomJSTransform(args={"table": table}, v_func=code))


def _pointer(sent: dict[str, Any]) -> Pointer:
    path = np.array(sent["path"][-500:], dtype=float).reshape(-1, 2)
    if not len(path) or not np.isfinite(path).all():
        raise ValueError("That was not a place on the plot. Try again.")
    return Pointer(str(sent["kind"]), path, int(sent["handle"]))


def _equal(old: Any, new: Any) -> bool:
    if old is None or len(old) != len(new):
        return False
    if isinstance(new, np.ndarray) or isinstance(old, np.ndarray):
        return old is new or np.array_equal(old, new)
    return all(a is b or np.array_equal(a, b) for a, b in zip(old, new, strict=True))
