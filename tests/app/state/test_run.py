import re
from decimal import Decimal

import numpy as np

from centroid_lab.algorithms import distance_matrix
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.narration import narrate, next_action
from centroid_lab.app.state.run import Run, Task
from centroid_lab.app.wording import amount, amounts_apart, subtraction


def run_on(values, start, method="kmeans", runner=None):
    run = Run(runner or Runner())
    data = np.array(values, float)[:, None]
    if method == "pam":
        run.begin(Task(method, distance_matrix(data, "euclidean")), np.array(start))
    else:
        run.begin(Task(method, data), np.array(start, float)[:, None])
    return run


def story(run):
    told = []
    while run.can_step:
        action = next_action(run)
        run.forward()
        told.append((action, narrate(run)))
    return told


def test_a_hand_worked_run_is_narrated_with_its_numbers():
    assert story(run_on([0, 2, 10, 12], [0, 2])) == [
        ("assign points", "Each point joined its nearest centroid; the error is 164."),
        ("update centroids", "1 centroid moved to its cluster’s mean; error fell from 164 to 56."),
        ("assign points", "1 point switched; error fell from 56 to 24."),
        ("update centroids", "2 centroids moved to their cluster’s mean; error fell from 24 to 4."),
        ("assign points", "No point switched, so the error stays at 4. Converged!"),
    ]


def test_an_empty_cluster_is_named_and_explained():
    run = run_on([0, 1, 10, 12], [0, 11, 100])
    run.to_end()
    assert run.empty == [2]
    assert "Cluster 3 is empty: its centroid won no points, so it stays put." in narrate(run)


def test_a_swap_names_both_medoids_and_the_gain():
    action, told = story(run_on([0, 1, 2, 10], [3], "pam"))[-1]
    assert action == "swap a medoid"
    assert told.startswith("Swapped medoid 1 from point 4 to point 2, a gain of 16; error fell")


def test_back_and_reset_return_to_the_very_same_steps():
    run = run_on([0, 2, 10, 12], [0, 2])
    run.to_end()
    steps = run.steps
    run.back()
    assert run.step is steps[-2]
    run.reset()
    run.back()
    assert (run.cursor, run.step, run.furthest) == (0, None, 5)
    assert run.centers.tolist() == [[0], [2]]


def test_play_ends_by_itself_and_starts_over_when_pressed_again():
    runner = Runner()
    run = run_on([0, 2, 10, 12], [0, 2], runner=runner)
    run.toggle_play()
    while run.playing:
        runner.timers["run play"]()
    assert run.converged
    run.toggle_play()
    assert (run.cursor, run.playing) == (0, True)


def test_amounts_keep_enough_figures_to_show_a_fall():
    assert [amount(x) for x in (0, 12345.6, 0.012345, 2.5, 100, 3e15)] == [
        *("0", "12,346", "0.0123", "2.5", "100", "3e+15")
    ]
    assert amounts_apart(812.41, 812.38) == ("812.41", "812.38")


def test_a_swaps_gain_is_the_difference_of_its_errors_as_they_are_written():
    assert subtraction(5176.4, 2598.7) == ("5,176", "2,599", "2,577")
    assert subtraction(811.64, 811.43) == ("811.64", "811.43", "0.21")
    assert subtraction(3, 0) == ("3", "0", "3")
    for seed in range(20):
        values = np.random.RandomState(seed).rand(30) * 10 ** (seed % 5)
        for _, told in story(run_on(values, [0, 1, 2], "pam"))[1:]:
            numbers = re.search(r"gain of (\S+); error fell from (\S+) to (\S+)\.", told).groups()
            gain, old, new = (Decimal(number.replace(",", "")) for number in numbers)
            assert old - new == gain > 0
