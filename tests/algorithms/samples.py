"""Small inputs for every method, and plain twins of the engine's sums to check it against."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from centroid_lab.algorithms import METHODS

_METRICS = {"kmeans": "sqeuclidean", "kmedians": "cityblock"}


def last(steps):
    return list(steps)[-1]


def read(reference, name):
    return pd.read_csv(reference / f"{name}.csv", index_col=False)


def blobs(seed, n, k=4, columns=2):
    random = np.random.RandomState(seed)
    return random.uniform(-8, 8, (k, columns))[np.arange(n) % k] + random.randn(n, columns)


def data_for(method, points):
    """The points in the form that the method takes."""
    points = np.asarray(points, dtype=float).reshape(len(points), -1)
    if METHODS[method].takes_distances:
        return cdist(points, points)
    return points.round().astype(int) if method == "kmodes" else points


def centers_of(result):
    return result.centers if result.medoids is None else result.medoids


def table_of(method, data, centers):
    """(n, K) distances, worked out without the engine."""
    if METHODS[method].takes_distances:
        return data[:, centers]
    if method == "kmodes":
        return (data[:, None] != centers).sum(axis=2)
    return cdist(data, centers, _METRICS[method])


def assert_is_an_ending(method, data, fit, weights=None):
    """The fit has no empty cluster, states its own cost, and is where a run from it stays."""
    table = table_of(method, data, centers_of(fit))
    counts = np.ones(len(data)) if weights is None else weights
    assert fit.converged
    assert np.bincount(fit.labels, counts, table.shape[1]).all()
    np.testing.assert_allclose(fit.cost, table.min(axis=1) @ counts, rtol=1e-9)
    again = last(METHODS[method].run(data, centers_of(fit), weights))
    np.testing.assert_array_equal(again.labels, fit.labels)
    np.testing.assert_array_equal(centers_of(again), centers_of(fit))
