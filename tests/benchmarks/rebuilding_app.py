"""The peer for `clicks`: a Panel app with the same engine and layers that rebuilds its figure."""

import sys

import numpy as np
import panel as pn
from bokeh.plotting import figure

from centroid_lab.algorithms import choose_start, kmeans, make_dataset, voronoi
from centroid_lab.app.state.point_sets import SHAPE_BOX
from centroid_lab.app.ui.palette import COLOURS


def app():
    count = int(pn.state.session_args["n"][0])
    points = make_dataset("uniform", count).points
    steps = kmeans(points, choose_start(points, 6, "partition", 0))
    plot, told = pn.pane.Bokeh(), pn.pane.Str()

    def step(_):
        now = next(steps)
        colours = np.array(COLOURS)[now.labels]
        cells = voronoi(now.centers, SHAPE_BOX)
        drawn = figure(width=770, height=513, toolbar_location=None, tools=[])
        xs, ys = [cell[:, 0] for cell in cells], [cell[:, 1] for cell in cells]
        drawn.patches(xs, ys, color=list(COLOURS[:6]), alpha=0.1)
        drawn.segment(*points.T, *now.centers[now.labels].T, color=colours, alpha=0.3)
        drawn.scatter(*points.T, color=colours, size=5)
        drawn.scatter(*now.centers.T, color=list(COLOURS[:6]), size=28)
        with pn.io.hold():
            plot.object, told.object = drawn, f"Error {now.cost:.0f}"

    step(None)
    return pn.Column(pn.widgets.Button(label="Step: next", on_click=step), told, plot)


if __name__ == "__main__":
    port = int(sys.argv[1])
    pn.serve(app, address="127.0.0.1", port=port, websocket_origin=f"127.0.0.1:{port}", show=False)
