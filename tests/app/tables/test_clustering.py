import numpy as np
import pytest

from centroid_lab.algorithms import adjusted_rand, finish
from centroid_lab.app.tables.clustering import cluster
from centroid_lab.app.tables.comparison import compare
from centroid_lab.app.tables.highlights import groups_of
from centroid_lab.app.tables.influence import influences
from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.profiles import profiles
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.samples import SAMPLES
from centroid_lab.app.tables.table import read_table, table_of
from centroid_lab.app.tables.view import view_of


def sample(name, k=None, **choices):
    return cluster(prepare(read_table(SAMPLES[name].content()), Recipe(**choices)), k)


def counts(clustering, name):
    prepared = clustering.prepared
    groups = groups_of(prepared.table.column(name), prepared.rows)
    return dict(
        zip(groups.names, groups.by_cluster(clustering.fit.labels, clustering.k), strict=True)
    )


def test_gentoo_penguins_are_profiled_in_their_own_units():
    clustering = sample("penguins", 3)
    gentoo = profiles(clustering)[counts(clustering, "species")["Gentoo"].argmax()]
    assert gentoo.size == 123
    assert [trait.centre for trait in gentoo.traits] == ["47.5", "15", "217", "5,076"]
    assert "higher flipper_length_mm" in gentoo.sentence
    assert "lower bill_depth_mm" in gentoo.sentence
    assert sum(counts(clustering, "sex")["(missing)"]) == 9
    assert [sum(row) for row in counts(clustering, "body_mass_g").values()] == [89, 87, 81, 85]


def test_new_and_oregon_stores_have_the_high_return_and_region_does_not_matter():
    clustering = sample("stores")
    assert clustering.k == 2
    high = counts(clustering, "Age")["New"].argmax()
    assert counts(clustering, "Age")["New"][1 - high] == 0
    assert counts(clustering, "State")["Oregon"][1 - high] == 0
    shares = [row[high] / sum(row) for row in counts(clustering, "Region").values()]
    assert np.ptp(shares) < 0.15


def test_the_wine_shop_has_sale_only_and_french_only_buyers():
    sentences = [profile.sentence for profile in profiles(sample("wine"))]
    assert len(sentences) == 3
    for taste in "French", "sale", "fizz":  # one cluster's top offers are all of this kind
        assert any(text.count(taste) == text.count("%") > 2 for text in sentences)


def test_noise_is_one_cluster_and_says_so():
    x, y = np.random.RandomState(0).uniform(size=(2, 200))
    clustering = cluster(prepare(table_of({"x": x, "y": y})))
    assert clustering.k == 1
    assert clustering.notes[-1].startswith("No evidence of clusters")


def test_a_noise_column_is_idle_but_a_copied_one_is_not():
    random = np.random.RandomState(0)
    signal = random.normal(size=200) + np.repeat([0, 8], 100)
    table = table_of({"signal": signal, "copy": 2 * signal, "noise": random.normal(size=200)})
    effects = finish(influences(cluster(prepare(table), 2)))
    assert [effect.idle for effect in effects] == [False, False, True]
    assert effects[1].moved == 0


def test_unscaled_body_mass_alone_decides_the_penguins_clusters():
    *others, mass = finish(influences(sample("penguins", 3, scale="none")))
    assert mass.moved > 0.1
    assert [effect.moved for effect in others] == [0, 0, 0]


def test_medoids_of_a_long_table_come_from_samples_and_every_row_is_labelled(monkeypatch):
    monkeypatch.setattr("centroid_lab.app.tables.clustering.MEDOID_SAMPLE", 200)
    truth = np.arange(5_001) % 3
    table = table_of({"x": truth * 20 + np.random.RandomState(0).normal(size=5_001)})
    clustering = cluster(prepare(table, Recipe(method="pam", scale="none")), 3)
    assert adjusted_rand(clustering.labels, truth) == 1
    gaps = np.abs(clustering.prepared.points - clustering.centers.T).min(axis=1)
    assert clustering.fit.cost == pytest.approx(gaps.sum())
    assert "random samples" in clustering.notes[-1]
    assert "sample of 5,000 of the 5,001 rows" in view_of(clustering.prepared).caption


def test_more_than_two_columns_are_drawn_as_a_pca_view_without_cells():
    view = view_of(sample("penguins", 1).prepared)
    assert not view.exact
    assert "keeps 88%" in view.caption
    assert view_of(sample("stores", 1).prepared).exact


def test_unscaled_penguins_have_the_best_silhouette_and_a_worse_rank():
    trials = finish(compare(sample("penguins", 1).prepared, max_k=3)).trials
    kmeans = {t.scale: t for t in trials if (t.method, t.k) == ("kmeans", 3)}
    assert max(kmeans.values(), key=lambda trial: trial.silhouette).scale == "none"
    assert trials.index(kmeans["standard"]) < trials.index(kmeans["none"])
    assert trials[0].scale != "none"


@pytest.mark.parametrize("answers", [["yes", "no"], ["red", "green", "blue"]])
def test_random_answers_show_no_evidence_of_clusters(answers):
    random = np.random.RandomState(0)
    table = table_of({f"q{number}": random.choice(answers, 300) for number in range(6)})
    assert cluster(prepare(table)).verdict.k is None


def test_categories_that_go_together_pass_the_shuffle_test():
    verdict = sample("penguins", columns=("species", "island")).verdict
    assert verdict.k > 1
    assert "clearly better" in verdict.reasons[0]
