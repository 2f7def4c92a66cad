import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from centroid_lab.algorithms import METHODS, best_fit, elbow, elbow_sweep, make_dataset
from tests.algorithms.samples import assert_is_an_ending, blobs, data_for, table_of

every_method = pytest.mark.parametrize("method", METHODS)


def lowest_by_trying_everything(method, data, k):
    n = len(data)
    if METHODS[method].takes_distances:
        return min(data[list(rows)].min(axis=0).sum() for rows in combinations(range(n), k))

    def cost_of(members):
        if method == "kmodes":
            return sum(len(c) - np.unique(c, return_counts=True)[1].max() for c in members.T)
        center = (np.mean if method == "kmeans" else np.median)(members, axis=0)
        return table_of(method, members, center[None]).sum()

    groups = {g: cost_of(data[list(g)]) for m in range(n) for g in combinations(range(n), m + 1)}
    return min(
        sum(groups.get(tuple(row for row in range(n) if labels[row] == c), 0) for c in range(k))
        for labels in product([0], *[range(k)] * (n - 1))
    )


@every_method
@pytest.mark.parametrize("seed", range(4))
def test_a_thorough_fit_equals_exhaustive_search(method, seed):
    data, k = data_for(method, np.random.RandomState(seed).rand(8, 3) * 2.4), 2 + seed % 2
    fit = best_fit(data, k, method, thorough=True)
    assert fit.cost == pytest.approx(lowest_by_trying_everything(method, data, k))


@every_method
@pytest.mark.parametrize(("n", "max_k"), [(14, 14), (60, 23), (500, 6)])
@pytest.mark.parametrize("weighted", [False, True])
def test_every_fit_of_an_elbow_is_a_true_ending_and_the_curve_never_rises(
    method, n, max_k, weighted
):
    data = data_for(method, blobs(n, n).round(1))
    weights = np.random.RandomState(0).randint(0, 4, n) * 0.7 if weighted else None
    curve = elbow(data, max_k, method, weights=weights)
    assert (np.diff(curve.costs) <= 0).all()
    for k, cost, fit in zip(curve.ks, curve.costs, curve.fits, strict=True):
        assert (fit.cost, fit.labels.max() + 1) == (cost, k)
        assert_is_an_ending(method, data, fit, weights)


@pytest.mark.parametrize("method", ["kmeans", "kmedians", "kmodes"])
def test_a_fit_of_a_long_table_is_a_true_ending(method):
    data = data_for(method, blobs(0, 30_000, columns=10))
    weights = 1.0 + np.arange(30_000) % 3 if method == "kmeans" else None
    assert_is_an_ending(method, data, best_fit(data, 5, method, weights=weights), weights)


@pytest.mark.parametrize("n", [300, 6000])
def test_the_elbow_is_as_low_as_ten_scikit_learn_starts(n):
    points = make_dataset("stretched", n, 77).points
    theirs = [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in range(1, 11)]
    assert (elbow(points).costs / theirs).mean() <= 1.001


def test_many_columns_do_not_trap_the_search():
    random = np.random.RandomState(0)
    points = random.uniform(-0.4, 0.4, (6, 400))[np.arange(240) % 6] + random.randn(240, 400)
    curve = elbow(points)
    theirs = [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in range(1, 11)]
    assert (curve.costs / theirs).mean() < 1
    for fit in curve.fits:
        assert_is_an_ending("kmeans", points, fit)


def test_six_clusters_in_many_columns_are_joined_into_two_in_the_best_way():
    random = np.random.RandomState(500)
    points = random.uniform(-4, 4, (6, 100))[np.arange(600) % 6] + random.randn(600, 100)
    sides = (np.array([0, *rest])[np.arange(600) % 6] for rest in product([0, 1], repeat=5))
    lowest = min(
        sum((side == at).sum() * points[side == at].var(axis=0).sum() for at in set(side))
        for side in sides
    )
    assert best_fit(points, 2).cost == pytest.approx(lowest)


def test_transfers_respect_weights():
    random = np.random.RandomState(1)
    points, weights = random.randn(60, 40), random.randint(0, 4, 60) * 0.7
    for fit in elbow(points, 12, weights=weights).fits:
        assert_is_an_ending("kmeans", points, fit, weights)


