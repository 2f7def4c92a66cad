"""A curve over K in which each K is a button."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from htpy import Node, button, div, span

from centroid_lab.app.plots.axes import at, ticks, with_axes
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.ui.rendering import action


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
    box = (0.5, extent[0], top_k + 0.5, extent[1])

    def column(k: int) -> Node:
        return button(
            ".column",
            type="button",
            style=at(box, k - 0.5, box[3]) + f"width:{100 / top_k:.2f}%",
            aria_label=f"K = {k}: {show(values[k])}",
            title=f"K = {k}: {show(values[k])}",
            aria_pressed=str(k == chosen).lower(),
            data_action=action(f"{name} {k}", partial(lambda k, _: on_pick(k), k)),
        )

    plot = div(".canvas.roles-chart", style=f"height:{height}px", role="group", aria_label=name)[
        polyline(box, list(values), list(values.values())),
        [
            div(class_=["mark dot", {"own": k == chosen}], style=at(box, k, value), data_key=k)[
                k in (chosen, *flagged) and span[show(value)]
            ]
            for k, value in values.items()
        ],
        map(column, values),
    ]
    every = 1 + (top_k - 1) // 15
    return with_axes(
        plot,
        box,
        x_ticks={k: str(k) for k in range(every, top_k + 1, every)},
        y_ticks={value: show(value) for value in ticks(*extent)} if values else {},
        x_title="K, the number of standard roles",
        y_title=name,
    )
