"""Each claim of the lesson's text, checked against what it computes."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

from centroid_lab.algorithms.work import finish
from centroid_lab.app.state.preparing import dimensions, pairs, samples

SCALINGS = ["standard", "minmax", "robust"]


def finds_the_groups(labels):
    kept = labels >= 0
    return adjusted_rand_score(samples.GROUPS[kept], labels[kept]) > 0.9


def clusters_by_level(labels):
    return [set(labels[level::4]) for level in range(4)]


@pytest.mark.parametrize("rule", SCALINGS)
def test_unscaled_staff_fall_into_pay_bands_and_any_scaling_finds_the_groups(rule):
    pair = pairs.scaling(rule)
    by_salary = pair.before.labels[pair.before.points[:, 1].argsort()]
    assert np.count_nonzero(np.diff(by_salary)) == 2
    assert finds_the_groups(pair.after.labels)
    assert pair.narrate() == f"{len(pair.changed)} of 150 rows changed cluster."
    assert len(pair.changed) > 30


def test_the_standardised_clusters_are_scikit_learns():
    after = pairs.scaling("standard").after
    peer = KMeans(3, n_init=10, random_state=0).fit(StandardScaler().fit_transform(after.points))
    assert adjusted_rand_score(peer.labels_, after.labels) == 1
    assert after.shares == pytest.approx({"age": 0.5, "salary": 0.5})


def test_the_unit_matters_only_without_scaling():
    assert len(pairs.units("none").changed) > 30
    assert [len(pairs.units(rule).changed) for rule in SCALINGS] == [0, 0, 0]


def test_label_codes_join_alphabetical_neighbours_and_one_hot_does_not():
    pair = pairs.categories("colour", "onehot")
    blue, green, red, yellow = clusters_by_level(pair.before.labels)
    assert blue == green != red == yellow
    assert all(len(clusters) == 1 for clusters in clusters_by_level(pair.after.labels))
    assert pair.grid.values == pytest.approx(np.sqrt(2) * (1 - np.eye(4)))


def test_ordered_codes_join_real_neighbours():
    pair = pairs.categories("risk", "ordered")
    low, medium, high, severe = clusters_by_level(pair.before.labels)
    assert low == high != medium == severe
    low, medium, high, severe = clusters_by_level(pair.after.labels)
    assert low == medium != high == severe


@pytest.mark.parametrize("rule", ["drop", "trim", "clip"])
def test_four_outliers_take_a_cluster_until_they_are_handled(rule):
    pair = pairs.outliers(rule)
    assert np.flatnonzero(pair.before.labels == pair.before.labels[0]).tolist() == [0, 1, 2, 3]
    assert finds_the_groups(pair.after.labels)
    dropped = (pair.after.labels < 0).sum()
    assert {"drop": dropped == 4, "trim": dropped > 20, "clip": dropped == 0}[rule]


def test_fillers_move_rows_and_dropping_does_not():
    assert pairs.missing("drop", 0).narrate() == "0 of 120 rows changed cluster; 30 rows dropped."
    low, high = (samples.GROUPS[pairs.missing("fixed", fill).changed] for fill in (0, 150_000))
    assert (low == 2).sum() >= 10  # every high earner with a gap
    assert (high != 2).sum() >= 20  # everyone else with a gap
    for rule in ("mean", "median"):
        assert set(samples.GROUPS[pairs.missing(rule, 0).changed]) == {2}


def test_a_repeated_column_outvotes_the_real_groups():
    pair, in_town = pairs.collinearity("drop"), np.arange(150) % 2
    assert adjusted_rand_score(in_town, pair.before.labels) < 0.1
    assert adjusted_rand_score(in_town, pair.after.labels) == 1
    assert pair.grid.values[0, 2] > 0.999


def test_neighbours_drift_apart_distances_converge_and_pca_recovers_the_groups():
    one, two, three = (dimensions.neighbours(count).mean_gap for count in (1, 2, 3))
    assert 4 * one < 2 * two < 2 * three
    few, many = (finish(dimensions.curse(count)) for count in (2, 1_000))
    assert few.contrast > 10 > 1.3 > many.contrast
    assert few.misplaced == (0, 0)
    assert many.misplaced[0] > 10 > many.misplaced[1]


def test_in_many_columns_scikit_learn_gets_stuck_too_though_the_groups_have_less_error():
    points = samples.with_noise_columns(1_000)
    peer = KMeans(3, n_init=10, random_state=0).fit(points)
    groups = [points[group == samples.GROUPS] for group in range(3)]
    assert not finds_the_groups(peer.labels_)
    assert sum(((each - each.mean(axis=0)) ** 2).sum() for each in groups) < peer.inertia_
