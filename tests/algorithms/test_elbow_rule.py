import numpy as np
import pytest
from scipy.spatial.distance import pdist

from centroid_lab.algorithms import elbow, find_elbow, make_dataset
from tests.algorithms.samples import read


@pytest.mark.parametrize("max_k", [1, 2, 3, 4, 6, 10, 30, 100])
def test_a_smooth_straight_or_flat_curve_has_no_elbow(max_k):
    ks = np.arange(1, max_k + 1)
    for costs in (100 / ks, 100 / ks**2, 200 - ks, max_k - ks, 7 + 0 * ks, 0 * ks):
        assert find_elbow(costs) is None


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_a_sharp_bend_is_found_in_any_unit(unit):
    assert find_elbow(unit * np.array([100, 40, 10, 9, 8, 7])) == 3
    assert find_elbow(unit * np.array([100, 40, 0, 0, 0])) == 3


def test_one_flat_step_at_the_end_of_a_long_curve_does_not_hide_its_elbow():
    costs = 1e5 / np.arange(1, 111)
    costs[99:] *= 0.85
    costs[-1] = costs[-2]
    assert find_elbow(costs) == 100


def test_costs_that_are_not_costs_are_refused():
    with pytest.raises(ValueError, match="finite"):
        find_elbow([3, np.nan, 1])


def test_the_true_k_is_named_on_95_of_100_sets_of_blobs():
    sets = (make_dataset("blobs", 200, seed, 2 + seed % 6) for seed in range(1000, 1100))
    assert sum(elbow(blobs.points).best_k == blobs.true_k for blobs in sets) >= 95


def test_no_elbow_is_named_on_90_of_100_uniform_sets():
    random = np.random.RandomState(1000)
    sets = (random.rand(200, 2) * (1 + seed % 3 / 2, 1) for seed in range(100))
    assert sum(elbow(points).best_k is None for points in sets) >= 90


def test_ruspini_bends_at_four(reference):
    assert elbow(read(reference, "ruspini")).best_k == 4


def test_the_true_k_is_named_for_blobs_of_uneven_size_and_spacing():
    named = 0
    for seed in range(60):
        random, k = np.random.RandomState(seed), 2 + seed % 6
        while pdist(centers := random.uniform(0, 50, (k, 2 + seed % 4))).min() < 8:
            pass
        points = centers[random.choice(k, 200, p=random.dirichlet([4] * k))]
        named += elbow(points + random.randn(*points.shape)).best_k == k
    assert named >= 57
