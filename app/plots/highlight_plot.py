"""The cluster plot, with some of its points picked out and the rest faded."""

import numpy as np
from bokeh.models import Scatter

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.canvas import colour_by, marker_by
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.scene import Scene, point_size


class HighlightPlot(ClusterPlot):
    def __init__(self) -> None:
        super().__init__()
        self._picked_glyph = Scatter(
            x="x", y="y", marker=marker_by(), fill_color=colour_by(), line_color="#1b2230"
        )
        self._picked = self.canvas.layer(self._picked_glyph, "x", "y", "label", name="highlighted")

    def pick_out(self, scene: Scene, picked: Array | None) -> None:
        """`picked` is true or false for each of the scene's points; None shows all alike."""
        self._point_glyph.fill_alpha = 0.9 if picked is None else 0.2
        self._picked_glyph.size = point_size(len(scene.points)) + 2
        rows = np.flatnonzero([] if picked is None else picked)
        x, y = np.ascontiguousarray(scene.points[rows].T)
        self._picked.show(x=x, y=y, label=scene.shown_labels()[rows])
