"""The basin map: all centroids but the last stay put, and the last is tried everywhere."""

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from centroid_lab.algorithms import best_fit_search, choose_start
from centroid_lab.algorithms.basins import Basins, basin_map, tile_middles
from centroid_lab.algorithms.endings import Ending, kinds_of
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.state.best_cost import against_best
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import rounded
from centroid_lab.app.state.point_sets import PointSet
from centroid_lab.app.state.run import MAX_STEP
from centroid_lab.app.state.starts.activity import Activity
from centroid_lab.app.wording import amount

TILES = 64  # along each side
MOST_REGIONS = 6
PREVIEW_ABOVE = 800  # points; with more, a coarse map is shown while the fine one is made


@dataclass(frozen=True, eq=False)
class Region:
    """The tiles that lead to one ending, or to another that looks like it."""

    letter: str
    ending: Ending  # the best of them
    tiles: Array  # (TILES, TILES) of bool


@dataclass(frozen=True, eq=False)
class Chart:
    basins: Basins
    regions: list[Region]  # the largest few, lowest error first
    best_cost: float


class BasinMap(Activity):
    """While `is_current` is False, `chart` is a preview, an earlier map, or None."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.chart: Chart | None = None
        self.is_current = False
        self._mapped: tuple[PointSet, list[list[float]]] | None = None

    @property
    def busy(self) -> bool:
        return self.runner.busy("basins")

    @property
    def tile(self) -> tuple[int, int]:
        """The row and column under the last centroid."""
        return self._tile_at(self.start[-1])

    @property
    def region(self) -> Region | None:
        regions = self.chart.regions if self.chart and self.is_current else []
        return next((region for region in regions if region.tiles[self.tile]), None)

    def open(self) -> None:
        assert self.setting is not None
        fixed = choose_start(self.data.points, self.setting.k - 1, "random", self.setting.seed)
        self.start_from(np.vstack([fixed, np.reshape(self.data.box, (2, 2)).mean(axis=0)]))

    def start_from(self, start: Array, step: int = 0) -> None:
        # The last centroid sits in the middle of a tile, so the tile's colour is true of it.
        last = tile_middles(self.data.box, TILES)[self._tile_at(start[-1])]
        super().start_from(np.vstack([start[:-1], last]), MAX_STEP)
        wanted = self.data, start[:-1].tolist()
        if wanted != self._mapped:
            if self._mapped and self._mapped[0] is not self.data:
                self.chart = None
            self._mapped, self.is_current = wanted, False
            self.resume()

    def move(self, index: int, position: Array) -> None:
        if 0 <= index < self.run.k:
            start = self.start.copy()
            start[index] = rounded(position, self.data.box)
            self.start_from(start)

    def resume(self) -> None:
        self.runner.start("basins", _charting(self.data, self.start[:-1]), self._receive)

    def cancel(self) -> None:
        self.runner.cancel("basins")

    def narrate(self) -> str:
        last = f"centroid {self.run.k}"
        if not self.chart or not self.is_current:
            doing = "Running k-means" if self.busy else "Press Resume to run k-means"
            return f"{doing} from {TILES**2:,} positions of {last}."
        cost = self.chart.basins.endings[self.chart.basins.tiles[self.tile]].cost
        ending = f"ending {self.region.letter}" if self.region else "a rare ending"
        return (
            f"With {last} here, k-means reaches {ending}: error {amount(cost)}, "
            f"{against_best(cost, self.chart.best_cost)}. Click the map to move it."
        )

    def _receive(self, chart: Chart) -> None:
        self.chart, self.is_current = chart, len(chart.basins.tiles) == TILES

    def _tile_at(self, position: Array) -> tuple[int, int]:
        low, high = np.reshape(self.data.box, (2, 2))
        column, row = ((position - low) / (high - low) * TILES).clip(0, TILES - 1).astype(int)
        return int(row), int(column)


def _charting(data: PointSet, fixed: Array) -> Work[Chart]:
    best = yield from pausing(best_fit_search(data.points, len(fixed) + 1))
    for size in (TILES // 4, TILES) if len(data.points) > PREVIEW_ABOVE else (TILES,):
        basins = yield from pausing(basin_map(data.points, fixed, data.box, size))
        yield Chart(basins, _regions(basins, data.points), min(best.cost, basins.endings[0].cost))


def _regions(basins: Basins, points: Array) -> list[Region]:
    kinds = kinds_of(basins.endings, points)[basins.tiles]
    found, areas = np.unique(kinds, return_counts=True)
    areas[0] = kinds.size  # the lowest error is always named, however small its basin
    largest = np.sort(found[(-areas).argsort(kind="stable")[:MOST_REGIONS]])
    return [
        Region(letter, basins.endings[kind], kinds == kind)
        for letter, kind in zip(ascii_uppercase, largest, strict=False)
    ]
