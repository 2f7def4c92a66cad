"""Basins of attraction: where k-means ends, for every position of one starting centre."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_centers, check_k, check_points
from centroid_lab.algorithms.endings import Ending, distinct_endings
from centroid_lab.algorithms.k_means import means, squared_distances
from centroid_lab.algorithms.loop import assign
from centroid_lab.algorithms.runs import many_runs
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.voronoi import Box, check_centers_and_box
from centroid_lab.algorithms.work import Work, pausing

MERGING_ROUNDS = 16  # by then few distinct runs are left


@dataclass(frozen=True, eq=False)
class Basins:
    endings: tuple[Ending, ...]  # lowest cost first; `count` is the number of tiles
    tiles: Array  # (size, size): the ending reached from each tile's middle; row 0 is the bottom

    def __post_init__(self) -> None:
        freeze_arrays(self)


def basin_map(points: ArrayLike, fixed: ArrayLike, box: Box, size: int = 64) -> Work[Basins]:
    """Run k-means from the `fixed` centres plus one more, placed on each tile of the box."""
    points = check_points(points)
    fixed = check_centers_and_box(check_centers(fixed, points), box)
    lasts = tile_middles(box, check_k(size, name="The size of the map")).reshape(-1, 1, 2)
    starts = np.concatenate([np.broadcast_to(fixed, (len(lasts), *fixed.shape)), lasts], axis=1)

    # Neighbouring starts soon reach the very same centres, and from there on need only one run.
    centers, run_of = starts.copy(), np.arange(len(starts))
    weights = np.ones(len(points))
    for _ in range(MERGING_ROUNDS):
        for part in blocks(len(centers), len(points)):
            labels = assign(squared_distances(points, centers[part]), centers[part])
            centers[part] = means(points, labels, centers[part], weights)
            yield None
        centers, merged_into = np.unique(centers, axis=0, return_inverse=True)
        run_of = merged_into.ravel()[run_of]

    runs = yield from pausing(many_runs(points, centers))
    endings, ending_of = distinct_endings(starts, runs, run_of)
    yield Basins(tuple(endings), ending_of.reshape(size, size))


def tile_middles(box: Box, size: int) -> Array:
    """(size, size, 2): the middle of each tile, row by row from the bottom left."""
    shares = (np.arange(size) + 0.5) / size
    x0, y0, x1, y1 = box
    return np.stack(np.meshgrid(x0 + shares * (x1 - x0), y0 + shares * (y1 - y0)), axis=-1)
