"""The basin map: a colour for each ending, beneath the points and the centroids."""

from functools import lru_cache

import numpy as np
from bokeh.models import ImageRGBA
from htpy import Node, div

from centroid_lab.algorithms.basins import tile_middles
from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.state.point_sets import PointSet
from centroid_lab.app.state.starts.basin import Chart, Region

# Unlike the clusters' colours, since these stand for whole endings. Letters back them up.
REGION_COLOURS = ("#44aa99", "#ddcc77", "#cc6677", "#88ccee", "#aa4499", "#7766dd")
_RARE_COLOUR = "#8791a1"
_SHADES = np.array([84, 150, 118], np.uint8)  # opacities that tell look-alike endings apart


class BasinPlot(ClusterPlot):
    def __init__(self) -> None:
        super().__init__("Basin map", is_main=False)
        self._glyph = ImageRGBA(image="image", x="x", y="y", dw="width", dh="height")
        self._map = self.canvas.layer(self._glyph, "image", "x", "y", "width", "height")
        self.canvas.plot.renderers[-1].level = "image"

    def paint(self, chart: Chart | None, data: PointSet, *, faded: bool) -> Node:
        """Colour the tiles, and return the regions' letters, to lay over the plot."""
        if chart is None:
            self._map.clear()
            return None
        left, bottom, right, top = data.box
        size = {"width": [right - left], "height": [top - bottom]}
        self._map.show(image=[_pixels(chart)], x=[left], y=[bottom], **size)
        self._glyph.global_alpha = 0.45 if faded else 1
        return not faded and _letters(chart, data)


@lru_cache(maxsize=16)
def _pixels(chart: Chart) -> Array:
    tiles = chart.basins.tiles
    pixels = np.empty((*tiles.shape, 4), np.uint8)
    pixels[:] = [*bytes.fromhex(_RARE_COLOUR[1:]), _SHADES[0]]
    for region, colour in zip(chart.regions, REGION_COLOURS, strict=False):
        _, variation = np.unique(tiles[region.tiles], return_inverse=True)
        pixels[region.tiles, :3] = list(bytes.fromhex(colour[1:]))
        pixels[region.tiles, 3] = _SHADES[variation % len(_SHADES)]
    return pixels.view(np.uint32)[..., 0]


@lru_cache(maxsize=16)
def _letters(chart: Chart, data: PointSet) -> Node:
    size, (left, bottom, right, top) = len(chart.basins.tiles), data.box
    middles = tile_middles(data.box, size)
    x, y = data.points.T
    is_clear = np.histogram2d(y, x, size, [(bottom, top), (left, right)])[0] == 0

    def letter(region: Region) -> Node:
        room = region.tiles & is_clear
        place = middles[_innermost(room if room.any() else region.tiles)]
        return div(".mark.starts-letter", style=at(data.box, *place))[region.letter]

    return [letter(region) for region in chart.regions]


def _innermost(tiles: Array) -> tuple[int, int]:
    """A tile deep inside a region: one of the last left, as its edge is peeled away."""
    core = tiles
    while True:
        padded = np.pad(core, 1)
        peeled = core & padded[2:, 1:-1] & padded[:-2, 1:-1] & padded[1:-1, 2:] & padded[1:-1, :-2]
        if not peeled.any():
            left = np.argwhere(core)
            row, column = left[len(left) // 2]
            return row, column
        core = peeled
