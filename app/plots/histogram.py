"""A small bar chart of counts, in plain HTML."""

from collections.abc import Mapping

from htpy import Node, div
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import with_axes


def histogram(
    counts: Array,
    most: float,
    label: str,
    x_ticks: Mapping[float, str],
    *,
    height: int,
    x_title: str = "",
    stress_first: bool = False,
) -> Node:
    """Bar i stands on x = i, and a count of `most` fills the height. `label` is spoken."""
    bars = "".join(
        f'<i class="{"some" if count else ""}" style="height:{100 * count / most:.1f}%"></i>'
        for count in counts
    )
    plot = div(
        class_=["histogram", {"stress-first": stress_first}],
        style=f"height:{height}px",
        role="img",
        aria_label=label,
    )[Markup(bars)]
    box = (-0.5, 0, len(counts) - 0.5, most)
    return with_axes(plot, box, x_ticks=x_ticks, y_ticks={}, x_title=x_title)
