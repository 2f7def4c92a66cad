"""What is laid over the map of the items: their names, and the pair being looked at."""

from collections.abc import Callable
from functools import partial

import numpy as np
from htpy import Node, button, div

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.anything.collection import Pair
from centroid_lab.app.ui.rendering import action
from centroid_lab.app.wording import shorten

# Pixels, on a map of the usual size.
_MAP, _REACH, _MEDOID_RADIUS = 350, 24, 11
_LETTER, _LINE = 6.2, 13
_MOST_TRIED = 150
_MOST_CHECKS = 60_000  # names times points; a crowded map has room for few names anyway
_SIDES = {"east": (1, 0), "west": (-1, 0), "south": (0, -1), "north": (0, 1)}


def item_near(scene: Scene, medoids: list[int], position: Array) -> int | None:
    """The item under the pointer. A medoid's marker covers its neighbours, so it comes first."""
    gaps = np.hypot(*(scene.points - position).T) * _MAP / (scene.box[2] - scene.box[0])
    covering = [row for row in medoids if gaps[row] < _MEDOID_RADIUS]
    row = min(covering, key=gaps.__getitem__, default=int(gaps.argmin()))
    return row if gaps[row] < _REACH else None


def name_tags(
    scene: Scene, names: tuple[str, ...], medoids: list[int], on_click: Callable[[int], object]
) -> Node:
    """The medoids' names, and as many others as fit without covering a name or a point."""
    left, bottom, right, _ = scene.box
    spots = (scene.points - (left, bottom)) * _MAP / (right - left)
    radii = np.full(len(spots), 4)
    radii[medoids] = _MEDOID_RADIUS
    taken = np.hstack([spots - radii[:, None], spots + radii[:, None]])
    tags, tried = [], min(len(names), _MOST_TRIED, _MOST_CHECKS // len(names))
    for row in dict.fromkeys([*medoids, *range(tried)]):
        text = shorten(names[row], 18)
        half = np.array([len(text) * _LETTER + 4, _LINE]) / 2
        centres = spots[row] + (half + radii[row] + 1) * list(_SIDES.values())
        frames = np.hstack([centres - half, centres + half])
        covers = (frames[:, None, :2] < taken[:, 2:]) & (frames[:, None, 2:] > taken[:, :2])
        outside = (frames < 0).any(axis=1) | (frames > _MAP).any(axis=1)
        trouble = covers.all(axis=2).sum(axis=1) + len(taken) * outside
        side = int(trouble.argmin())
        if row in medoids or not trouble[side]:
            taken = np.vstack([taken, frames[side]])
            tag = button(
                class_=["mark anything-tag", list(_SIDES)[side], {"head": row in medoids}],
                type="button",
                tabindex="-1",  # the lists serve the keyboard
                style=at(scene.box, *scene.points[row]),
                data_action=action(f"tag {row}", partial(lambda row, _: on_click(row), row)),
            )
            tags.append(tag[text])
    return div(aria_hidden="true")[tags]


def pair_marks(scene: Scene, pair: Pair) -> Node:
    ends = scene.points[list(pair)]
    return [
        polyline(scene.box, ends[:, 0].tolist(), ends[:, 1].tolist(), "thin"),
        [div(".mark.ring", style=at(scene.box, *end)) for end in ends],
    ]
