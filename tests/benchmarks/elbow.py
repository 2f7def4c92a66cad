"""The k-means elbow, K = 1..10, against KMeans(n_init=10) at its faster thread count.

The note on each line is how far our mean cost lies above the peer's; up to +0.1% is allowed.
"""

import os

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from centroid_lab.algorithms import SHAPES, elbow, make_dataset
from tests.benchmarks.timing import report, side_by_side

SEED = 500  # the search was tuned on other seeds


def faster_thread_count(points):
    def fit_with(threads):
        def fit():
            with threadpool_limits(threads, "openmp"):
                KMeans(6, n_init=3, random_state=0).fit(points)

        return fit

    counts = [1, os.cpu_count()]
    return counts[np.argmin(side_by_side(*map(fit_with, counts), repeats=3))]


def compare(case, sets, target, repeats, max_k=10):
    ks, costs, threads = range(1, max_k + 1), {}, faster_thread_count(sets[0])

    def ours():
        costs["ours"] = np.array([elbow(points, max_k).costs for points in sets])

    def peer():
        costs["peer"] = [
            [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in ks]
            for points in sets
        ]

    with threadpool_limits(threads, "openmp"):
        our_time, peer_time = side_by_side(ours, peer, repeats=repeats)
    note = f"cost {(costs['ours'] / costs['peer']).mean() - 1:+.2%}, peer threads {threads}"
    report(case, our_time / len(sets), peer_time / len(sets), target, note)


def wide_blobs(n, columns):
    random = np.random.RandomState(SEED)
    return random.uniform(-4, 4, (6, columns))[np.arange(n) % 6] + random.randn(n, columns)


def main():
    for n, target in [(50, 5), (300, 5), (1_000, 5), (5_000, 2)]:
        sets = [make_dataset(shape, n, SEED).points for shape in SHAPES]
        compare(f"{n:,} points, all {len(sets)} shapes", sets, target, repeats=1 if n > 999 else 3)
    sets = [make_dataset(shape, 50_000, SEED).points for shape in ("blobs", "uniform")]
    compare("50,000 points, blobs and noise", sets, 2, repeats=1)
    for n, target in [(300, 5), (5_000, 2), (100_000, 2)]:
        compare(f"{n:,} rows of 10 columns", [wide_blobs(n, 10)], target, 1 if n > 5_000 else 3)
    for n, columns in [(300, 500), (5_000, 100)]:
        compare(f"{n:,} rows of {columns} columns", [wide_blobs(n, columns)], None, 1)
    compare(
        "1,000 points, K up to 40", [make_dataset("blobs", 1_000, SEED, 25).points], None, 1, 40
    )


if __name__ == "__main__":
    main()
