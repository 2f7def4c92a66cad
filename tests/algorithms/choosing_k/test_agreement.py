from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from centroid_lab.algorithms import adjusted_rand, finish
from centroid_lab.algorithms.choosing_k.agreement import mean_agreement


@pytest.mark.parametrize("seed", range(20))
def test_the_index_equals_scikit_learns(seed):
    random = np.random.RandomState(seed)
    n = random.randint(1, 60)
    first, second = (random.randint(random.randint(1, 9), size=n) for _ in range(2))
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([0, 0, 1, 1], ["b", "b", "a", "a"], 1),
        ([0, 0, 1, 1], [0, 1, 0, 1], -0.5),
        ([0, 0, 0, 0], [5, 5, 5, 5], 1),
        ([0, 1, 2, 3], [3, 2, 1, 0], 1),
        ([0, 0, 0, 0], [0, 1, 2, 3], 0),
    ],
)
def test_hand_worked_cases(first, second, expected):
    assert adjusted_rand(first, second) == pytest.approx(expected)


def test_many_items_in_many_clusters_neither_overflow_nor_fill_the_memory():
    items = np.arange(200_000)
    expected = adjusted_rand_score(items // 2, items // 4)
    assert adjusted_rand(items // 2, items // 4) == pytest.approx(expected)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_mean_covers_every_pair_of_runs_on_the_items_that_both_held(weighted):
    random = np.random.RandomState(1)
    runs = random.randint(-1, 4, (7, 40))
    runs[1] = runs[0]
    runs[2] = np.where(runs[0] < 0, -1, 3 - runs[0])  # the same grouping under other numbers
    weights = random.randint(1, 4, 40) if weighted else np.ones(40, int)
    pairs = combinations(np.repeat(runs, weights, axis=1), 2)
    scores = [adjusted_rand_score(a[(a >= 0) & (b >= 0)], b[(a >= 0) & (b >= 0)]) for a, b in pairs]
    ours = finish(mean_agreement(runs, weights.astype(float) if weighted else None))
    assert ours == pytest.approx(np.mean(scores))


def test_labels_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="3 items but 2 labels"):
        adjusted_rand([0, 0, 1], [0, 1])