def test_a_hundred_true_clusters_are_all_found():
    made = make_dataset("blobs", 2000, 0, 100)
    assert len(set(zip(best_fit(made.points, 100).labels, made.true_labels, strict=True))) == 100


@every_method
def test_k_cannot_pass_the_number_of_distinct_points(method):
    data = data_for(method, [1, 1, 1, 5, 5])
    with pytest.raises(ValueError, match="only 2 distinct points"):
        best_fit(data, 3, method)
    curve = elbow(data, method=method)
    assert (curve.ks.tolist(), curve.costs[-1]) == ([1, 2], 0)
    assert elbow(data_for(method, [4]), method=method).costs.tolist() == [0]


@every_method
def test_a_rare_point_among_many_copies_gets_its_cluster(method):
    assert best_fit(data_for(method, [0] * 400 + [9] * 400 + [10]), 3, method).cost == 0


@pytest.mark.parametrize("method", ["kmedoids", "pam"])
def test_medoids_differ_even_where_distances_break_the_triangle_rule(method):
    matrix = np.array([(0, 0, 0, 0), (0, 0, 1, 2), (0, 1, 0, 3), (0, 2, 3, 0)])
    fits = elbow(matrix, method=method).fits
    assert [len(set(fit.medoids)) for fit in fits] == [1, 2, 3, 4]


def test_a_curve_that_single_starts_make_rise_does_not():
    assert elbow([0, 1, 2, 3, 20, 21, 30, 31]).costs[2:4].tolist() == [6, 2]


@pytest.mark.parametrize("n", [100, 6000])
def test_huge_offsets_tiny_units_and_far_outliers_change_nothing(n):
    points = (blobs(5, n) * 64).round()
    cost = best_fit(points, 4).cost
    assert best_fit(points + 1.7e12, 4).cost == pytest.approx(cost)
    assert best_fit(points * 1e-40, 4).cost * 1e80 == pytest.approx(cost)
    assert best_fit(np.vstack([points, (1e15, 0)]), 5).cost == pytest.approx(cost)
    assert best_fit(1.7e12 + np.array([0, 1, 10, 11]), 2).cost == 1


def test_points_too_close_for_their_distance_to_be_squared_count_as_one():
    assert elbow([0, -0.0, 1e-200, 5]).ks.tolist() == [1, 2]


@every_method
def test_a_seed_gives_the_same_fit_every_time(method):
    data = data_for(method, np.random.RandomState(0).rand(400, 3) * 4)
    np.testing.assert_array_equal(*(best_fit(data, 7, method, seed=3).labels for _ in range(2)))


def test_a_sweep_pauses_often_and_names_no_elbow_until_it_is_done():
    results = list(elbow_sweep(make_dataset("blobs", 300, 0, 4).points, 12))
    curves = [curve for curve in results if curve is not None]
    assert [len(curve.ks) for curve in curves] == list(range(1, 13))
    assert [curve.best_k for curve in curves] == [None] * 11 + [4]
    assert len(results) > 3 * len(curves)


@pytest.mark.parametrize("method", ["kmedoids", "pam"])
@pytest.mark.parametrize("pairs", [None, [(0, 4)]])
def test_medoids_need_less_memory_again_than_their_matrix(method, pairs):
    points = blobs(0, 1200)
    matrix = cdist(points, points)
    tracemalloc.start()
    fit = elbow(matrix, 4, method, keep_apart=pairs).fits[-1]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < matrix.nbytes
    own = matrix[fit.medoids[fit.labels], np.arange(1200)]
    assert fit.cost == pytest.approx(own.sum(), rel=1e-12)


@every_method
def test_pairs_kept_apart_end_apart_or_are_named(method):
    data = data_for(method, [0, 1, 2, 20, 21])
    labels = best_fit(data, 2, method, keep_apart=[(0, 1)]).labels
    assert labels[0] != labels[1]
    with pytest.raises(ValueError, match="could not be separated"):
        best_fit(data, 1, method, keep_apart=[(0, 1)])
    notes = elbow(data, 3, method, keep_apart=[(0, 1)]).notes
    assert [bool(note) for note in notes] == [True, False, False]
