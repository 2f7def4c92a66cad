import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn import decomposition, preprocessing

from centroid_lab.algorithms.collinearity import correlations, repeated_columns
from centroid_lab.algorithms.matching import changed
from centroid_lab.algorithms.outliers import beyond_sd, clip_tails, in_tails
from centroid_lab.algorithms.principal_components import pca
from centroid_lab.algorithms.scaling import scale

SCALERS = {
    "standard": preprocessing.StandardScaler,
    "minmax": preprocessing.MinMaxScaler,
    "robust": preprocessing.RobustScaler,
}


@pytest.mark.parametrize("rule", SCALERS)
def test_scaling_equals_scikit_learn(rule):
    points = np.random.RandomState(0).lognormal(size=(41, 4)) * [1, 1e6, -1e-3, 0]
    points[0, 3] = 7  # no interquartile range
    expected = SCALERS[rule]().fit_transform(points)
    np.testing.assert_allclose(scale(points, rule), expected, atol=1e-12)


@pytest.mark.parametrize("rule", SCALERS)
def test_a_constant_column_scales_to_zeros(rule):
    assert scale([0.1, 0.1, 0.1], rule).tolist() == [[0], [0], [0]]


@pytest.mark.parametrize(
    "column", [[1e-20, 2e-20, 3e-20], [1e-200, 2e-200, 3e-200], 1.7e12 + np.arange(3)]
)
def test_a_tiny_spread_is_not_mistaken_for_none(column):
    np.testing.assert_allclose(scale(column).ravel(), [-1.224745, 0, 1.224745], atol=1e-6)


@pytest.mark.parametrize("shape", [(60, 5), (6, 20)])
def test_pca_equals_scikit_learn_even_in_sign(shape):
    points = np.random.RandomState(1).normal(size=shape) * np.arange(1, shape[1] + 1) + 50
    ours, theirs = pca(points, 3), decomposition.PCA(3, svd_solver="full").fit(points)
    np.testing.assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    np.testing.assert_allclose(ours.project(points), theirs.transform(points), atol=1e-9)


def test_pca_refuses_more_components_than_columns():
    with pytest.raises(ValueError, match="from 1 to 2 components, not 3"):
        pca(np.eye(5, 2), 3)


def test_the_three_outlier_rules_on_a_worked_case():
    points = np.array([*range(20), 1000.0])[:, None]
    assert np.flatnonzero(beyond_sd(points)).tolist() == [20]
    assert np.flatnonzero(in_tails(points)).tolist() == [0, 20]
    assert clip_tails(points)[[0, 10, 20], 0].tolist() == [1, 10, 19]


def test_the_later_of_two_collinear_columns_is_the_repeat():
    a, b = np.random.RandomState(2).normal(size=(2, 50))
    points = np.column_stack([a, b, 5 - 2 * a])
    np.testing.assert_allclose(correlations(points), np.corrcoef(points.T))
    assert repeated_columns(points) == [(2, 0, pytest.approx(-1))]


def test_changed_rows_are_the_fewest_that_any_pairing_of_clusters_leaves():
    random = np.random.RandomState(3)
    for _ in range(100):
        ours, theirs = (random.randint(random.randint(1, 8), size=40) for _ in range(2))
        shared = np.zeros((8, 8))
        np.add.at(shared, (ours, theirs), 1)
        most = shared[linear_sum_assignment(shared, maximize=True)].sum()
        assert changed(ours, theirs).sum() == 40 - most
