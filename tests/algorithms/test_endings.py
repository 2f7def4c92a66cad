from collections import Counter

import numpy as np
import pytest
from sklearn.cluster import KMeans

from centroid_lab.algorithms import START_RULES, choose_starts, finish, kmeans
from centroid_lab.algorithms.basins import basin_map, tile_middles
from centroid_lab.algorithms.datasets import make_dataset
from centroid_lab.algorithms.endings import kinds_of, try_rules, try_starts

BLOBS = make_dataset("blobs", n=120).points
RECTANGLE = np.array([(0, 0), (0, 1), (4, 0), (4, 1)], dtype=float)


def grouping(labels):
    return frozenset(frozenset(np.flatnonzero(labels == label)) for label in set(labels))


def test_a_rectangle_ends_split_the_short_way_or_the_long_way():
    trial = finish(try_starts(RECTANGLE, 2, "random", seed=0, count=600))
    assert [ending.cost for ending in trial.endings] == [1, 16]
    # Two of the six pairs of corners lie on one short side, and those are the traps.
    assert trial.endings[1].count == pytest.approx(200, abs=35)


def test_endings_and_their_counts_are_those_of_scikit_learn_from_the_same_starts():
    trial = finish(try_starts(BLOBS, 4, "plusplus", seed=1, count=60))
    theirs = Counter(
        grouping(KMeans(4, init=start, n_init=1, tol=0).fit(BLOBS).labels_)
        for start in choose_starts(BLOBS, 4, "plusplus", 1, 60)
    )
    assert len(theirs) > 1
    assert {grouping(ending.labels): ending.count for ending in trial.endings} == theirs


def test_replaying_an_endings_start_reaches_that_ending_in_the_same_colours():
    endings = finish(try_starts(BLOBS, 4, "random", seed=0)).endings
    assert [ending.cost for ending in endings] == sorted(ending.cost for ending in endings)
    for ending in endings:
        *_, last = kmeans(BLOBS, ending.start)
        assert last.labels.tolist() == ending.labels.tolist()
        assert last.cost == pytest.approx(ending.cost)


def test_endings_are_of_one_kind_when_they_split_and_merge_the_same_blobs():
    made = make_dataset("blobs")
    endings = finish(try_starts(made.points, 4, "random", seed=0)).endings
    kinds = kinds_of(endings, made.points)

    def blobs_in_each_cluster(ending):
        shared = np.histogram2d(ending.labels, made.true_labels, bins=4)[0] > 10
        return sorted(shared.tolist())

    assert 2 < len(set(kinds)) < len(endings) / 2
    for ending, kind in zip(endings, kinds, strict=True):
        assert blobs_in_each_cluster(ending) == blobs_in_each_cluster(endings[kind])


def test_the_rules_arrive_one_at_a_time():
    results = [list(trials) for trials in try_rules(BLOBS, 4, 0, count=5) if trials]
    assert results == [list(START_RULES)[:count] for count in range(1, 5)]


@pytest.mark.parametrize("shape", ["blobs", "uniform"])
def test_each_tile_of_a_basin_map_shows_where_a_plain_run_from_it_ends(shape):
    points, box = make_dataset(shape, n=80).points, (-60, 0, 100, 70)
    basins = finish(basin_map(points, points[:3], box, size=12))
    assert len(basins.endings) > 2
    assert [each.count for each in basins.endings] == np.bincount(basins.tiles.ravel()).tolist()
    for last, tile in zip(tile_middles(box, 12).reshape(-1, 2), basins.tiles.ravel(), strict=True):
        *_, end = kmeans(points, [*points[:3], last])
        assert grouping(end.labels) == grouping(basins.endings[tile].labels)


def test_tiles_run_from_the_bottom_left():
    assert tile_middles((0, 0, 4, 2), 2).tolist() == [[[1, 0.5], [3, 0.5]], [[1, 1.5], [3, 1.5]]]
