"""The whole "choosing K" panel against the same work as scikit-learn loops.

Both sides: K = 1..10, 10 gap references, and 50 runs a K for each of the two kinds of stability.
The peer's parts are timed once each, at the faster of one thread and all, as they take a minute.
"""

import time
from itertools import combinations

import numpy as np
from sklearn import metrics
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from centroid_lab.algorithms import finish, make_dataset, survey, verdict
from centroid_lab.algorithms.choosing_k.gap import structureless
from tests.benchmarks.timing import report, side_by_side

KS = range(1, 11)


def peer_fits(points):
    return [KMeans(k, n_init=10, random_state=0).fit(points) for k in KS]


def peer_scores_and_gap(points):
    for fit in peer_fits(points)[1:]:
        metrics.silhouette_score(points, fit.labels_)
        metrics.calinski_harabasz_score(points, fit.labels_)
    for seed in range(10):
        peer_fits(structureless(points, len(points), np.random.RandomState(seed)))


def peer_runs(points):
    random, n, groups = np.random.RandomState(0), len(points), []
    for k in KS[1:]:
        for size in (n, round(0.8 * n)):
            groups.append(np.full((50, n), -1))
            for labels in groups[-1]:
                rows = random.permutation(n)[:size]
                labels[rows] = KMeans(k, n_init=1, random_state=random).fit(points[rows]).labels_
    return groups


def peer_agreement(groups):
    for runs in groups:
        for first, second in combinations(runs, 2):
            both = (first >= 0) & (second >= 0)
            metrics.adjusted_rand_score(first[both], second[both])


def timed(function, argument):
    began = time.perf_counter()
    result = function(argument)
    return time.perf_counter() - began, result


def faster_thread_count(points):
    def trial(threads):
        with threadpool_limits(threads):
            peer_fits(points)

    one, every = side_by_side(lambda: trial(1), lambda: trial(None), repeats=1)
    return 1 if one < every else None


def compare(n, target):
    points = make_dataset("blobs", n, seed=1).points
    (ours,) = side_by_side(lambda: verdict(finish(survey(points))), repeats=3)
    with threadpool_limits(faster_thread_count(points)):
        scores, _ = timed(peer_scores_and_gap, points)
        runs, groups = timed(peer_runs, points)
        agreement, _ = timed(peer_agreement, groups)
    report(f"whole panel, {n:,} points", ours, scores + runs + agreement, target)
    report("  if the peer's adjusted Rand were free", ours, scores + runs)


if __name__ == "__main__":
    compare(300, target=10)
    compare(2_000, target=3)
