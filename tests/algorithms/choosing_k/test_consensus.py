import numpy as np
import pytest

from centroid_lab.algorithms import consensus
from centroid_lab.algorithms.choosing_k.consensus import Flip

# Items 0 and 3 are always together, as are 1 and 4. Item 2 joins the second pair once in four.
RUNS = [[0, 1, 0, 0, 1], [1, 0, 1, 1, 0], [0, 1, 1, 0, 1], [1, 0, 1, 1, 0]]


def test_a_cell_is_the_share_of_the_runs_holding_both_that_joined_them():
    runs = np.random.RandomState(0).randint(-1, 3, (300, 130))  # more runs than a byte can count
    held = (runs[:, :, None] >= 0) & (runs[:, None, :] >= 0)
    expected = (held & (runs[:, :, None] == runs[:, None, :])).sum(axis=0) / held.sum(axis=0)
    assert np.allclose(consensus(runs).matrix, expected)


def test_the_item_that_changes_sides_is_listed_and_sits_between_the_blocks():
    found = consensus(RUNS, labels=[0, 1, 0, 0, 1])
    assert found.matrix[2].tolist() == [0.75, 0.25, 1, 0.75, 0.25]
    assert found.flips == (Flip(item=2, home=0, home_share=0.75, rival=1, rival_share=0.25),)
    assert found.order.tolist() == [0, 3, 2, 1, 4]


def test_without_labels_the_blocks_are_those_of_the_most_typical_run():
    labels = consensus([RUNS[2], *RUNS, RUNS[0]]).labels
    assert labels[0] == labels[2] == labels[3] != labels[1] == labels[4]


def test_an_item_left_out_of_the_typical_run_still_gets_its_block():
    labels = consensus([[0, 0, -1, 1, 1], [0, -1, 0, 1, 1], [-1, 1, 1, 0, 0]]).labels
    assert labels[0] == labels[1] == labels[2] != labels[3] == labels[4]


def test_clusters_that_trade_items_are_neighbours():
    labels = np.repeat([0, 1, 2], 3)
    traded = labels.copy()
    traded[0] = 2
    blocks = labels[consensus([labels, traded], labels).order].tolist()
    assert blocks in ([0, 0, 0, 2, 2, 2, 1, 1, 1], [1, 1, 1, 0, 0, 0, 2, 2, 2])


def test_renumbered_runs_flip_nothing():
    found = consensus([[0, 0, 1, 2], [2, 2, 0, 1], [1, 1, 2, 0]])
    assert found.flips == ()
    assert set(found.matrix.ravel()) == {0, 1}


def test_an_item_that_no_run_held_is_with_nobody():
    found = consensus([[0, 1, -1], [0, 1, -1]], labels=[0, 1, 1])
    assert found.matrix[2].tolist() == [0, 0, 1]
    assert found.flips == ()


@pytest.mark.parametrize(
    ("runs", "labels", "message"),
    [
        ([0, 1, 1], None, "one row"),
        ([[0.5, 1]], None, "whole-number"),
        ([[0, -2]], None, "from 0"),
        (RUNS, [0, 1], "each of the 5 items"),
        (np.zeros((2, 5_001), int), None, "5,000 items"),
    ],
)
def test_bad_input_is_named(runs, labels, message):
    with pytest.raises(ValueError, match=message):
        consensus(runs, labels)
