"""The one loop behind k-means, k-medians, k-modes and alternating k-medoids.

The methods differ only in two functions:

    distances(data, centers)               -> (K, n): from each centre to each point
    update(data, labels, centers, weights) -> the best centre for each cluster

Both also take many runs at once, stacked along a leading axis, which is how the search uses them.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from centroid_lab.algorithms.step import Array, Phase, Step

Distances: TypeAlias = Callable[[Array, Array], Array]
Update: TypeAlias = Callable[[Array, Array, Array, Array], Array]


def alternate(
    data: Array, centers: Array, weights: Array, distances: Distances, update: Update
) -> Iterator[Step]:
    """Assign, update, assign, ... until an assign in which no point switches."""
    table = distances(data, centers)
    labels = assign(table, centers)
    yield record("assign", labels, centers, table, weights)
    converged = False
    while not converged:
        centers = update(data, labels, centers, weights)
        table = distances(data, centers)
        yield record("update", labels, centers, table, weights)
        before, labels = labels, assign(table, centers)
        converged = np.array_equal(labels, before)
        yield record("assign", labels, centers, table, weights, converged)


def assign(table: Array, centers: Array) -> Array:
    """Each point's nearest centre, from a (K, n) table. A tie goes to the lowest number."""
    labels, _ = nearest(table)
    return with_medoids_home(labels, table, centers).astype(np.intp)


def nearest(table: Array) -> tuple[Array, Array]:
    """`table.argmin(-2)` and `table.min(-2)`, several times quicker than NumPy's argmin."""
    k = table.shape[-2]
    gaps = table.min(axis=-2)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return k - ((table == gaps[..., None, :]).view(np.uint8) * countdown).max(axis=-2), gaps


def with_medoids_home(labels: Array, table: Array, centers: Array) -> Array:
    """Two medoids may coincide, yet each belongs to its own cluster."""
    if not are_medoids(centers, table):
        return labels
    *run, cluster = np.nonzero(np.isfinite(table[..., 0]))  # the search pads tables with infinity
    labels = labels.copy()
    labels[*run, centers[*run, cluster]] = cluster
    return labels


def are_medoids(centers: Array, table: Array) -> bool:
    """A medoid is one row number, where any other centre is a whole row."""
    return centers.ndim < table.ndim


def record(
    phase: Phase,
    labels: Array,
    centers: Array,
    table: Array,
    weights: Array,
    converged: bool = False,
) -> Step:
    """The step, with its cost: the sum of each point's distance to its own centre."""
    cost = float((weights * table[labels, np.arange(len(labels))]).sum())
    if are_medoids(centers, table):
        return Step(phase, labels, cost, converged, medoids=centers)
    return Step(phase, labels, cost, converged, centers=centers)
