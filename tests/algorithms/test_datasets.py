import zlib

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from centroid_lab.algorithms.datasets import NOISE, SHAPES, make_dataset


@pytest.mark.parametrize(
    ("shape", "true_k", "first_point", "checksum"),
    [
        ("blobs", 4, [40.91, 18.76], 364482743),
        ("uneven", 4, [63.11, 39.44], 1498991010),
        ("stretched", 3, [57.07, 19.95], 3573640948),
        ("rings", 3, [57.38, 34.71], 3447830508),
        ("moons", 2, [66.22, 28.16], 1184704080),
        ("outliers", 4, [45.0, 26.07], 2947862701),
        ("uniform", None, [16.47, 14.91], 467323074),
    ],
)
def test_a_link_shows_the_same_points_for_ever(shape, true_k, first_point, checksum):
    made = make_dataset(shape)
    assert (made.true_k, made.points[0].tolist()) == (true_k, first_point)
    assert zlib.crc32(str(made.points.tolist()).encode()) == checksum


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("n", "clusters", "spread"),
    [(1, None, 1), (10, None, 0), (10, 10, 1), (300, 1, 1), (300, 100, 3), (50_000, None, 1)],
)
def test_every_setting_gives_n_points_in_the_frame_and_no_empty_cluster(shape, n, clusters, spread):
    made = make_dataset(shape, n, 3, clusters, spread)
    assert made.points.shape == (n, 2)
    assert made.true_labels.shape == (n,)
    assert ((made.points >= 0) & (made.points <= (100, 70))).all()
    assert set(made.true_labels) - {NOISE} == set(range(made.true_k or 0))
    if clusters and shape != "uniform":
        assert made.true_k == clusters


def test_the_seed_picks_the_number_of_blobs():
    assert {make_dataset("blobs", seed=seed).true_k for seed in range(40)} == {3, 4, 5, 6, 7}


@pytest.mark.parametrize("clusters", [2, 3, 5, 7, 30])
def test_each_point_of_a_blob_is_nearest_to_its_own_blobs_mean(clusters):
    for seed in range(20):
        made = make_dataset("blobs", 600, seed, clusters)
        means = [made.points[made.true_labels == label].mean(axis=0) for label in range(clusters)]
        assert (cdist(made.points, means).argmin(axis=1) == made.true_labels).all()


def test_a_wider_spread_makes_wider_blobs():
    narrow, wide = (make_dataset("blobs", spread=spread) for spread in (0.4, 0.8))
    widths = [made.points[made.true_labels == 0].std(axis=0) for made in (narrow, wide)]
    assert widths[1] == pytest.approx(2 * widths[0], rel=0.01)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shape": "stars"}, "Choose from blobs"),
        ({"n": 0}, "number of points"),
        ({"n": 2.5}, "number of points"),
        ({"seed": -1}, "seed"),
        ({"spread": np.nan}, "spread"),
        ({"clusters": 101}, "from 1 to 100"),
        ({"clusters": 20, "n": 10}, "at least 20 points"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        make_dataset(**{"shape": "blobs", **settings})
