"""The items as buttons: in one heap at first, then as lists headed by their medoids."""

from collections.abc import Callable

import numpy as np
from htpy import Node, button, div, section, small, span

from centroid_lab.app.state.anything.state import AnythingState
from centroid_lab.app.state.blocks import block_order
from centroid_lab.app.ui.palette import chip, colour_style
from centroid_lab.app.ui.rendering import action
from centroid_lab.app.wording import amount, count, shorten

_MOST_SHOWN = 240  # in all; the search box reaches the rest


def item_lists(state: AnythingState, search: str, on_hover: Callable[[int | None], object]) -> Node:
    items, run, medoids = state.items, state.run, state.medoids
    rows = range(len(items.names))
    toggle = action("item", lambda row: state.toggle_medoid(int(row)) if int(row) in rows else None)
    hover = action("hover", lambda row: on_hover(int(row) if row and int(row) in rows else None))
    switched = set(run.switched.tolist())

    def item(row: int) -> Node:
        return button(
            class_=["anything-item", {"switched": row in switched}],
            type="button",
            value=row,
            data_value=row,
            data_key=f"item {row}",
            data_action=toggle,
            data_hover=hover,
            aria_pressed=str(row in medoids).lower(),
            aria_label=shorten(items.names[row], 200),
        )[
            row in medoids and chip(medoids.index(row)),
            shorten(items.names[row]),
            bool(items.weights[row] > 1) and small[f"×{amount(items.weights[row])}"],
        ]

    def listed(members: list[int], most: int) -> Node:
        found = [row for row in members if search.casefold() in items.names[row].casefold()]
        return [
            map(item, found[:most]),
            len(found) > most and span(".note")[f"and {len(found) - most:,} more"],
        ]

    if run.step is None:
        heap = listed(list(rows), _MOST_SHOWN)
        return div(".anything-heap", role="group", aria_label="Items")[heap]
    order = block_order(items.distances, run.step)
    sizes = np.bincount(run.step.labels, items.weights, run.k).astype(int).tolist()

    def size(label: int) -> Node:
        return span(".note", title=count(sizes[label], items.noun))[f"({sizes[label]:,})"]

    return div(".anything-lists")[
        [
            section(style=colour_style(label), role="group", aria_label=f"Cluster {label + 1}")[
                div(".anything-head")[item(medoid), size(label)],
                div(".anything-heap")[
                    listed(
                        order[run.step.labels[order] == label][1:].tolist(), _MOST_SHOWN // run.k
                    )
                ],
            ]
            for label, medoid in enumerate(medoids)
        ]
    ]
