"""The two-dimensional data that a learner can pick, each with the box that it is drawn in."""

import csv
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_points
from centroid_lab.algorithms.datasets import SHAPES, make_dataset
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.assets import read_asset

Box = tuple[float, float, float, float]  # left, bottom, right, top

ASPECT = 1.5  # every plot of points is this much wider than high, with one scale on both axes
MAX_POINTS = 5_000
SHAPE_BOX: Box = (-7.0, -3.0, 107.0, 73.0)
TITLES = {**SHAPES, "penguins": "Penguins", "iris": "Iris flowers", "blank": "Blank sheet"}


@dataclass(frozen=True, eq=False)
class PointSet:
    points: Array
    box: Box
    about: str
    true_k: int | None = None
    axes: tuple[str, str] = ("", "")

    def __post_init__(self) -> None:
        freeze_arrays(self)


@lru_cache(maxsize=32)
def point_set(
    name: str, n: int = 300, seed: int = 0, clusters: int | None = None, spread: float = 1.0
) -> PointSet:
    """One of TITLES. Only the made-up shapes heed the other arguments."""
    if name in SHAPES:
        made = make_dataset(name, n, seed, clusters and min(clusters, n), spread)
        return PointSet(made.points, SHAPE_BOX, "Made-up points.", made.true_k)
    if name == "blank":
        return PointSet(np.empty((0, 2)), SHAPE_BOX, "Points that you draw.")
    return {"penguins": _penguins, "iris": _iris}[name]()


def own_points(points: ArrayLike) -> PointSet:
    checked = check_points(points)
    if checked.shape[1] != 2:
        raise ValueError(f"The plot needs 2 columns, x and y, but there are {checked.shape[1]}.")
    if len(checked) > MAX_POINTS:
        raise ValueError(f"The plot takes at most {MAX_POINTS:,} points, not {len(checked):,}.")
    return PointSet(checked, box_around(checked), "Your own points.")


def box_around(points: Array, aspect: float = ASPECT, margin: float = 0.08) -> Box:
    """The smallest box of this shape that holds the points, with a margin on every side."""
    low, high = points.min(axis=0), points.max(axis=0)
    (x, y), (width, height) = (low + high) / 2, high - low
    half = (max(width, height * aspect) or max(abs(x), abs(y), 1)) * (0.5 + margin)
    return float(x - half), float(y - half / aspect), float(x + half), float(y + half / aspect)


@cache
def _penguins() -> PointSet:
    measured = measured_columns("penguins.csv", "flipper_length_mm", "bill_length_mm")
    points = ((measured - measured.mean(axis=0)) / measured.std(axis=0)).round(3)
    about = "342 penguins of three species. Palmer Station data: Horst, Hill and Gorman (CC0)."
    axes = "flipper length (standardised)", "bill length (standardised)"
    return PointSet(points, box_around(points), about, 3, axes)


@cache
def _iris() -> PointSet:
    points = measured_columns("iris.csv", "petal_length_cm", "petal_width_cm")
    about = "150 irises of three species. Data: Anderson (1935) and Fisher (1936)."
    return PointSet(points, box_around(points), about, 3, ("petal length (cm)", "petal width (cm)"))


def measured_columns(file: str, *names: str) -> Array:
    """The rows of one of the bundled tables that have all of these measurements."""
    rows = csv.DictReader(read_asset(f"data/{file}").splitlines())
    cells = [[row[name] for name in names] for row in rows]
    return np.array([row for row in cells if "NA" not in row], dtype=float)
