"""k-modes and PAM against the `kmodes` and Rust `kmedoids` packages, and every method's elbow.

The note on each line is how far our mean cost lies above the peer's; it should not be above it.
"""

import time
import tracemalloc

import kmedoids
import numpy as np
from kmodes.kmodes import KModes

from centroid_lab.algorithms import (
    METHODS,
    best_fit,
    build,
    distance_matrix,
    elbow,
    elbow_sweep,
    make_dataset,
    pam,
)
from tests.benchmarks.timing import report, side_by_side

SEED = 500  # the search was tuned on other seeds


def compare(case, target, ours, *peers, repeats=1):
    """Each contender returns its costs. Of several peers, the fastest counts."""
    costs = {}

    def keeping_costs(contender):
        return lambda: costs.update({contender: np.array(contender())})

    our_time, *times = side_by_side(*map(keeping_costs, (ours, *peers)), repeats=repeats)
    excess = (costs[ours] / costs[peers[0]]).mean() - 1
    report(case, our_time, min(times), target, f"cost {excess:+.3%}")


def answers(n, noise):
    random = np.random.RandomState(SEED)
    usual = random.randint(4, size=(5, 16))[np.arange(n) % 5]
    return np.where(random.rand(n, 16) < noise, random.randint(4, size=(n, 16)), usual)


def matrix_of(shape, n):
    if shape in ("blobs", "uniform"):
        return distance_matrix(make_dataset(shape, n, SEED).points, "euclidean")
    return distance_matrix(answers(n, 0.6), "hamming")


def k_modes(noise):
    rows = answers(2_000, noise)
    compare(
        f"k-modes, 2,000 x 16, K=5, {noise:.0%} noise",
        20,
        lambda: best_fit(rows, 5, "kmodes").cost,
        lambda: KModes(5, init="Huang", n_init=10, random_state=0).fit(rows).cost_,
    )


def pam_run(shape):
    matrix = matrix_of(shape, 1_000)
    compare(
        f"PAM from BUILD, 1,000 {shape}, K=10",
        5,
        lambda: list(pam(matrix, build(matrix, 10)))[-1].cost,
        lambda: kmedoids.pam(matrix, 10).loss,
        repeats=3,
    )


def pam_elbow(shape):
    matrix = matrix_of(shape, 2_000)

    def peer(threads):
        return lambda: [
            min(kmedoids.fasterpam(matrix, k, random_state=s, n_cpu=threads).loss for s in range(5))
            for k in range(1, 11)
        ]

    case = f"PAM elbow, 2,000 {shape}"
    compare(case, 2, lambda: elbow(matrix, 10, "pam").costs, peer(1), peer(-1))


def large_k(k):
    matrix = matrix_of("uniform", 2_000)
    compare(
        f"PAM best fit, 2,000 uniform, K={k}",
        None,
        lambda: best_fit(matrix, k, "pam").cost,
        lambda: min(kmedoids.fasterpam(matrix, k, random_state=s, n_cpu=1).loss for s in range(5)),
    )


def live_elbows(n):
    """What the page feels: the whole time, and the longest wait between two pauses."""
    points, matrix = make_dataset("blobs", n, SEED).points, matrix_of("blobs", n)
    for name, method in METHODS.items():
        data = matrix if method.takes_distances else answers(n, 0.5) if name == "kmodes" else points
        moments = [time.perf_counter()] + [time.perf_counter() for _ in elbow_sweep(data, 10, name)]
        whole, longest = 1e3 * (moments[-1] - moments[0]), 1e3 * np.diff(moments).max()
        print(
            f"{f'{name} elbow, {n:,} rows':<46} ours {whole:8.1f} ms longest slice {longest:.0f} ms"
        )


def memory(n):
    matrix = matrix_of("blobs", n)
    cases = {
        "PAM from BUILD": lambda: list(pam(matrix, build(matrix, 10))),
        "PAM elbow": lambda: elbow(matrix, 10, "pam"),
        "alternating elbow": lambda: elbow(matrix, 10, "kmedoids"),
        "PAM thorough": lambda: best_fit(matrix, 5, "pam", thorough=True),
        "PAM with keep_apart": lambda: best_fit(matrix, 5, "pam", keep_apart=[(0, 1)]),
    }
    for case, work in cases.items():
        tracemalloc.start()
        work()
        peak = 1 + tracemalloc.get_traced_memory()[1] / matrix.nbytes
        tracemalloc.stop()
        verdict = "met" if peak <= 2 else "MISSED"
        print(f"{f'{case}, {n:,} items':<46} memory {peak:.2f}x the matrix  target 2x {verdict}")


def main():
    for noise in (0.4, 1):
        k_modes(noise)
    for shape in ("blobs", "uniform"):
        pam_run(shape)
    for shape in ("blobs", "uniform", "answers"):
        pam_elbow(shape)
    for k in (30, 200):
        large_k(k)
    for n in (300, 5_000):
        live_elbows(n)
    memory(2_000)


if __name__ == "__main__":
    main()
