"""A square matrix as one image, with its rows in an order that shows clusters as blocks."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from bokeh.models import Image, LinearColorMapper
from htpy import Node, div, span

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.canvas import Canvas, Pointer
from centroid_lab.app.ui.palette import ACCENT, colour_style
from centroid_lab.app.ui.rendering import part

Pair = tuple[int, int]

MOST_ROWS = 400  # about a pixel each; a larger matrix shows evenly spaced rows
_SHADES = 64
# One colour at every opacity suits both themes. The last entry is for values above the scale.
_PALETTE = [*(f"{ACCENT}{round(255 * at / (_SHADES - 1)):02x}" for at in range(_SHADES)), "#d55e00"]
_NUMBERED = 0.035  # a block needs this share of the side to have room for its number


class HeatMap:
    def __init__(self, label: str) -> None:
        self.label = label
        self.canvas = Canvas()
        mapper = LinearColorMapper(palette=_PALETTE, low=-0.5, high=_SHADES + 0.5)
        glyph = Image(image="image", x=0, y=0, dw=1, dh=1, color_mapper=mapper)
        self._image = self.canvas.layer(glyph, "image", name=label)
        self._drawn: tuple[Array, Array, float] | None = None

    def view(
        self,
        matrix: Array,
        order: Array,
        labels: Array | None,
        *overlays: Node,
        high: float,
        strong: Literal["low", "high"],
        description: str,
        pair: Pair | None = None,
        on_hover: Callable[[Pair | None], object] | None = None,
        on_click: Callable[[Pair], object] | None = None,
    ) -> Node:
        """Shade values from 0 to `high`, with the `strong` end in full colour.

        `order` lists the items from the top left. `labels`, `pair` and the pairs given to the
        handlers go by item number, not by place in that order.
        """
        shown = order[
            np.linspace(0, len(order) - 1, min(len(order), MOST_ROWS)).round().astype(int)
        ]
        self._draw(matrix, shown, high, strong)

        def on_pointer(pointer: Pointer) -> object:
            across, up = pointer.position
            row, column = (
                shown[min(int(at * len(shown)), len(shown) - 1)] for at in (1 - up, across)
            )
            cell = int(row), int(column)
            if pointer.kind == "click":
                return on_click(cell) if on_click else False
            return on_hover(cell if pointer.kind == "hover" else None) if on_hover else False

        blocks = () if labels is None else tuple(labels[shown].tolist())
        return div(".heat-map")[
            self.canvas.view(
                self.label,
                description,
                part(f"blocks {self.canvas.plot.id}", blocks, lambda: _blocks(np.array(blocks))),
                pair is not None and _cross(order, pair),
                overlays,
                on_pointer=on_pointer,
                hovers=on_hover is not None,
                crosshair="picks a pair" if on_click else "",
            )
        ]

    def _draw(self, matrix: Array, shown: Array, high: float, strong: str) -> None:
        old = self._drawn
        if old and old[0] is matrix and np.array_equal(old[1], shown) and old[2] == high:
            return
        self._drawn = matrix, shown, high
        shares = matrix[np.ix_(shown[::-1], shown)] / (high or 1)  # an image's first row is lowest
        strength = shares if strong == "high" else np.maximum(1 - shares, 0) ** 1.5
        shades = np.where(shares > 1 + 1e-6, _SHADES, np.rint(strength * (_SHADES - 1)))
        self._image.show(image=[shades.astype(np.uint8)])


def heat_key(strong: str, faint: str, *, above: str = "") -> Node:
    """The legend: what full colour and none stand for, and the colour of values off the scale."""
    return div(".heat-key.note")[strong, span(".ramp"), faint, above and [span(".above"), above]]


def _blocks(labels: Array) -> Node:
    """Each cluster's frame on the diagonal, and its strip down the side."""
    starts = np.flatnonzero(np.diff(labels, prepend=-2))
    sizes = np.diff(starts, append=len(labels))
    return [
        div(
            ".heat-block",
            style=f"--at:{start / len(labels):.3%};--size:{size / len(labels):.3%};"
            + colour_style(label),
            data_key=f"block {label}",
            aria_hidden="true",
        )[span[size >= _NUMBERED * len(labels) and label + 1]]
        for start, size, label in zip(
            starts.tolist(), sizes.tolist(), labels[starts].tolist(), strict=True
        )
    ]


def _cross(order: Array, pair: Pair) -> Node:
    down, across = ((int(np.argmax(order == item)) + 0.5) / len(order) for item in pair)
    size = f"--size:{1 / len(order):.3%}"
    return div(".heat-cross", style=f"--down:{down:.3%};--across:{across:.3%};{size}")[span]
