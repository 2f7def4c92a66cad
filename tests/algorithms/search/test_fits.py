"""The promises about fits hold however badly the search itself does."""

import numpy as np
import pytest

from centroid_lab.algorithms import best_fit, elbow
from centroid_lab.algorithms.search.pool import Pool
from centroid_lab.algorithms.search.strategies import Search
from tests.algorithms.samples import assert_is_an_ending

POINTS = np.array([0, 1, 2, 3, 20, 21, 30, 31.0])[:, None]


def search_finds(monkeypatch, starts):
    def run(search, problem):
        yield None
        padded = [np.resize(starts[k], (search.ks[-1], 1)) for k in search.wanted]
        return Pool.of(np.array(padded, dtype=float), search.wanted)

    monkeypatch.setattr(Search, "run", run)


@pytest.mark.parametrize("method", ["kmeans", "kmedians"])
def test_empty_clusters_are_filled(monkeypatch, method):
    search_finds(monkeypatch, {4: [0, 200, 201, 202]})
    assert_is_an_ending(method, POINTS, best_fit(POINTS, 4, method))


def test_a_fit_that_costs_more_than_the_one_before_is_replaced(monkeypatch):
    search_finds(monkeypatch, {2: [1, 25], 3: [1, 20, 30], 4: [0, 1, 2, 25]})
    *_, three, four = elbow(POINTS, 4).costs
    assert four < three == 6  # left alone, the start for K=4 ends at 101.5
