import numpy as np
import pytest
from sklearn.cluster import KMeans

from centroid_lab.algorithms import kmeans
from tests.algorithms.samples import blobs, last


def test_a_run_worked_by_hand():
    steps = list(kmeans([0, 2, 7, 11], [0, 2]))
    assert [step.phase for step in steps] == ["assign", "update", "assign", "update", "assign"]
    assert [step.cost for step in steps] == pytest.approx([106, 122 / 3, 206 / 9, 10, 10])
    assert steps[-1].centers.tolist() == [[1], [9]]
    assert steps[-1].labels.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_labels_and_centres_equal_scikit_learns_from_the_same_start(seed):
    points = blobs(seed, 200, columns=1 + seed % 5)
    start = points[: 2 + seed % 5]
    weights = np.random.RandomState(seed).uniform(0.1, 3, 200) if seed % 2 else None
    theirs = KMeans(len(start), init=start, n_init=1, tol=0).fit(points, sample_weight=weights)
    ours = last(kmeans(points, start, weights))
    np.testing.assert_array_equal(ours.labels, theirs.labels_)
    np.testing.assert_allclose(ours.centers, theirs.cluster_centers_)
    assert ours.cost == pytest.approx(theirs.inertia_)


def test_a_centre_that_wins_no_points_stays_put():
    end = last(kmeans([0, 1, 10, 12], [0, 11, 100]))
    assert end.centers.ravel().tolist() == [0.5, 11, 100]
    assert end.cost == 2.5


def test_small_gaps_survive_beside_huge_values():
    points = 1.7e12 + np.array([0, 1, 10, 11])
    assert last(kmeans(points, points[:2])).cost == 1
    assert last(kmeans([1e15, 0, 1, 10, 11], [1e15, 0, 1])).cost == 1


def test_the_mean_of_equal_values_is_exactly_that_value():
    end = last(kmeans([0.1] * 3 + [1.7e12 + 0.1] * 1001, [-1e9, 1e12]))
    assert end.cost == 0


def test_total_line_length_can_rise_while_the_squared_sum_falls():
    points = np.array([0, 0, 0, 10])
    assigned, updated, _ = kmeans(points, [0])
    assert (assigned.cost, updated.cost) == (100, 75)
    assert np.abs(points - updated.centers[0]).sum() == 15


def test_small_integer_types_do_not_wrap_round():
    assert last(kmeans(np.array([0, 250], np.uint8), np.array([255], np.uint8))).cost == 31_250
