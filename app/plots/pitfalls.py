"""The pictures of the lesson on preparing data."""

from functools import cache
from itertools import combinations, product

import numpy as np
from htpy import Node, b, div, figcaption, figure, h2, span, table, tbody, td, th, thead, tr
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import ticks, with_axes
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.lettering import Lettering
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.preparing.dimensions import HISTOGRAM_EDGES, Curse, neighbours
from centroid_lab.app.state.preparing.pairs import Grid, Pair, Side
from centroid_lab.app.wording import amount, hundredths, portion

_BOX = (0.0, 0.0, 1.15, 1.0)  # each axis is stretched to fill it, so no cells are drawn


def side_view(plot: ClusterPlot, pair: Pair, side: Side) -> Node:
    """One of the pair, in its own units. Rows that changed cluster are ringed in the second."""
    same_units = [each.points for each in (pair.before, pair.after) if each.axes == side.axes]
    low, high = np.vstack(same_units).min(axis=0), np.vstack(same_units).max(axis=0)
    low, high = low - 0.07 * (high - low), high + 0.07 * (high - low)
    stretch = np.array(_BOX[2:]) / (high - low)
    points = (side.points - low) * stretch
    means = [points[side.labels == label].mean(axis=0) for label in range(side.labels.max() + 1)]
    is_after = side is pair.after
    rings = pair.changed if is_after else None
    scene = Scene(points, _BOX, side.labels, np.array(means), switched=rings)
    labels = [ticks(low[0], high[0]), dict(enumerate(pair.levels)) or ticks(low[1], high[1])]
    across, up = (
        {float((value - low[axis]) * stretch[axis]): text for value, text in labels[axis].items()}
        for axis in (0, 1)
    )
    when = "After: " if is_after else "Before: "
    lettering = Lettering(when + side.title, side.axes)
    drawn = plot.view(scene.without("cells", "lines"), item="row", lettering=lettering)
    return figure(".pitfall")[
        h2[span[when], side.title],
        with_axes(
            drawn, _BOX, x_ticks=across, y_ticks=up, x_title=side.axes[0], y_title=side.axes[1]
        ),
        _shares(side.shares),
    ]


def grid_view(grid: Grid) -> Node:
    """A heat map small enough to hold its numbers."""
    largest = np.abs(grid.values).max()

    def cell(value: float) -> Node:
        return td(style=f"--heat:{45 * abs(value) / largest:.0f}%")[hundredths(value)]

    return table(".heat-table", aria_label=grid.title)[
        thead[tr[td, [th(scope="col")[name] for name in grid.names]]],
        tbody[
            [
                tr[th(scope="row")[name], map(cell, values)]
                for name, values in zip(grid.names, grid.values, strict=True)
            ]
        ],
    ]


def histogram(curse: Curse) -> Node:
    heights = 100 * curse.histogram / curse.histogram.max()
    used = np.flatnonzero(curse.histogram)
    least, most = HISTOGRAM_EDGES[used[0]], HISTOGRAM_EDGES[used[-1] + 1]
    told = f"Distances between rows run from {least:.2f} to {most:.2f} times their average."
    bars = div(".canvas.histogram", role="img", aria_label=told)[
        [span(style=f"height:{height:.1f}%") for height in heights]
    ]
    box = (0, 0, float(HISTOGRAM_EDGES[-1]), 1)
    return with_axes(bars, box, y_ticks={}, x_title="distance between two rows ÷ the average")


@cache
def drifting(dimensions: int) -> Node:
    """Points in a line, a square or a cube, each joined to its nearest neighbour."""
    found = neighbours(dimensions)
    corners = np.array(list(product((0, 1), repeat=dimensions)))
    edges = [pair for pair in combinations(corners, 2) if np.abs(pair[0] - pair[1]).sum() == 1]
    links = list(zip(found.points, found.points[found.nearest], strict=True))
    dots = [(point, point) for point in found.points]
    paths = Markup().join(
        Markup('<path class="{}" d="{}"/>').format(
            kind, "".join(f"M{_flat(begin)}L{_flat(end)}" for begin, end in lines)
        )
        for kind, lines in (("edges", edges), ("links", links), ("dots", dots))
    )
    name = "1 dimension" if dimensions == 1 else f"{dimensions} dimensions"
    return Markup(
        figure(".drifting")[
            Markup('<svg viewBox="0 0 150 150" aria-hidden="true">{}</svg>').format(paths),
            figcaption[b[name], f": nearest neighbour {amount(found.mean_gap, 2)} away"],
        ]
    )


def _flat(point: Array) -> str:
    """A place in the unit line, square or cube, on the page. Depth runs up and to the right."""
    origin = {1: (25, 75), 2: (25, 125), 3: (8, 142)}[len(point)]
    x, y = origin + point @ np.array([(100, 0), (0, -100), (34, -34)])[: len(point)]
    return f"{x:.1f} {y:.1f}"


def _shares(shares: dict[str, float]) -> Node:
    return (
        bool(shares)
        and figcaption(".shares")[
            div(aria_hidden="true")[[span(style=f"flex:{share:.4f}") for share in shares.values()]],
            "Say in the distances: ",
            ", ".join(f"{name} {portion(share)}" for name, share in shares.items()),
        ]
    )
