"""Distances between things of any kind: all that k-medoids needs to know about them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from centroid_lab.algorithms.checks import check_choice
from centroid_lab.algorithms.distances.measure import Matrix, Measure, Rows, check_item_count
from centroid_lab.algorithms.distances.mixed import gower
from centroid_lab.algorithms.distances.numeric import cosine, euclidean, manhattan
from centroid_lab.algorithms.distances.sequences import hamming, levenshtein
from centroid_lab.algorithms.distances.sets import jaccard

METRICS: dict[str, Callable[[Any], Measure]] = {
    "euclidean": euclidean,
    "manhattan": manhattan,
    "cosine": cosine,
    "hamming": hamming,
    "jaccard": jaccard,
    "levenshtein": levenshtein,
    "gower": gower,
}
Metric = str | Callable[[Any, Any], float]


def distance_matrix(items: Any, metric: Metric = "euclidean") -> Matrix:
    """The (n, n) distances between n items, by a name in `METRICS` or a function of two items."""
    items = _listed(items)
    check_item_count(len(items), "Count copies once with distinct_items, or take a sample.")
    return measure(items, metric).matrix()


def measure(items: Any, metric: Metric = "euclidean") -> Measure:
    """Make any number of items ready for one distance, without yet measuring any pair."""
    items = _listed(items)
    if callable(metric):
        return _own_function(items, metric)
    return METRICS[check_choice(metric, METRICS, "distance")](items)


def _listed(items: Any) -> Any:
    if isinstance(items, str) or not np.iterable(items):
        raise ValueError('Give a list of items, such as ["cat", "dog"].')
    listed = np.asarray(items) if hasattr(items, "__array__") else list(items)
    if len(listed) == 0:
        raise ValueError("There are no items. Add at least one.")
    return listed


def _own_function(items: Any, function: Callable[[Any, Any], float]) -> Measure:
    def one(first: int, second: int) -> float:
        answer = function(items[first], items[second])
        try:
            if 0 <= float(answer) < math.inf:
                return float(answer)
        except (TypeError, ValueError):
            pass
        raise ValueError(
            f"Your function gave {answer!r} for items {first + 1} and {second + 1}. "
            "A distance is a finite number, 0 or more."
        )

    def tile(rows: Rows, others: Rows) -> Matrix:
        pairs = [(min(a, b), max(a, b)) for a in rows.tolist() for b in others.tolist()]
        known = {pair: one(*pair) for pair in dict.fromkeys(pairs) if pair[0] != pair[1]}
        return np.array([known.get(pair, 0.0) for pair in pairs]).reshape(len(rows), len(others))

    return Measure(len(items), tile, 5_000)
