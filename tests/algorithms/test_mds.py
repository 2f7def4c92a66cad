import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import ClassicalMDS

from centroid_lab.algorithms import distance_matrix
from centroid_lab.algorithms.mds import mds


@pytest.mark.parametrize("n", [3, 40, 500])
def test_flat_points_are_mapped_as_they_were(n):
    points = np.random.RandomState(0).normal(size=(n, 2)) * (5, 1)
    found = mds(distance_matrix(points))
    np.testing.assert_allclose(pdist(found.points), pdist(points), atol=1e-4)
    assert found.faithfulness == pytest.approx(1)


@pytest.mark.parametrize("n", [60, 400])
def test_the_map_of_words_equals_scikit_learns(n):
    random = np.random.RandomState(1)
    words = ["".join(random.choice(list("abcd"), random.randint(1, 12))) for _ in range(n)]
    matrix = distance_matrix(words, "levenshtein")
    expected = pdist(ClassicalMDS(metric="precomputed").fit_transform(matrix))
    found = mds(matrix)
    np.testing.assert_allclose(pdist(found.points), expected, atol=0.02)
    real = matrix[np.triu_indices(n, 1)]
    assert found.faithfulness == pytest.approx(np.corrcoef(real, expected)[0, 1] ** 2, abs=1e-3)


@pytest.mark.parametrize("n", [1, 2, 300])
def test_items_on_a_line_or_in_one_place_are_mapped_faithfully(n):
    line = mds(distance_matrix(np.arange(n)))
    np.testing.assert_allclose(pdist(line.points), pdist(np.arange(n)[:, None]), atol=0.01)
    assert line.faithfulness == pytest.approx(1)
    assert not mds(np.zeros((n, n))).points.any()


@pytest.mark.parametrize("n", [6, 300])
def test_many_items_all_equally_far_apart_have_no_faithful_map(n):
    found = mds(1 - np.eye(n))
    assert np.isfinite(found.points).all()
    assert found.faithfulness == 0


def test_a_map_can_be_turned_to_match_an_earlier_one():
    points = np.random.RandomState(2).normal(size=(20, 2))
    points -= points.mean(axis=0)
    np.testing.assert_allclose(mds(distance_matrix(points), like=points).points, points, atol=1e-9)
