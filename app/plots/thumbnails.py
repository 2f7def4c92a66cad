"""Data sets are picked by their looks."""

from collections.abc import Callable, Iterable
from functools import cache

from htpy import Node, span
from markupsafe import Markup

from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.point_sets import TITLES, point_set
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.icons import icon


def data_tiles(names: Iterable[str], chosen: str, on: Callable[[str], object]) -> Node:
    """A thumbnail button for each of these keys of `point_sets.TITLES`."""
    return choice("Data set", {name: _tile(name) for name in names}, chosen, on, kind="tiles")


@cache
def _tile(name: str) -> Markup:
    data = point_set(name, 140)
    drawn = picture(Scene(data.points, data.box), zoom=3, most_points=150)
    short = {
        "uneven": "Uneven",
        "outliers": "Outliers",
        "uniform": "Noise",
        "iris": "Iris",
        "blank": "Blank",
    }
    return Markup(
        span[
            span(".thumb")[drawn if len(data.points) else icon("brush")],
            short.get(name, TITLES[name]),
        ]
    )
