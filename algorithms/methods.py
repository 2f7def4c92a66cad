"""The five methods in one table, for code that serves them all."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import (
    check_categories,
    check_choice,
    check_distances,
    check_points,
)
from centroid_lab.algorithms.k_means import kmeans, means, squared_distances
from centroid_lab.algorithms.k_medians import kmedians, manhattan_distances, medians
from centroid_lab.algorithms.k_medoids import central_members, kmedoids, medoid_distances
from centroid_lab.algorithms.k_modes import kmodes, mismatches, modes
from centroid_lab.algorithms.loop import Distances, Update
from centroid_lab.algorithms.pam_swap import pam
from centroid_lab.algorithms.step import Array, Step


class Run(Protocol):
    def __call__(
        self, data: ArrayLike, start: ArrayLike, /, weights: ArrayLike | None = None
    ) -> Iterator[Step]: ...


@dataclass(frozen=True)
class Method:
    """A method's names, its run, and the two halves of its loop."""

    title: str
    cost_name: str
    center_name: str
    check: Callable[[ArrayLike], Array]
    run: Run
    distances: Distances  # (data, centres or medoids) -> (K, n)
    update: Update  # (data, labels, centres or medoids, weights) -> centres or medoids
    takes_distances: bool = False


_MEDOIDS = "sum of distances", "medoid", check_distances

METHODS = {
    "kmeans": Method(
        "k-means",
        "sum of squared distances",
        "mean",
        check_points,
        kmeans,
        squared_distances,
        means,
    ),
    "kmedians": Method(
        "k-medians",
        "sum of Manhattan distances",
        "median",
        check_points,
        kmedians,
        manhattan_distances,
        medians,
    ),
    "kmodes": Method(
        "k-modes", "number of mismatches", "mode", check_categories, kmodes, mismatches, modes
    ),
    "kmedoids": Method(
        "k-medoids (alternating)", *_MEDOIDS, kmedoids, medoid_distances, central_members, True
    ),
    # PAM swaps instead of updating. Its `update` only finds each cluster's most central member.
    "pam": Method("k-medoids (PAM)", *_MEDOIDS, pam, medoid_distances, central_members, True),
}


def method_named(name: str) -> Method:
    return METHODS[check_choice(name, METHODS, "method")]
