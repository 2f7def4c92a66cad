"""Made-up tables of 150 rows, each built to show one pitfall."""

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.step import Array

ROWS = 150
GROUPS = np.arange(ROWS) % 3
LEVELS = {"colour": ("blue", "green", "red", "yellow"), "risk": ("low", "medium", "high", "severe")}

Columns = dict[str, Array]


def staff() -> Columns:
    """Two groups earn alike and differ in age."""
    age, salary = _three_groups(1, [(26, 42_000), (58, 46_000), (43, 88_000)], (3.5, 9_500))
    return {"age": age.round(), "salary": salary.round(-2)}


def staff_with_gaps() -> Columns:
    """The same people, with every fifth salary missing."""
    columns = staff()
    return columns | {"salary": np.where(np.arange(ROWS) % 5 == 0, np.nan, columns["salary"])}


def parcels(unit: str) -> Columns:
    """Short and light, long and light, short and heavy. `unit` is "m" or "mm"."""
    length, weight = _three_groups(2, [(0.45, 6), (1.3, 6.5), (0.5, 17)], (0.11, 1.7))
    millimetres = (1_000 * length).round()
    lengths = millimetres if unit == "mm" else millimetres / 1_000
    return {f"length ({unit})": lengths, "weight (kg)": weight.round(1)}


def orders(category: str) -> Columns:
    """A price that has no groups, and a category from LEVELS."""
    price = RandomState(3).uniform(10, 60, ROWS).round(2)
    return {"price": price, category: np.resize(LEVELS[category], ROWS)}


def shoppers() -> Columns:
    """Three kinds of shopper, and four rows that are far from them all."""
    spend, visits = _three_groups(4, [(45, 8), (55, 21), (125, 14)], (11, 2))
    spend[:4], visits[:4] = (520, 470, 560, 500), (12, 17, 15, 10)
    return {"spend": spend.round(), "visits": visits.round(1)}


def flats() -> Columns:
    """Flats in town and flats in the suburbs, of all sizes. The size is there twice."""
    random = RandomState(5)
    area = random.uniform(30, 130, ROWS).round()
    distance = np.where(np.arange(ROWS) % 2, 14, 4) + random.normal(0, 1.2, ROWS)
    return {
        "area (m²)": area,
        "distance (km)": distance.round(1),
        "area (ft²)": (area * 10.764).round(),
    }


def with_noise_columns(count: int) -> Array:
    """Two columns that hold three clear groups, then noise, up to `count` columns in all."""
    corners = np.array([(-3.6, -2.1), (3.6, -2.1), (0, 4.2)])
    points = RandomState(8).normal(size=(count, ROWS)).T
    points[:, :2] += corners[GROUPS]
    return points.round(3)


def _three_groups(
    seed: int, centers: list[tuple[float, float]], spread: tuple[float, float]
) -> Array:
    scatter = RandomState(seed).normal(size=(ROWS, 2)) * spread
    columns: Array = (np.array(centers)[GROUPS] + scatter).T
    return columns
