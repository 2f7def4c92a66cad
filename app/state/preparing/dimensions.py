"""The curse of dimensionality, measured."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from centroid_lab.algorithms import distance_matrix
from centroid_lab.algorithms.endings import try_starts
from centroid_lab.algorithms.matching import changed, renumbering
from centroid_lab.algorithms.principal_components import pca
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.state.preparing import samples
from centroid_lab.app.state.preparing.pairs import Pair, Side

COLUMN_COUNTS = [2, 3, 5, 10, 20, 50, 100, 200, 300, 500, 700, 1_000]
# As programs usually run k-means. `best_fit` would hide the pitfall: it searches far harder.
STARTS = 10
HISTOGRAM_EDGES = np.linspace(0, 2.4, 49)  # in units of the average distance


@dataclass(frozen=True, eq=False)
class Neighbours:
    points: Array  # (n, dimensions), each from 0 to 1
    nearest: Array  # each point's nearest other point
    mean_gap: float


@dataclass(frozen=True, eq=False)
class Curse:
    columns: int
    pair: Pair  # k-means on all the columns, and on two principal components
    histogram: Array  # the share of all pairs of rows in each bin of HISTOGRAM_EDGES
    contrast: float  # a row's farthest neighbour over its nearest, on average
    misplaced: tuple[int, int]  # rows outside their true group, before and after


@cache
def neighbours(dimensions: int) -> Neighbours:
    """The same 20 random points, given one, two or three coordinates."""
    points = np.random.RandomState(3).random_sample((20, 3))[:, :dimensions]
    gaps = distance_matrix(points, "euclidean") + np.diag(np.full(len(points), np.inf))
    return Neighbours(points, gaps.argmin(axis=1), float(gaps.min(axis=1).mean()))


def curse(columns: int) -> Work[Curse]:
    points = samples.with_noise_columns(columns)
    gaps = distance_matrix(points, "euclidean")
    others = np.sort(gaps, axis=1)[:, 1:]
    counts, _ = np.histogram(others / others.mean(), HISTOGRAM_EDGES)
    yield None
    components = pca(points, 2)
    flat = components.project(points)
    axes = f"PC1 ({components.shares[0]:.0%})", f"PC2 ({components.shares[1]:.0%})"
    sides = []
    for title, data in ((f"All {columns:,} columns", points), ("Two principal components", flat)):
        trial = yield from pausing(try_starts(data, 3, "plusplus", 0, STARTS))
        fit = trial.endings[0]
        labels = renumbering(fit.labels, samples.GROUPS)[fit.labels]
        sides.append(Side(title, flat, labels, axes, {}))
    before, after = (int(changed(side.labels, samples.GROUPS).sum()) for side in sides)
    contrast = float(others[:, -1].mean() / others[:, 0].mean())
    yield Curse(columns, Pair.matched(*sides), counts / others.size, contrast, (before, after))
