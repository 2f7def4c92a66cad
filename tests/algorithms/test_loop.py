"""What holds for every method, on seeded inputs with and without ties."""

import dataclasses
from itertools import islice

import numpy as np
import pytest

from centroid_lab.algorithms import METHODS, assign, choose_start, kmeans
from tests.algorithms.samples import blobs, centers_of, data_for, last, table_of

every_method = pytest.mark.parametrize("method", METHODS)


def cases(method):
    for seed in range(30):
        points = blobs(seed, 10 + 3 * seed, columns=1 + seed % 3)
        data = data_for(method, points.round() if seed % 2 else points)
        yield data, choose_start(data, 1 + seed % 6, "random", seed, method)


@every_method
def test_every_run_ends_and_its_cost_never_rises(method):
    for data, start in cases(method):
        steps = list(islice(METHODS[method].run(data, start), 500))
        assert [step.converged for step in steps] == [False] * (len(steps) - 1) + [True]
        assert (np.diff([step.cost for step in steps]) <= 1e-12 * steps[0].cost).all()


@every_method
def test_costs_are_true_and_assigned_points_are_with_their_nearest_centre(method):
    for data, start in cases(method):
        for step in METHODS[method].run(data, start):
            table = table_of(method, data, centers_of(step))
            own = table[np.arange(len(data)), step.labels]
            assert step.cost == pytest.approx(own.sum())
            if step.phase != "update":
                np.testing.assert_allclose(own, table.min(axis=1))


@pytest.mark.parametrize("method", ["kmeans", "kmedians", "kmodes", "kmedoids"])
def test_the_halves_called_alone_make_the_same_steps(method):
    halves = METHODS[method]
    for data, centers in cases(method):
        for turn, step in enumerate(halves.run(data, centers)):
            assert step.phase == ("assign", "update")[turn % 2]
            if step.phase == "assign":
                labels = assign(halves.distances(data, centers), centers)
            else:
                centers = halves.update(data, labels, centers, np.ones(len(data)))
            np.testing.assert_array_equal(step.labels, labels)
            np.testing.assert_array_equal(centers_of(step), centers)
        assert step.phase == "assign"


@every_method
def test_a_weight_is_the_same_as_repeating_the_row(method):
    for seed in range(10):
        points, counts = blobs(seed, 30), np.random.RandomState(seed).randint(1, 4, 30)
        ends = []
        for data, rows, weights in [
            (data_for(method, points), np.arange(3), counts),
            (data_for(method, points.repeat(counts, axis=0)), counts.cumsum()[:3] - 1, None),
        ]:
            start = rows if METHODS[method].takes_distances else data[rows]
            ends.append(last(METHODS[method].run(data, start, weights)))
        assert ends[0].cost == pytest.approx(ends[1].cost)
        np.testing.assert_array_equal(ends[0].labels.repeat(counts), ends[1].labels)


@every_method
def test_inputs_are_left_as_they_were(method):
    for data, start in islice(cases(method), 5):
        inputs = data, start, np.ones(len(data))
        copies = [array.copy() for array in inputs]
        last(METHODS[method].run(*inputs))
        for array, copy in zip(inputs, copies, strict=True):
            np.testing.assert_array_equal(array, copy)
            assert array.flags.writeable


def test_a_step_cannot_be_changed():
    step = next(kmeans([0, 1], [0]))
    with pytest.raises(dataclasses.FrozenInstanceError):
        step.cost = 0
    for array in (step.labels, step.centers):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 5


@pytest.mark.parametrize("k", [1, 3, 255, 256, 300])
def test_a_tie_goes_to_the_lowest_number_however_many_centres(k):
    table = np.random.RandomState(k).randint(0, 1 + k // 2, (k, 400)).astype(float)
    np.testing.assert_array_equal(assign(table, np.zeros((k, 1))), table.argmin(axis=0))
