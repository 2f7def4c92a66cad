import numpy as np
import pytest

from centroid_lab.algorithms import METHODS, choose_starts, finish, many_runs
from tests.algorithms.samples import blobs, centers_of, data_for, last


def subsamples(starts, n):
    return (np.random.RandomState(0).rand(len(starts), n) < 0.8).astype(float)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("subsampled", [False, True])
def test_each_run_ends_exactly_as_it_would_alone(method, subsampled):
    data = data_for(method, blobs(1, 400).round(1))
    starts = choose_starts(data, 6, "random", 0, 8 if method == "pam" else 40, method)
    weights = subsamples(starts, 400) if subsampled else None
    runs = finish(many_runs(data, starts, method, weights))
    for run, start in enumerate(starts):
        steps = list(METHODS[method].run(data, start, weights[run] if subsampled else None))
        assert (runs.steps[run], runs.costs[run]) == (len(steps), steps[-1].cost)
        np.testing.assert_array_equal(runs.labels[run], steps[-1].labels)
        np.testing.assert_array_equal(centers_of(runs)[run], centers_of(steps[-1]))


@pytest.mark.parametrize("outlier", [0, 1e13])
@pytest.mark.parametrize("subsampled", [False, True])
def test_quick_k_means_finds_the_same_clusters_even_beside_a_far_outlier(outlier, subsampled):
    points = np.vstack([blobs(2, 200), (outlier, 0)]) + 1e6
    starts = choose_starts(points, 5, "plusplus", 0, 30)
    weights = subsamples(starts, 201) if subsampled else None
    exact, quick = (finish(many_runs(points, starts, "kmeans", weights, q)) for q in (False, True))
    np.testing.assert_array_equal(quick.labels, exact.labels)
    np.testing.assert_allclose(quick.costs, exact.costs, rtol=1e-5)
    np.testing.assert_allclose(quick.centers, exact.centers, rtol=0, atol=1e-4)


@pytest.mark.parametrize("subsampled", [False, True])
def test_eager_swaps_end_where_pam_finds_no_swap(subsampled):
    matrix = data_for("pam", blobs(3, 120))
    starts = choose_starts(matrix, 7, "random", 0, 60, "pam")
    weights = subsamples(starts, 120) if subsampled else np.ones((60, 120))
    runs = finish(many_runs(matrix, starts, "pam", weights if subsampled else None, quick=True))
    for run, medoids in enumerate(runs.medoids):
        end = last(METHODS["pam"].run(matrix, medoids, weights[run]))
        assert (end.swap, end.cost) == (None, runs.costs[run])
        np.testing.assert_array_equal(end.labels, runs.labels[run])
        assert weights[run, np.setdiff1d(medoids, starts[run])].all()


def test_k_modes_runs_give_back_the_users_own_values():
    runs = finish(many_runs([["a", 1], ["a", 1], ["b", 2]], [[["b", 9]]], "kmodes"))
    assert runs.centers.tolist() == [[["a", 1]]]
