import numpy as np
import pytest

from centroid_lab.algorithms.choosing_k.gap import gap_statistic, structureless


def test_the_reference_term_is_the_mean_of_logs_and_not_the_log_of_the_mean():
    gap = gap_statistic(np.exp([2.0, 0.0]), np.exp([[1.0, 0.0], [3.0, 4.0]]), n=10)
    assert gap.values == pytest.approx([0, 2])
    assert gap.errors == pytest.approx(np.sqrt(1.5) * np.array([1, 2]))
    assert gap.noise_costs == pytest.approx(np.exp([2, 2]))
    assert gap.lead == pytest.approx(1 / np.sqrt(1.5))
    assert not gap.finds_clusters


def test_the_textbook_rule_stops_at_the_first_pause_and_the_largest_gap_does_not():
    gap = gap_statistic(np.exp([0, 0.05, -1, -2, -1.9]), np.exp([[0.1] * 5, [-0.1] * 5]), n=99)
    assert (gap.textbook_k, gap.best_k) == (1, 4)
    assert gap.finds_clusters


def test_references_fill_the_slanted_box_of_the_data():
    random = np.random.RandomState(0)
    turn = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    points = (random.rand(2_000, 2) * (10, 1)) @ turn + 1e6
    unturned = (structureless(points, 2_000, random) - 1e6) @ turn.T
    assert unturned.min(axis=0) == pytest.approx([0, 0], abs=0.06)
    assert unturned.max(axis=0) == pytest.approx([10, 1], abs=0.06)
