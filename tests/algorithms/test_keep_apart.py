from itertools import combinations, product

import numpy as np
import pytest

from centroid_lab.algorithms import METHODS, best_fit, distance_matrix, elbow, finish, stability
from centroid_lab.algorithms.keep_apart import KeepApart, pairs_between


def data_for(method, points):
    points = np.array(points, dtype=float).reshape(len(points), -1)
    return distance_matrix(points) if METHODS[method].takes_distances else points


def kept_apart(data, k, pairs, method="pam"):
    apart = KeepApart(pairs, len(data))
    fit = best_fit(apart.boosted(data, method), k, method)
    return apart, finish(apart.enforce(fit, data, method))


def lowest_possible_cost(matrix, k, pairs):
    costs = []
    for labels in map(np.array, product(range(k), repeat=len(matrix))):
        if len(set(labels)) == k and all(labels[a] != labels[b] for a, b in pairs):
            members = [labels == cluster for cluster in range(k)]
            costs.append(sum(matrix[m][:, m].sum(axis=1).min() for m in members))
    return min(costs, default=None)


def test_boosting_alone_lets_a_pair_join_a_third_item_and_enforcing_does_not():
    matrix = data_for("pam", [0, 1, 2, 50, 51, 52])
    apart, fit = kept_apart(matrix, 2, [(0, 2)])
    boosted_only = best_fit(apart.boosted(matrix), 2, "pam")
    assert boosted_only.labels[0] == boosted_only.labels[2]
    assert fit.labels[0] != fit.labels[2]
    assert fit.cost == 52  # 0 and 1 together; 2 joins 50, 51 and 52


@pytest.mark.parametrize("method", METHODS)
def test_every_method_separates_the_pairs_and_reports_its_true_cost(method):
    random = np.random.RandomState(0)
    for _ in range(8):
        data = data_for(method, random.randint(0, 6, (30, 3)))
        hidden = random.randint(0, 3, 30)  # so that three clusters are enough
        pairs = [(a, b) for a, b in random.randint(0, 30, (60, 2)) if hidden[a] != hidden[b]]
        apart, fit = kept_apart(data, 3, pairs, method)
        assert apart.message(fit.labels, 3) == ""
        assert set(fit.labels) == {0, 1, 2}
        centers = fit.centers if fit.medoids is None else fit.medoids
        table = METHODS[method].distances(data, centers)
        assert fit.cost == pytest.approx(table[fit.labels, np.arange(30)].sum())
        assert fit.medoids is None or fit.labels[fit.medoids].tolist() == [0, 1, 2]


def test_small_problems_end_at_or_near_the_cost_that_trying_everything_finds():
    random = np.random.RandomState(1)
    ratios = []
    for _ in range(15):
        matrix = data_for("pam", random.rand(6, 2))
        pairs = [pair for pair in combinations(range(6), 2) if random.rand() < 0.35]
        apart, fit = kept_apart(matrix, 3, pairs)
        lowest = lowest_possible_cost(matrix, 3, pairs)
        assert bool(len(apart.together(fit.labels))) == (lowest is None)
        ratios += [fit.cost / lowest] if lowest else []
    assert np.mean(ratios) < 1.01


def test_of_two_groups_kept_apart_the_smaller_one_leaves():
    points = [0.0] * 8 + [0.1] * 2 + [9.0] * 50
    _, fit = kept_apart(data_for("kmeans", points), 2, pairs_between([range(8), [8, 9]]), "kmeans")
    assert fit.labels[8] == fit.labels[9] == fit.labels[-1] != fit.labels[0]


def test_three_rivals_cannot_fit_in_two_clusters_and_the_pair_is_named():
    apart, fit = kept_apart(data_for("pam", [0, 1, 5, 9]), 2, [(0, 1), (1, 2), (0, 2)])
    [(first, second)] = apart.together(fit.labels)
    with pytest.raises(ValueError, match=rf"K=2.*\({first}, {second}\)"):
        apart.require(fit.labels, 2)
    assert f"{'abcd'[first]} and {'abcd'[second]}" in apart.message(fit.labels, 2, list("abcd"))


@pytest.mark.parametrize("method", METHODS)
def test_best_fit_elbow_and_stability_all_keep_the_pairs_apart(method):
    data = data_for(method, [0, 1, 2, 50, 51, 52])
    pairs = [(0, 1), (1, 2), (0, 2)]
    assert len(set(best_fit(data, 3, method, keep_apart=pairs).labels[:3])) == 3
    with pytest.raises(ValueError, match="could not be separated"):
        best_fit(data, 2, method, keep_apart=pairs)
    curve = elbow(data, 4, method, keep_apart=pairs)
    assert [len(set(fit.labels[:3])) for fit in curve.fits] == [1, 2, 3, 3]
    assert [bool(note) for note in curve.notes] == [True, True, False, False]
    runs = stability(data, [3], method, runs=6, keep_apart=pairs).runs_at(3)
    assert all(len(set(labels[:3])) == 3 for labels in runs)


def test_only_runs_that_break_a_pair_are_mended():
    matrix = data_for("pam", [0, 1, 2, 50, 51, 52])
    labels = np.array([[0, 0, 0, 1, 1, 1], [0, 1, 1, 1, 1, 1]])
    work = KeepApart([(0, 2)], 6).enforce_runs(labels, [[1, 4], [0, 3]], matrix, "pam", None)
    assert finish(work).tolist() == [[0, 0, 1, 1, 1, 1], [0, 1, 1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [([1, 2], "as pairs"), ([(0, 1, 2)], "as pairs"), ([(0, 4)], "0 to 3"), ([(2, 2)], "itself")],
)
def test_bad_pairs_are_refused(pairs, message):
    with pytest.raises(ValueError, match=message):
        KeepApart(pairs, 4)
