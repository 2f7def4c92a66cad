from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from centroid_lab.algorithms import (
    METHODS,
    distance_matrix,
    finish,
    make_dataset,
    stability,
    stability_sweep,
)

BLOBS = make_dataset("blobs", 90, seed=0, clusters=4, spread=0.5)


def data_for(method):
    if method == "kmodes":
        return np.array(list("abcd"))[BLOBS.true_labels, None].repeat(3, axis=1)
    return distance_matrix(BLOBS.points) if METHODS[method].takes_distances else BLOBS.points


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("subsample", [None, 0.8])
def test_every_method_is_steadier_at_the_true_k_than_just_below_it(method, subsample):
    found = stability(data_for(method), [3, 4], method, runs=20, subsample=subsample)
    assert found.ks.tolist() == [3, 4]
    assert found.scores[0] < found.scores[1]
    assert found.scores[1] > 0.8  # not 1: an unlucky start still gets stuck


def test_the_score_is_the_mean_adjusted_rand_index_of_the_runs():
    found = stability(BLOBS.points, [6], runs=8)
    expected = np.mean([adjusted_rand_score(*pair) for pair in combinations(found.runs_at(6), 2)])
    assert expected < 0.95
    assert found.scores[0] == pytest.approx(expected)


@pytest.mark.parametrize("quick", [False, True])
def test_each_runs_cost_is_that_of_its_labels(quick):
    found = finish(stability_sweep(BLOBS.points, [6], runs=5, quick=quick))
    for labels, cost in zip(found.runs_at(6), found.costs[0], strict=True):
        clusters = [BLOBS.points[labels == label] for label in set(labels)]
        assert cost == pytest.approx(sum(each.var(axis=0).sum() * len(each) for each in clusters))


def test_one_cluster_is_always_stable_and_never_the_choice():
    found = stability(BLOBS.points, [1, 6, 7], runs=8)
    assert found.scores[0] == 1
    assert found.best_k in (6, 7)
    assert stability(BLOBS.points, [1], runs=2).best_k is None


def test_stretched_noise_looks_stable():
    noise = np.random.RandomState(0).rand(300, 2) * (3, 1)
    assert stability(noise, [2], runs=20).scores[0] > 0.95


def test_a_ks_runs_depend_on_the_seed_but_not_on_the_other_ks():
    alone = stability(BLOBS.points, [6], runs=6, seed=3).runs_at(6)
    assert (stability(BLOBS.points, range(5, 8), runs=6, seed=3).runs_at(6) == alone).all()
    assert (stability(BLOBS.points, [6], runs=6, seed=4).runs_at(6) != alone).any()


def test_each_subsample_holds_its_share_and_fills_every_cluster():
    runs = stability(BLOBS.points, [4], runs=10, subsample=0.5).runs_at(4)
    assert ((runs >= 0).sum(axis=1) == 45).all()
    assert len({(run >= 0).tobytes() for run in runs}) == 10
    tiny = stability([0, 1, 5, 9], [3], runs=10, subsample=0.1).runs_at(3)
    assert all(sorted(run) == [-1, 0, 1, 2] for run in tiny.tolist())


def test_a_subsample_thins_the_copies_of_a_heavy_item_and_never_holds_a_weightless_one():
    weights = np.ones(90)
    weights[:2] = 50, 0
    runs = stability(BLOBS.points, [4], runs=20, subsample=0.5, weights=weights).runs_at(4)
    assert (runs[:, 0] >= 0).all()
    assert (runs[:, 1] == -1).all()


@pytest.mark.parametrize("method", ["kmeans", "pam"])
def test_pairs_are_kept_apart_in_every_run(method):
    assert BLOBS.true_labels[0] == BLOBS.true_labels[4]
    found = stability(data_for(method), [1, 4], method, runs=5, keep_apart=[(0, 4)])
    assert (found.runs_at(4)[:, 0] != found.runs_at(4)[:, 4]).all()


def test_the_sweep_grows_one_k_at_a_time():
    sweep = stability_sweep(BLOBS.points, [2, 3, 4], runs=3)
    assert [found.ks.tolist() for found in sweep if found] == [[2], [2, 3], [2, 3, 4]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ks": [3]}, "only 2 distinct points"),
        ({"ks": []}, "at least one K"),
        ({"ks": 2}, "list of the Ks"),
        ({"ks": [0]}, "whole number"),
        ({"runs": 1}, "compares runs"),
        ({"runs": 10**9}, "compares runs"),
        ({"subsample": 80}, "share of the data"),
        ({"subsample": float("nan")}, "share of the data"),
        ({"seed": -1}, "seed"),
        ({"method": "magic"}, "no method"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        stability([1, 1, 1, 5, 5], **{"ks": [2], **settings})
