import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from centroid_lab.algorithms import (
    METHODS,
    distance_matrix,
    finish,
    make_dataset,
    suggest_k,
    survey,
    verdict,
)
from centroid_lab.algorithms.choosing_k import survey as sweeping

BLOBS = make_dataset("blobs", 120, seed=0, clusters=4)


def quick(data, max_k=6, method="kmeans", **settings):
    return finish(survey(data, max_k, method, **{"runs": 0, **settings}))


@pytest.mark.parametrize(
    ("method", "metric"), [("kmeans", "euclidean"), ("kmedians", "manhattan"), ("pam", "euclidean")]
)
def test_the_scores_are_scikit_learns_for_the_same_fits(method, metric):
    points = BLOBS.points
    found = quick(distance_matrix(points) if method == "pam" else points, 6, method, references=0)
    assert np.isnan(found.silhouettes[0])
    for index, fit in list(enumerate(found.elbow.fits))[1:]:
        expected = metrics.silhouette_samples(points, fit.labels, metric=metric)
        assert found.widths[index] == pytest.approx(expected)
        assert found.silhouettes[index] == pytest.approx(expected.mean())
        expected = metrics.calinski_harabasz_score(points, fit.labels)
        assert found.calinski_harabasz[index] == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_four_blobs_and_says_whether_noise_was_ruled_out(method):
    data = distance_matrix(BLOBS.points) if METHODS[method].takes_distances else BLOBS.points
    if method == "kmodes":
        slips = np.random.RandomState(0).rand(120, 8) < 0.1
        data = np.array(list("abcdx"))[np.where(slips, 4, BLOBS.true_labels[:, None])]
    said = verdict(quick(data, 6, method, runs=4, references=4))
    assert said.k == 4
    assert ("noise test is unavailable" in str(said)) == (method not in ("kmeans", "kmedians"))


@pytest.mark.parametrize(("shape", "expected"), [("blobs", 4), ("uniform", None)])
def test_a_matrix_with_its_points_gets_the_noise_test(shape, expected):
    points = make_dataset(shape, 80, clusters=4).points
    assert finish(suggest_k(distance_matrix(points), 6, "pam", points=points)).k == expected


def test_every_check_streams_in_one_k_at_a_time():
    partials = [found for found in survey(BLOBS.points, 4, runs=3, references=3) if found]
    for k, found in enumerate(partials, 1):
        series = found.silhouettes, found.gap.values, found.starts.scores, found.subsamples.scores
        assert [len(each) for each in (found.ks, *series)] == [k] * 5
    assert len(partials) == partials[0].last_k == 4


def test_an_exact_fit_ends_the_sweep_with_nothing_infinite():
    found = quick([0, 0, 5, 5, 9, 9], 10, runs=4)
    assert found.ks.tolist() == [1, 2, 3]
    gap = found.gap
    for scores in (gap.values, gap.errors, gap.noise_costs, found.calinski_harabasz):
        assert not np.isinf(scores).any()
    assert verdict(found).k == 3
    assert "fits exactly" in str(verdict(found))


def test_a_cluster_for_every_point_is_undefined_and_does_not_end_the_sweep():
    found = quick([0, 2, 10], 10, runs=4)
    assert found.silhouettes == pytest.approx([np.nan, 1.55 / 3, np.nan], nan_ok=True)
    assert found.elbow.costs[-1] == 0
    assert verdict(found).k is None


@pytest.mark.parametrize("points", [[4], [4, 4, 4], [1, 2]])
def test_too_few_points_are_no_evidence(points):
    assert "too few" in str(verdict(quick(points, runs=2)))
    assert finish(suggest_k(points)).k is None


def test_a_huge_offset_changes_no_check():
    points = (BLOBS.points * 100).round()
    near, far = quick(points, 4), quick(points + 1.7e12, 4)
    assert far.silhouettes[3] == pytest.approx(near.silhouettes[3])
    assert far.gap.values[3] == pytest.approx(near.gap.values[3], abs=0.01)


