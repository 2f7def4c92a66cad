"""A curve over K in which each K is a button."""

from collections.abc import Callable, Collection, Mapping

from htpy import Node, div

from centroid_lab.app.plots.axes import ticks, with_axes
from centroid_lab.app.plots.k_axis import k_box, k_columns, k_curve, k_ticks


def k_chart(
    name: str,
    values: Mapping[int, float],
    top_k: int,
    extent: tuple[float, float],
    show: Callable[[float], str],
    *,
    chosen: int,
    flagged: Collection[int] = (),
    on_pick: Callable[[int], object],
    height: int,
) -> Node:
    """`values` may still be growing towards `top_k`. `show` writes one of them."""
    box = k_box(top_k, *extent)
    plot = div(".canvas.roles-chart", style=f"height:{height}px", role="group", aria_label=name)[
        k_curve(box, values, show, chosen, flagged),
        k_columns(name, box, {k: show(value) for k, value in values.items()}, chosen, on_pick),
    ]
    return with_axes(
        plot,
        box,
        x_ticks=k_ticks(top_k),
        y_ticks={value: show(value) for value in ticks(*extent)} if values else {},
        x_title="K, the number of standard roles",
        y_title=name,
    )
