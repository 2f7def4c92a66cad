"""A learner's brushwork on a set of points, in a form small enough for a link."""

import base64
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.point_sets import MAX_POINTS, PointSet
from centroid_lab.app.state.saved import Fields

ERASER_RADIUS = 0.04  # these three are shares of the plot's width
SPRAY_RADIUS = 0.016
SPRAY_SPACING = 0.008
_GRID = 65_535  # a drawn point is two 16-bit positions within the box


@dataclass(frozen=True, eq=False)
class Drawing:
    base: PointSet
    erased: frozenset[int] = frozenset()  # row numbers in the base
    added: Array = field(default_factory=lambda: np.empty((0, 2), "<u2"))

    @property
    def is_edited(self) -> bool:
        return bool(self.erased or len(self.added))

    @cached_property
    def points(self) -> Array:
        return np.vstack([np.delete(self.base.points, list(self.erased), axis=0), self._drawn])

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.points @ [1, 1j]))

    @property
    def width(self) -> float:
        return self.base.box[2] - self.base.box[0]

    def with_points(self, points: Array) -> "Drawing":
        room = MAX_POINTS - len(self.points)
        if room <= 0:
            raise ValueError(f"The plot is full at {MAX_POINTS:,} points. Erase some first.")
        low, high = np.reshape(self.base.box, (2, 2))
        on_grid = (((points[:room] - low) / (high - low)).clip(0, 1) * _GRID).round()
        return replace(self, added=np.vstack([self.added, on_grid.astype("<u2")]))

    def sprayed(self, path: Array) -> "Drawing":
        """With points scattered along the path, which is as `along` returns it."""
        random = np.random.RandomState(len(self.added))
        return self.with_points(path + random.normal(0, SPRAY_RADIUS * self.width, path.shape))

    def without_near(self, path: Array) -> "Drawing":
        def touched(points: Array) -> Array:
            gaps = np.abs((points @ [1, 1j])[:, None] - path @ [1, 1j])
            near: Array = gaps.min(axis=1) <= ERASER_RADIUS * self.width
            return near

        erased = self.erased.union(np.flatnonzero(touched(self.base.points)).tolist())
        added = self.added[~touched(self._drawn)]
        is_same = erased == self.erased and len(added) == len(self.added)
        return self if is_same else Drawing(self.base, erased, added)

    def along(self, path: Array) -> Array:
        """Evenly spaced places on a path, leaving out its beginning."""
        travelled = np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()]
        spacing = SPRAY_SPACING * self.width
        stops = np.arange(spacing, travelled[-1], spacing)[:500]
        return np.column_stack([np.interp(stops, travelled, axis) for axis in path.T])

    @cached_property
    def fields(self) -> dict[str, str]:
        mask = np.zeros(max(self.erased, default=-1) + 1, bool)
        mask[list(self.erased)] = True
        saved = {"drawn": pack(self.added), "erased": pack(np.packbits(mask))}
        return {name: text for name, text in saved.items() if text}

    @classmethod
    def load(cls, base: PointSet, fields: Fields) -> "Drawing":
        def read_erased(text: str) -> frozenset[int]:
            rows = np.flatnonzero(np.unpackbits(unpack(text, "u1", 1)))
            if rows.max(initial=-1) >= len(base.points):
                raise ValueError("it erases points that are not there")
            return frozenset(rows.tolist())

        def read_drawn(text: str) -> Drawing:
            added = unpack(text, "<u2", 2)
            if len(erased.points) + len(added) > MAX_POINTS:
                raise ValueError(f"it makes more than {MAX_POINTS:,} points")
            return replace(erased, added=added)

        erased = cls(base, fields.read("erased", frozenset[int](), read_erased))
        return fields.read("drawn", erased, read_drawn)

    @cached_property
    def _drawn(self) -> Array:
        low, high = np.reshape(self.base.box, (2, 2))
        drawn: Array = low + self.added / _GRID * (high - low)
        return drawn


def pack(array: Array) -> str:
    """An array's bytes, as text that a link carries unchanged."""
    return base64.urlsafe_b64encode(array.tobytes()).decode().rstrip("=")


def unpack(text: str, dtype: str, columns: int) -> Array:
    try:
        raw = base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
        return np.frombuffer(raw, dtype).reshape(-1, columns)
    except ValueError:
        raise ValueError("it is damaged or cut short") from None