def test_weights_give_the_checks_of_the_copies_they_stand_for():
    weights = np.random.RandomState(0).randint(0, 4, 120)
    weighted = quick(BLOBS.points, 4, weights=weights)
    copied = quick(BLOBS.points.repeat(weights, axis=0), 4)
    assert weighted.silhouettes[3] == pytest.approx(copied.silhouettes[3])
    assert weighted.calinski_harabasz[3] == pytest.approx(copied.calinski_harabasz[3])
    assert weighted.gap.values[3] == pytest.approx(copied.gap.values[3], abs=0.15)


def test_large_data_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(sweeping, "SAMPLE_ABOVE", 60)
    monkeypatch.setattr(sweeping, "_MATRIX_UP_TO", 10)
    found = quick(BLOBS.points, 4, runs=3, references=0)
    labels = found.elbow.fits[3].labels
    assert len(labels) == 120
    assert found.starts.runs_at(4).shape == (3, 60)
    expected = metrics.silhouette_samples(BLOBS.points[found.rows], labels[found.rows])
    assert found.widths[3] == pytest.approx(expected)
    assert "sample of 60 of the 120 points" in found.notes[0]


def test_a_gap_from_a_sample_is_on_the_scale_of_the_whole_data():
    found = quick(make_dataset("uniform", 6_000).points, 2, references=3)
    assert found.gap.noise_costs == pytest.approx(found.elbow.costs, rel=0.1)
    assert "The gap uses a random sample" in found.notes[1]


def test_the_quick_suggestion_samples_and_says_so():
    said = finish(suggest_k(make_dataset("blobs", 50_000, clusters=5).points, sample=300))
    assert said.k == 5
    assert "sample of 300 of the 50,000 rows" in str(said)


@pytest.mark.parametrize(
    ("name", "max_k", "expected"),
    [("ruspini", 10, 4), ("faithful", 10, 2), ("sipu/r15", 20, 15), ("sipu/s1", 20, 15)],
)
def test_the_verdict_on_published_data(reference, name, max_k, expected):
    points = pd.read_csv(reference / f"{name}.csv").iloc[:, :2]
    assert verdict(quick(points, max_k)).k == expected
    assert finish(suggest_k(points, max_k)).k == expected


def test_standardised_penguins_give_two_for_three_species(reference):
    sizes = pd.read_csv(reference / "penguins.csv").iloc[:, 2:6].dropna()
    assert verdict(quick((sizes - sizes.mean()) / sizes.std(ddof=0), 10)).k == 2


NOISES = {
    "uniform": lambda seed: make_dataset("uniform", 200, seed).points,
    "stretched": lambda seed: np.random.RandomState(seed).randn(200, 2) @ [[3, 2], [-0.3, 0.5]],
}


@pytest.mark.parametrize("kind", NOISES)
def test_at_least_90_of_100_sets_of_noise_are_no_evidence(kind):
    headlines = [verdict(quick(NOISES[kind](seed), 10)).headline for seed in range(100)]
    assert headlines.count("No evidence of clusters.") >= 90


def test_a_close_call_is_settled_with_more_references():
    close = quick(make_dataset("uniform").points, 10).gap
    assert (close.references, close.finds_clusters) == (40, False)
    assert quick(BLOBS.points).gap.references == 10


def test_the_textbook_rule_stops_too_early_on_r15(reference):
    gap = quick(pd.read_csv(reference / "sipu/r15.csv").iloc[:, :2], 20).gap
    assert (gap.textbook_k, gap.best_k) == (1, 15)


def test_a_best_k_at_the_end_of_the_search_is_flagged():
    assert "largest K tried" in str(verdict(quick(BLOBS.points, 4)))
    assert "largest K tried" not in str(verdict(quick(BLOBS.points, 5)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_k": 0}, "whole number"),
        ({"references": 1}, "2 to 100 references"),
        ({"runs": 1}, "compares runs"),
        ({"method": "pam", "points": [1, 2]}, "one point for each"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        quick(distance_matrix([0, 2, 10]), **settings)
