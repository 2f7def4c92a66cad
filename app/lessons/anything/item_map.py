"""What is laid over the map of the items: their names, and the pair being looked at."""

from collections.abc import Callable
from functools import partial

import numpy as np
from htpy import Node, button, div

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.plots.lettering import MAP, MEDOID_RADIUS, name_places
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.anything.collection import Pair
from centroid_lab.app.ui.rendering import action

_REACH = 24  # pixels, on a map of the usual size


def item_near(scene: Scene, medoids: list[int], position: Array) -> int | None:
    """The item under the pointer. A medoid's marker covers its neighbours, so it comes first."""
    gaps = np.hypot(*(scene.points - position).T) * MAP / (scene.box[2] - scene.box[0])
    covering = [row for row in medoids if gaps[row] < MEDOID_RADIUS]
    row = min(covering, key=gaps.__getitem__, default=int(gaps.argmin()))
    return row if gaps[row] < _REACH else None


def name_tags(
    scene: Scene, names: tuple[str, ...], medoids: list[int], on_click: Callable[[int], object]
) -> Node:
    """The medoids' names, and as many others as fit without covering a name or a point."""
    tags = [
        button(
            class_=["mark anything-tag", side, {"head": row in medoids}],
            type="button",
            tabindex="-1",  # the lists serve the keyboard
            style=at(scene.box, *scene.points[row]),
            data_action=action(f"tag {row}", partial(lambda row, _: on_click(row), row)),
        )[text]
        for row, text, side in name_places(scene.points, scene.box, names, medoids)
    ]
    return div(aria_hidden="true")[tags]


def pair_marks(scene: Scene, pair: Pair) -> Node:
    ends = scene.points[list(pair)]
    return [
        polyline(scene.box, ends[:, 0].tolist(), ends[:, 1].tolist(), "thin"),
        [div(".mark.ring", style=at(scene.box, *end)) for end in ends],
    ]
