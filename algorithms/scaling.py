"""Scaling, so that a column's say in the distances does not depend on its unit."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_choice, check_points
from centroid_lab.algorithms.step import Array

SCALINGS = {"none": "None", "standard": "Standard", "minmax": "Min-max", "robust": "Robust"}


def scale(points: ArrayLike, rule: str = "standard") -> Array:
    """Each column on the scale that the rule names. A constant column scales to zeros."""
    return _RULES[check_choice(rule, SCALINGS, "scaling")](check_points(points))


def min_max(points: Array) -> Array:
    """From 0 at the column's smallest value to 1 at its largest."""
    return _divide(points - points.min(axis=0), np.ptp(points, axis=0))


def standard(points: Array) -> Array:
    """Population standard deviations from the column's mean."""
    # Going through 0..1 makes a constant column exactly zero, and keeps tiny squares in range.
    unit = min_max(points)
    return _divide(unit - unit.mean(axis=0), unit.std(axis=0))


def robust(points: Array) -> Array:
    """Interquartile ranges from the column's median. Outliers move neither."""
    lower, median, upper = np.percentile(points, [25, 50, 75], axis=0)
    return _divide(points - median, upper - lower)


def _divide(offsets: Array, spread: Array) -> Array:
    scaled: Array = offsets / np.where(spread > 0, spread, 1)
    return scaled


_RULES: dict[str, Callable[[Array], Array]] = {
    "none": np.array,
    "standard": standard,
    "minmax": min_max,
    "robust": robust,
}
