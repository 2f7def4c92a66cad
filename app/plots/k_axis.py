"""The pieces of any chart over K: its box, its ticks, its curve, and a button for each K."""

from collections.abc import Callable, Collection, Mapping

from htpy import Node, button, div, span

from centroid_lab.app.plots.axes import at, ticks
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.ui.rendering import action

MOST_DOTS = 40  # any more would run together


def k_box(top_k: int, low: float = 0, high: float = 1) -> Box:
    return 0.5, low, top_k + 0.5, high


def k_ticks(top_k: int) -> dict[int, str]:
    ks = range(1, top_k + 1) if top_k <= 15 else map(int, ticks(1, top_k, 15))
    return {k: str(k) for k in ks}


def k_curve(
    box: Box,
    values: Mapping[int, float],
    show: Callable[[float], str] | None,
    chosen: int,
    flagged: Collection[int] = (),
) -> Node:
    """A line with dots. The chosen and the flagged have their values written by `show`, if any."""
    labelled = (chosen, *flagged)
    return [
        polyline(box, list(values), list(values.values())),
        [
            div(class_=["mark dot", {"own": k == chosen}], style=at(box, k, value), data_key=k)[
                show is not None and k in labelled and span[show(value)]
            ]
            for k, value in values.items()
            if k in labelled or box[2] < MOST_DOTS + 1
        ],
    ]


def k_columns(
    name: str,
    box: Box,
    told: Mapping[int, str],
    chosen: int,
    on_pick: Callable[[int], object],
    *,
    tab_stops: bool = True,
) -> Node:
    """A button over each K that is `told`. Skip the `tab_stops` where another control picks K."""
    return [
        k_column(
            name,
            box,
            k,
            on_pick,
            tabindex=not tab_stops and "-1",
            aria_label=f"K = {k}: {text}",
            title=f"K = {k}: {text}",
            aria_pressed=str(k == chosen).lower(),
        )
        for k, text in told.items()
    ]


def k_column(
    name: str, box: Box, k: int, on_pick: Callable[[int], object], **attributes: str | bool
) -> Node:
    return button(
        ".column",
        type="button",
        style=at(box, k - 0.5, box[3]) + f"width:{100 / (box[2] - box[0]):.2f}%",
        data_action=action(f"{name} {k}", lambda _: on_pick(k)),
        **attributes,
    )
