import numpy as np
import pytest

from centroid_lab.algorithms import METHODS, START_RULES, build, choose_start, choose_starts
from tests.algorithms.samples import blobs, data_for, last

every_rule = pytest.mark.parametrize("rule", START_RULES)


@every_rule
@pytest.mark.parametrize("method", METHODS)
def test_a_seed_gives_one_start_that_the_method_can_run(rule, method):
    data = data_for(method, blobs(0, 50))
    starts = [choose_start(data, 4, rule, seed, method) for seed in (0, 0, 1, 2, 3)]
    np.testing.assert_array_equal(starts[0], starts[1])
    np.testing.assert_array_equal(starts[0], choose_starts(data, 4, rule, 0, 3, method)[0])
    assert any((start != starts[0]).any() for start in starts)
    assert len(starts[0]) == 4
    assert last(METHODS[method].run(data, starts[0])).converged


@every_rule
def test_fewer_distinct_points_than_k_still_gives_a_start(rule):
    points = [1, 1, 1, 5, 5]
    assert np.isfinite(choose_starts(points, 3, rule, 0, 20)).all()
    for rows in choose_starts(data_for("pam", points), 3, rule, 0, 20, "pam"):
        assert len(set(rows)) == 3


@every_rule
def test_rows_without_weight_are_ignored(rule):
    assert choose_starts([0, 1, 2, 99], 2, rule, 0, 50, weights=[1, 1, 1, 0]).max() <= 2


def test_random_points_never_share_a_place_if_they_need_not():
    assert (choose_starts([1] * 20 + [5], 2, "random", 0, 50).sum(axis=1) == 6).all()


def test_plus_plus_draws_in_proportion_to_squared_distance():
    first, second = choose_starts([0, 1, 3], 2, "plusplus", 0, 9000)[..., 0].T
    assert (first == 0).mean() == pytest.approx(1 / 3, abs=0.02)
    assert (second[first == 0] == 3).mean() == pytest.approx(9 / 10, abs=0.02)


def test_farthest_first_goes_to_the_far_end():
    for first, second in choose_starts([0, 1, 7, 10], 2, "farthest", 0, 20)[..., 0]:
        assert second == (10 if first < 5 else 0)


def test_a_random_partition_starts_near_the_middle():
    points = blobs(0, 2000)
    start = choose_start(points, 3, "partition", 0)
    assert (np.abs(start - points.mean(axis=0)) < 0.15 * points.std(axis=0)).all()


def test_medoids_can_start_from_build():
    matrix = data_for("pam", blobs(0, 40))
    np.testing.assert_array_equal(choose_start(matrix, 3, "build", 0, "pam"), build(matrix, 3))
