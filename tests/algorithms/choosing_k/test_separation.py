import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from centroid_lab.algorithms import calinski_harabasz, distance_matrix, silhouette


def scattered(seed):
    random = np.random.RandomState(seed)
    n = random.randint(12, 400)
    return random.randn(n, random.randint(1, 7)), random.randint(random.randint(3, 11), size=n)


@pytest.mark.parametrize("seed", range(8))
def test_both_scores_equal_scikit_learns(seed):
    points, labels = scattered(seed)
    distances = distance_matrix(points)
    expected = metrics.silhouette_samples(distances, labels, metric="precomputed")
    assert silhouette(distances, labels) == pytest.approx(expected, abs=1e-12)
    expected = metrics.calinski_harabasz_score(points, labels)
    assert calinski_harabasz(points, labels) == pytest.approx(expected, rel=1e-10)


def test_widths_on_ruspini_equal_those_published_for_r(reference):
    points = pd.read_csv(reference / "ruspini.csv")
    published = pd.read_csv(reference / "expected/ruspini_pam4_silhouette.csv").sort_values("row")
    widths = silhouette(distance_matrix(points), published.cluster)
    assert widths == pytest.approx(published.sil_width.to_numpy(), abs=1e-7)
    assert widths.mean() == pytest.approx(0.737657, abs=1e-6)


def test_a_point_alone_in_its_cluster_has_width_zero():
    assert silhouette(distance_matrix([0, 2, 10]), ["A", "A", "B"]) == pytest.approx([0.8, 0.75, 0])


def test_small_gaps_beside_huge_values_keep_their_digits():
    points, labels = 1.7e12 + np.array([0, 1, 10, 11]), [0, 0, 1, 1]
    expected = [0.904762, 0.894737, 0.894737, 0.904762]
    assert silhouette(distance_matrix(points), labels) == pytest.approx(expected, abs=1e-6)
    assert calinski_harabasz(points, labels) == pytest.approx(200)


def test_identical_points_in_different_clusters_have_width_zero():
    assert silhouette(np.zeros((4, 4)), [0, 0, 1, 1]).tolist() == [0, 0, 0, 0]


def test_an_exact_fit_has_an_endless_calinski_harabasz_score():
    assert calinski_harabasz([0, 0, 5, 5], [0, 0, 1, 1]) == np.inf


@pytest.mark.parametrize("labels", [[7, 7, 7], [0, 1, 2]])
def test_one_cluster_or_a_cluster_a_point_is_refused(labels):
    with pytest.raises(ValueError, match="undefined with one cluster"):
        silhouette(distance_matrix([0, 2, 10]), labels)
    with pytest.raises(ValueError, match="undefined with one cluster"):
        calinski_harabasz([0, 2, 10], labels)


def test_a_weight_counts_as_that_many_copies():
    points, labels = scattered(3)
    labels[0] = 99  # alone, but for its own copies
    weights = np.random.RandomState(0).randint(0, 4, len(points))
    weights[0] = 3
    copies = np.repeat(np.arange(len(points)), weights)
    expected = metrics.silhouette_samples(points[copies], labels[copies])
    widths = silhouette(distance_matrix(points), labels, weights)
    assert widths[copies] == pytest.approx(expected, abs=1e-6)
    expected = metrics.calinski_harabasz_score(points[copies], labels[copies])
    assert calinski_harabasz(points, labels, weights) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("distances", "labels", "message"),
    [
        ([[0, 1, 1], [9, 0, 2], [9, 5, 0]], [0, 0, 1], "symmetric"),
        (distance_matrix([0, 2, 10]), [0, 1], "3 items but 2 labels"),
        (distance_matrix([0, 2, 10]), [0, None, 1], "none missing"),
        (distance_matrix([0, 2, 10]), [0, np.nan, 0], "none missing"),
        (distance_matrix([0, 2, 10]), [[0, 0, 1]], "plain list"),
    ],
)
def test_bad_input_is_named(distances, labels, message):
    with pytest.raises(ValueError, match=message):
        silhouette(distances, labels)
