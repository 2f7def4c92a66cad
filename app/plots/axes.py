"""Axes and marks as HTML around a plot, so that they follow the theme and can take the focus."""

import math
from collections.abc import Mapping
from functools import lru_cache

from htpy import Node, div, span
from markupsafe import Markup

from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.wording import amount

_Ticks = tuple[tuple[float, str], ...]


def at(box: Box, x: float, y: float) -> str:
    """The CSS that puts an element at a point of the plot."""
    left, top = (x - box[0]) / (box[2] - box[0]), (box[3] - y) / (box[3] - box[1])
    return f"left:{100 * left:.2f}%;top:{100 * top:.2f}%;"


def ticks(low: float, high: float, most: int = 5) -> dict[float, str]:
    """Round values from low to high, each with its label."""
    if not high > low:
        return {}
    unit = 10 ** math.floor(math.log10((high - low) / most))
    stride = next(unit * size for size in (1, 2, 5, 10) if (high - low) / (unit * size) <= most)
    values = [n * stride for n in range(math.ceil(low / stride), math.floor(high / stride) + 1)]
    digits = 2 + math.ceil(math.log10(max(abs(low), abs(high), stride) / stride))
    largest = max(map(abs, values), default=0)
    return {value: tick_label(value, largest, digits) for value in values}


def with_axes(
    plot: Node,
    box: Box,
    *,
    x_ticks: Mapping[float, str] | Mapping[int, str] | None = None,
    y_ticks: Mapping[float, str] | Mapping[int, str] | None = None,
    x_title: str = "",
    y_title: str = "",
) -> Node:
    """The plot with labels and grid lines. Ticks default to round values; {} hides them."""
    across = ticks(box[0], box[2]) if x_ticks is None else x_ticks
    up = ticks(box[1], box[3], 4) if y_ticks is None else y_ticks
    gutter = max(map(len, up.values()), default=0)
    return div(".chart", style=f"--gutter:{gutter}ch")[
        y_title and div(".y-title")[y_title],
        div(".area")[_tick_marks(box, tuple(across.items()), tuple(up.items())), plot],
        x_title and div(".x-title")[x_title],
    ]


@lru_cache(maxsize=256)
def _tick_marks(box: Box, across: _Ticks, up: _Ticks) -> Markup:
    return Markup(
        div(".ticks", aria_hidden="true")[
            [span(".x", style=at(box, x, box[1]))[label] for x, label in across],
            [span(".y", style=at(box, box[0], y))[span[label]] for y, label in up],
        ]
    )


def tick_label(value: float, largest: float, digits: int = 3) -> str:
    """An axis whose `largest` label is in thousands has them all so: 5k and 10k, not 5,000."""
    size, suffix = (1e6, "M") if abs(value) >= 1e6 else (1e3, "k")
    is_long = largest >= 1e4 and 1e3 <= abs(value) < 1e10
    text = amount(value / size, digits) + suffix if is_long else amount(value, digits)
    return text.replace("-", "−")
