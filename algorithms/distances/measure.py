"""What every distance has in common: it is worked out a tile of pairs at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.work import Work, finish

MAX_ITEMS = 5_000
Rows = NDArray[np.intp]
Matrix = NDArray[np.float64]

_CACHED_PAIRS = 200 * 200  # a tile and its scratch copy fit in the processor's cache
_SLICE_NANOSECONDS = 5_000_000


def check_item_count(count: int, advice: str = "Take a sample.") -> None:
    if count > MAX_ITEMS:
        raise ValueError(
            f"There are {count:,} items, and the limit is {MAX_ITEMS:,} distinct items. {advice}"
        )


@dataclass(frozen=True)
class Measure:
    """Items made ready for one distance, to be asked about any of their pairs by row number."""

    count: int
    tile: Callable[[Rows, Rows], Matrix]  # (a,), (b,) row numbers -> (a, b) distances
    pair_nanoseconds: float = 1.0  # a rough guess, which only sets the size of a tile

    def matrix(self, rows: ArrayLike | None = None) -> Matrix:
        """The square matrix of all the items, or of the given rows."""
        return finish(self.matrix_work(rows))

    def matrix_work(self, rows: ArrayLike | None = None) -> Work[Matrix]:
        """`matrix` in slices. Half is measured and half mirrored, so it is exactly symmetric."""
        chosen = self._rows(rows)
        check_item_count(len(chosen))
        distances = np.empty((len(chosen), len(chosen)))
        parts = list(blocks(len(chosen), 1, math.isqrt(self._pairs_a_tile)))
        for index, down in enumerate(parts):
            upper = np.triu(self.tile(chosen[down], chosen[down]), 1)
            distances[down, down] = upper + upper.T
            for across in parts[index + 1 :]:
                yield None
                tile = self.tile(chosen[down], chosen[across])
                distances[down, across] = tile
                distances[across, down] = tile.T
        yield distances

    def between(self, rows: ArrayLike | None, others: ArrayLike) -> Matrix:
        """From any number of rows (None: all) to a few others, such as the medoids."""
        first, second = self._rows(rows), self._rows(others)
        distances = np.empty((len(first), len(second)))
        for down in blocks(len(first), len(second), self._pairs_a_tile):
            distances[down] = self.tile(first[down], second)
        return distances

    @property
    def _pairs_a_tile(self) -> int:
        return int(min(_CACHED_PAIRS, _SLICE_NANOSECONDS / max(self.pair_nanoseconds, 1)))

    def _rows(self, rows: ArrayLike | None) -> Rows:
        return np.arange(self.count) if rows is None else np.asarray(rows, dtype=np.intp)
