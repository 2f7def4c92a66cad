"""Alternating k-medoids, and PAM's BUILD and SWAP."""

from itertools import islice, pairwise, product

import kmedoids as peer
import numpy as np
import pytest

from centroid_lab.algorithms import build, kmedoids, pam
from tests.algorithms.samples import blobs, data_for, last, read

both = pytest.mark.parametrize("run", [kmedoids, pam])


@pytest.mark.parametrize(
    ("k", "after_build", "after_swap", "rows"),
    [
        (3, 25.68229, 21.59293, [17, 32, 52]),
        (4, 17.22898, 11.48637, [10, 32, 52, 70]),
        (5, 12.09864, 10.39579, [10, 32, 47, 52, 70]),
    ],
)
def test_pam_matches_r_on_ruspini(reference, k, after_build, after_swap, rows):
    matrix = data_for("pam", read(reference, "ruspini"))
    steps = list(pam(matrix, build(matrix, k)))
    assert steps[0].cost / 75 == pytest.approx(after_build, abs=1e-5)
    assert steps[-1].cost / 75 == pytest.approx(after_swap, abs=1e-5)
    assert sorted(steps[-1].medoids + 1) == rows


def test_pam_matches_r_on_agriculture(reference):
    table = read(reference, "agriculture")
    matrix = data_for("pam", table[["x", "y"]])
    labels = last(pam(matrix, build(matrix, 2))).labels
    assert set(table.country[labels == labels[table.country == "GR"]]) == {"GR", "P", "E", "IRL"}


@pytest.mark.parametrize("seed", range(10))
def test_all_three_equal_the_kmedoids_package(seed):
    matrix, start = data_for("pam", blobs(seed, 150, columns=3)), np.arange(2 + seed % 4)
    assert set(build(matrix, len(start))) == set(peer.pam_build(matrix, len(start)).medoids)
    theirs, steps = peer.pam(matrix, start.copy()), list(pam(matrix, start))
    assert set(steps[-1].medoids) == set(theirs.medoids)
    assert len(steps) == 1 + theirs.n_swap
    alternated = last(kmedoids(matrix, start))
    assert alternated.cost == pytest.approx(peer.alternating(matrix, start.copy()).loss)


@pytest.mark.parametrize("seed", range(10))
def test_each_pam_step_makes_the_best_swap_of_all_and_names_it(seed):
    upper = np.triu(np.random.RandomState(seed).randint(0, 20, (12, 12)), 1)
    matrix = upper + upper.T

    def best_after_a_swap(medoids):
        trials = ({*medoids} - {out} | {new} for out, new in product(medoids, range(12)))
        return min(matrix[list(trial)].min(axis=0).sum() for trial in trials)

    steps = list(pam(matrix, range(1 + seed % 4)))
    assert (steps[0].phase, steps[0].swap) == ("assign", None)
    for before, after in pairwise(steps):
        assert after.phase == "swap"
        assert after.cost == best_after_a_swap(before.medoids) < before.cost
        moved = before.medoids != after.medoids
        assert after.swap == (*before.medoids[moved], *after.medoids[moved])
    assert steps[-1].cost == best_after_a_swap(steps[-1].medoids)


@both
def test_coinciding_medoids_each_keep_their_own_cluster(run):
    for step in run(data_for("pam", [3, 3, 3, 9]), [0, 1]):
        assert step.labels[step.medoids].tolist() == [0, 1]


def test_pam_escapes_from_coinciding_medoids():
    assert last(pam(data_for("pam", [3, 3, 3, 9]), [0, 1])).cost == 0


@both
@pytest.mark.parametrize("start", [2, 3])
def test_no_medoid_moves_for_a_gain_that_is_only_rounding(run, start):
    matrix = data_for("pam", [0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    assert last(run(matrix, [start])).medoids.tolist() == [start]


@both
def test_a_run_ends_though_the_diagonal_is_zero_only_to_rounding(run):
    matrix = data_for("pam", [3, 3, 9]) + 1e-15 * np.eye(3)
    assert last(islice(run(matrix, [0, 1, 2]), 50)).converged


@both
def test_a_row_without_weight_never_becomes_a_medoid(run):
    matrix = data_for("pam", [(0, 0), (2, 0), (1, 2), (1, 0.6)])
    assert last(run(matrix, [2])).medoids.tolist() == [3]
    assert last(run(matrix, [2], [1, 1, 1, 0])).medoids.tolist() == [0]


def test_build_never_takes_a_row_twice():
    assert build(np.zeros((3, 3)), 3).tolist() == [0, 1, 2]
