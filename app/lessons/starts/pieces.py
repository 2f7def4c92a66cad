"""Pieces of the page that several tabs of the lesson on starts use."""

from htpy import Node

from centroid_lab.algorithms import SHAPES
from centroid_lab.algorithms.endings import Ending
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.plots.thumbnails import data_tiles
from centroid_lab.app.state.point_sets import MAX_POINTS, PointSet
from centroid_lab.app.state.starts.basin import BasinMap
from centroid_lab.app.state.starts.census import Census
from centroid_lab.app.state.starts.state import DATA_SETS, MAX_K, StartsState
from centroid_lab.app.ui.controls import shuffle_button, slider
from centroid_lab.app.ui.layout import note, progress, row, stopped


def ending_picture(data: PointSet, ending: Ending) -> Node:
    layers = {"colours", "centroids", "cells"}
    scene = Scene(data.points, data.box, ending.labels, ending.centers, layers=layers)
    return picture(scene, zoom=2.6, most_points=160)


def unfinished(label: str, work: Census | BasinMap, share: float | None = None) -> Node:
    """Progress with Cancel or, once cancelled, a way to go on."""
    if work.busy:
        return progress(label, share, work.cancel)
    return stopped("Stopped", work.resume)


def point_settings(state: StartsState) -> Node:
    return [
        data_tiles(DATA_SETS, state.data, lambda data: state.change(data=data)),
        slider("K", state.k, lambda k: state.change(k=k), 2, MAX_K, live=False),
        state.data in SHAPES
        and slider(
            "Points", state.n, lambda n: state.change(n=n), 10, MAX_POINTS, step=10, live=False
        ),
        row(
            shuffle_button("New points", state.new_points),
            note(state.setting.data.about),
        ),
    ]
