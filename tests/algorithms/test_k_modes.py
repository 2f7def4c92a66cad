import statistics

import numpy as np
import pytest
from kmodes.kmodes import KModes

from centroid_lab.algorithms import best_fit, kmodes, modes
from tests.algorithms.samples import last


def answers(seed, n=90):
    random = np.random.RandomState(seed)
    usual = random.randint(5, size=(3, 12))[np.arange(n) % 3]
    return np.where(random.rand(n, 12) < 0.25, random.randint(5, size=(n, 12)), usual)


def test_a_tie_goes_to_the_value_met_first_in_the_cluster():
    rows = [["x", "p", "p"], ["z", "q", "q"], ["x", "q", "q"]]
    assert last(kmodes(rows, rows[::2])).centers.tolist() == [["x", "p", "p"], ["z", "q", "q"]]
    assert last(kmodes([300, -1, -1, 300], [-1])).centers.tolist() == [[300]]


def test_modes_equal_the_standard_librarys():
    random = np.random.RandomState(0)
    rows, labels = random.choice(list("abcd"), (40, 6)), random.randint(4, size=40)
    moved = modes(rows, labels, rows[:4], np.ones(40))
    assert moved.tolist() == [list(map(statistics.mode, rows[labels == c].T)) for c in range(4)]


def test_any_values_are_categories_and_come_back_as_they_were():
    rows = [["NA", 1, None], ["NA", 1, None], ["DE", "1", 2.5]]
    end = last(kmodes(rows, [["unseen", 1, None], ["DE", "1", 2.5], ["no", "one", "here"]]))
    assert end.centers.tolist() == [["NA", 1, None], ["DE", "1", 2.5], ["no", "one", "here"]]
    assert end.cost == 0


def test_long_ids_are_not_rounded_to_match_a_fraction_beside_them():
    rows = [2**62, 2**62 + 1, 1.5]
    assert best_fit(rows, 3, "kmodes").centers.ravel().tolist() == rows


@pytest.mark.parametrize("dtype", [float, object])
def test_blanks_are_one_category(dtype):
    rows = np.array([[float("nan")], [float("nan")], [1.0]], dtype)
    assert last(kmodes(rows, [[1.0]])).cost == 1


def test_more_than_255_columns_or_categories_are_counted_right():
    rows = np.arange(300 * 300).reshape(300, 300)
    assert last(kmodes(rows, rows[:1])).cost == 299 * 300


@pytest.mark.parametrize("seed", range(3))
def test_renaming_the_categories_changes_nothing(seed):
    rows = np.random.RandomState(seed).randint(4, size=(60, 5))
    renamed = np.array(["w", "b", "z", "a"])[rows]
    for one, other in zip(kmodes(rows, rows[:4]), kmodes(renamed, renamed[:4]), strict=True):
        np.testing.assert_array_equal(one.labels, other.labels)
    np.testing.assert_array_equal(*(best_fit(data, 4, "kmodes").labels for data in (rows, renamed)))


@pytest.mark.parametrize("seed", range(5))
def test_the_ending_equals_the_kmodes_packages_from_the_same_start(seed):
    rows = answers(seed)
    theirs = KModes(3, init=rows[:3], n_init=1).fit(rows)
    ours = last(kmodes(rows, rows[:3]))
    assert ours.cost == theirs.cost_
    np.testing.assert_array_equal(ours.centers, theirs.cluster_centroids_)
