"""PAM at a large K, where the search keeps sparse sums."""

import kmedoids
import numpy as np
import pytest

from centroid_lab.algorithms import best_fit, choose_starts, distance_matrix, finish, many_runs
from centroid_lab.algorithms.search.eager_swaps import suits_sparse_swaps
from tests.algorithms.samples import assert_is_an_ending, blobs, data_for


@pytest.mark.parametrize("dtype", [float, np.float32, np.uint8])
@pytest.mark.parametrize("subsampled", [False, True])
def test_runs_end_where_pam_finds_no_swap_even_with_ties_and_copies(dtype, subsampled):
    random = np.random.RandomState(0)
    matrix = distance_matrix(random.randint(12, size=(300, 2)), "manhattan").astype(dtype)
    weights = (random.rand(4, 300) < (0.7 if subsampled else 1)) * random.randint(1, 4, 300)
    starts = [choose_starts(matrix, 25, "random", 0, 1, "pam", each)[0] for each in weights]
    assert suits_sparse_swaps(300, 25)
    runs = finish(many_runs(matrix, starts, "pam", weights, quick=True))
    again = finish(many_runs(matrix, runs.medoids, "pam", weights))
    assert again.steps.tolist() == [1] * 4
    np.testing.assert_array_equal(runs.costs, again.costs)
    np.testing.assert_array_equal(runs.labels, again.labels)


def test_a_large_k_is_solved_as_well_as_by_fasterpam():
    matrix = data_for("pam", blobs(1, 600, k=9, columns=3))
    fit = best_fit(matrix, 50, "pam")
    assert_is_an_ending("pam", matrix, fit)
    theirs = [kmedoids.fasterpam(matrix, 50, random_state=s, n_cpu=1).loss for s in range(5)]
    assert fit.cost <= np.median(theirs)
