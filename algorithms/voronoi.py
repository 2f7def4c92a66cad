"""Voronoi cells: the part of the plane that is nearer to one centre than to any other."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from centroid_lab.algorithms.checks import LARGEST, check_numbers

Box: TypeAlias = tuple[float, float, float, float]  # x0, y0, x1, y1
Corners: TypeAlias = list[tuple[float, float]]


def voronoi(centers: ArrayLike, box: Box) -> list[NDArray[np.float64]]:
    """One anticlockwise (m, 2) polygon for each of the (K, 2) centres, in order.

    Each cell starts as the whole box, and every rival centre cuts off what is nearer to it.
    A centre that wins no part of the box gets a (0, 2) array. Of equal centres, the first wins.
    """
    sites = check_centers_and_box(centers, box)
    x0, y0, x1, y1 = box
    cells = []
    for own, (x, y) in enumerate(sites.tolist()):
        # Measuring from the centre keeps tiny gaps exact when they lie far from the origin.
        cell = [(x0 - x, y0 - y), (x1 - x, y0 - y), (x1 - x, y1 - y), (x0 - x, y1 - y)]
        offsets = sites - sites[own]
        gaps = (offsets**2).sum(axis=1)
        for gap, rival in sorted(zip(gaps.tolist(), range(len(sites)), strict=True)):
            if gap == 0:
                cell = [] if rival < own else cell
            elif gap > 4 * max((u * u + v * v for u, v in cell), default=0):
                break  # the halfway line misses the cell, as will those of all farther rivals
            else:
                cell = _nearer_side(cell, *offsets[rival].tolist())
        cells.append(as_polygon(cell, sites[own]))
    return cells


def _nearer_side(cell: Corners, dx: float, dy: float) -> Corners:
    """The part of a convex cell that is nearer to (0, 0) than to (dx, dy)."""
    halfway = (dx * dx + dy * dy) / 2
    beyond = [u * dx + v * dy - halfway for u, v in cell]
    kept = []
    for corner, (u, v) in enumerate(cell):
        before, now = beyond[corner - 1], beyond[corner]
        if before < 0 < now or now < 0 < before:
            last_u, last_v = cell[corner - 1]
            share = before / (before - now)
            kept.append((last_u + share * (u - last_u), last_v + share * (v - last_v)))
        if now <= 0:
            kept.append((u, v))
    return kept


def as_polygon(corners: Corners, origin: NDArray[np.float64]) -> NDArray[np.float64]:
    """Corners measured from an origin, as an array without repeats. A line or a dot is empty."""
    distinct = [corner for at, corner in enumerate(corners) if corner != corners[at - 1]]
    return origin + np.array(distinct) if len(distinct) >= 3 else np.empty((0, 2))


def check_centers_and_box(centers: ArrayLike, box: Box) -> NDArray[np.float64]:
    """The centres as a (K, 2) array, if cells can be drawn for them in this box."""
    sites = check_numbers(centers, "centres").astype(float)
    if sites.size and (sites.ndim != 2 or sites.shape[1] != 2):
        raise ValueError("Cells are drawn in two dimensions: give each centre as (x, y).")
    if not (np.abs(sites) <= LARGEST).all():
        raise ValueError("A centre has a missing or infinite value: give two numbers for each.")
    sides = check_numbers(box, "sides of the box")
    if (
        sides.shape != (4,)
        or not (np.abs(sides) <= LARGEST).all()
        or (sides[:2] >= sides[2:]).any()
    ):
        raise ValueError("Give the box as four numbers (x0, y0, x1, y1), with x0 < x1 and y0 < y1.")
    return sites.reshape(-1, 2)
