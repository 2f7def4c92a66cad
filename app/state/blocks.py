"""An order for the rows of a distance matrix in which clusters show as blocks."""

import numpy as np

from centroid_lab.algorithms.step import Array, Step


def block_order(distances: Array, fit: Step, *, chained: bool = False) -> Array:
    """Cluster by cluster, each from its medoid outwards.

    Clusters come by number or, if `chained`, each after the one whose medoid is nearest.
    """
    assert fit.medoids is not None
    rows = np.arange(len(fit.labels))
    places = (
        _chain(distances[np.ix_(fit.medoids, fit.medoids)])[fit.labels] if chained else fit.labels
    )
    own = fit.medoids[fit.labels]
    return np.lexsort((distances[own, rows], own != rows, places))


def _chain(between: Array) -> Array:
    chain = [int(between.sum(axis=1).argmin())]
    while len(chain) < len(between):
        gaps = between[chain[-1]].astype(float)
        gaps[chain] = np.inf
        chain.append(int(gaps.argmin()))
    return np.argsort(chain)
