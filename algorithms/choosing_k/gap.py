"""The gap statistic: how much better the data clusters than structureless data of its extent."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.step import Array, freeze_arrays

EVIDENCE = 4.0  # standard errors by which the largest gap must beat the gap at K = 1


@dataclass(frozen=True, eq=False)
class Gap:
    """One value for each K from 1. NaN marks a K at which a fit is exact, so the gap is endless."""

    values: Array  # the mean of the references' log costs, minus the data's log cost
    errors: Array  # the standard error of each value
    noise_costs: Array  # the references' typical cost: their geometric mean
    exact_k: int | None  # where the data's cost reaches 0 because its points repeat
    usable: int  # a K above this leaves under two points a cluster, too few to judge
    references: int  # how many structureless sets the data was compared with

    def __post_init__(self) -> None:
        freeze_arrays(self)

    @property
    def best_k(self) -> int:
        """The K with the largest gap."""
        return self.exact_k or self._peak + 1

    @property
    def lead(self) -> float:
        """By how many standard errors the largest finite gap beats the gap at K = 1."""
        peak = self._peak
        return float((self.values[peak] - self.values[0]) / self.errors[peak]) if peak else 0.0

    @property
    def finds_clusters(self) -> bool:
        return self.best_k > 1 and (self.exact_k is not None or self.lead > EVIDENCE)

    @property
    def textbook_k(self) -> int:
        """The first K whose gap is within one standard error of the next. It often stops early."""
        stops = self.values[:-1] >= self.values[1:] - self.errors[1:]
        return int(stops.argmax()) + 1 if stops.any() else len(self.values)

    @property
    def _peak(self) -> int:
        return int(np.nan_to_num(self.values[: self.usable], nan=-np.inf).argmax())


def gap_statistic(costs: Array, reference_costs: Array, n: int) -> Gap:
    """Compare (Ks,) costs of n points with (references, Ks) costs of as many structureless ones."""
    logs = np.log(np.where(reference_costs > 0, reference_costs, np.nan))
    typical = logs.mean(axis=0)
    errors = logs.std(axis=0) * np.sqrt(1 + 1 / len(logs))
    values = typical - np.log(np.where(costs > 0, costs, np.nan))
    usable = max(1, n // 2)
    exact = np.flatnonzero(costs[:usable] <= 0)
    return Gap(
        values,
        np.where(np.isnan(values), np.nan, errors),
        np.nan_to_num(np.exp(typical)),
        int(exact[0]) + 1 if len(exact) else None,
        usable,
        len(logs),
    )


def structureless(points: Array, n: int, random: RandomState) -> Array:
    """n points spread evenly over the box that fits round `points`, along their principal axes.

    The box is turned with the data, or one slanted cloud would look like a find in an empty box.
    """
    middle = points[0] + (points - points[0]).mean(axis=0)
    centred = points - middle
    axes = np.linalg.svd(centred, full_matrices=False)[2]
    # An axis may come back pointing either way, and a seed must mean the same on every machine.
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1))
    turned = centred @ axes.T
    drawn: Array = random.uniform(turned.min(axis=0), turned.max(axis=0), (n, len(axes)))
    spread: Array = drawn @ axes + middle
    return spread
