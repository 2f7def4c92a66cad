import numpy as np
import pytest

from centroid_lab.algorithms import kmeans
from centroid_lab.algorithms.matching import changed
from centroid_lab.app.state.best_cost import against_best
from centroid_lab.app.state.jobs import BackgroundRunner, Runner
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.state.starts.misfits import MISFITS
from centroid_lab.app.state.starts.replays import exhibits
from centroid_lab.app.state.starts.state import TABS, StartsState

# The middles of the first picture's blobs.
WEST, SOUTH, NORTH_EAST, SOUTH_EAST = (16, 47), (39, 20), (81, 53), (83, 17)


def opened(runner=None, notices=(), **texts):
    state, fields = StartsState(runner), Fields({name: str(text) for name, text in texts.items()})
    state.load(fields)
    assert len(fields.notices) == len(notices)
    assert all(words in notice for words, notice in zip(notices, fields.notices, strict=True))
    return state


def play_trap(trap, *positions):
    trap.clear()
    for position in positions:
        trap.add(np.array(position, dtype=float))
    trap.run.to_end()
    return trap.narrate()


@pytest.mark.parametrize("group_alike", [True, False])
def test_the_gallery_accounts_for_every_start_in_order_of_error(group_alike):
    trial = opened().census.trials["random"]
    shown = exhibits(trial, group_alike)
    assert sum(exhibit.count for exhibit in shown) == 100
    assert sum(exhibit.variations for exhibit in shown) == len(trial.endings)
    assert (len(shown) < len(trial.endings)) == group_alike
    costs = [exhibit.ending.cost for exhibit in shown]
    assert costs == sorted(costs)


def test_the_lesson_opens_on_a_bad_ending_and_replays_the_one_that_is_picked():
    state = opened()
    assert "times the best" in state.gallery.narrate_against(state.census.best_cost)
    best = state.census.trials["random"].endings[0]
    state.gallery.replay(best)
    assert state.gallery.run.playing
    while state.gallery.run.playing:
        state.runner.timers["Gallery play"]()
    assert state.gallery.run.step.labels.tolist() == best.labels.tolist()
    assert state.gallery.narrate_against(state.census.best_cost).endswith("the best found.")


def test_spreading_out_wins_on_blobs_and_farthest_first_loses_among_outliers():
    def ranked(state, measure):
        trials = state.census.trials
        return sorted(trials, key=lambda rule: getattr(trials[rule], measure).mean())

    blobs = opened()
    assert ranked(blobs, "costs")[:2] == ranked(blobs, "steps")[:2] == ["farthest", "plusplus"]
    assert ranked(opened(data="outliers"), "costs")[-1] == "farthest"


def test_picking_a_rule_again_draws_another_start():
    state = opened(tab="rules")
    state.choose_rule("plusplus")
    first = state.demo.start
    state.choose_rule("plusplus")
    assert state.demo.start.shape == first.shape == (4, 2)
    assert not np.array_equal(state.demo.start, first)


def test_each_hint_meets_its_challenge_and_wins_are_kept_until_the_points_change():
    state = opened(tab="trap")
    trap = state.trap
    assert "try again" in play_trap(trap, WEST, SOUTH, NORTH_EAST, SOUTH_EAST)
    assert trap.wins == set()
    assert "Trapped!" in play_trap(trap, (12, 47), (20, 47), SOUTH, (82, 35))
    assert "empty cluster" in play_trap(trap, (-5, -2), (30, 35), NORTH_EAST, SOUTH_EAST)
    assert trap.wins == {"trapped", "empty"}
    assert "lost every point" in play_trap(trap, (106, 58), (63, 72), (75, 11), (25, -2))
    state.choose_tab("endings")
    state.new_starts()
    state = opened(**state.save())
    state.choose_tab("trap")
    assert state.trap.wins == {"trapped", "empty", "starved"}
    state.new_points()
    assert state.trap.wins == set()


def test_the_challenge_needs_exactly_k_centroids():
    trap = opened(tab="trap").trap
    assert "1 more centroid " in play_trap(trap, WEST, SOUTH, NORTH_EAST)
    assert not trap.run.can_step
    trap.add(np.array([50.0, 50.0]))
    assert trap.run.can_step
    with pytest.raises(ValueError, match="Drag one"):
        trap.add(np.array([60.0, 50.0]))


def test_the_basin_map_names_the_ending_that_the_run_on_it_reaches():
    basins = opened(tab="basins", n=100).basins
    chart, letters = basins.chart, set()
    for position in np.random.RandomState(0).uniform((-7, -3), (107, 73), (40, 2)):
        basins.move(3, position)
        *_, end = kmeans(basins.data.points, basins.start)
        assert end.cost == pytest.approx(chart.basins.endings[chart.basins.tiles[basins.tile]].cost)
        letters.add(basins.region and basins.region.letter)
    assert len(letters) > 1
    assert basins.chart is chart, "only the other centroids redraw the map"
    basins.move(0, np.array([5.0, 5.0]))
    assert basins.chart is not chart


def test_with_many_points_a_coarse_map_comes_first_and_names_no_ending():
    class FirstResultOnly(Runner):
        def start(self, name, work, on_result):
            on_result(next(result for result in work if result is not None))

    basins = opened(FirstResultOnly(), tab="basins", n=1_000).basins
    assert basins.chart.basins.tiles.shape == (16, 16)
    assert (basins.is_current, basins.region) == (False, None)


def test_cancelled_work_shows_nothing_stale_and_can_be_resumed():
    state = opened(BackgroundRunner(lambda change: change()), tab="basins")  # never woken
    assert state.basins.busy
    state.basins.cancel()
    assert state.basins.region is None
    assert "Resume" in state.basins.narrate()
    state.basins.resume()
    assert state.basins.busy


@pytest.mark.parametrize("shape", MISFITS)
def test_on_a_hard_shape_the_wrong_groups_have_the_lower_error(shape):
    for seed in range(5):
        misfit = opened(tab="shapes", shape=shape, seed=seed).misfit
        assert misfit.run.step.cost < misfit.truth.cost
        assert changed(misfit.run.step.labels, misfit.truth.labels).mean() > 0.2
        assert "is lower than the true groups" in misfit.narrate()


def test_the_true_means_of_the_moons_do_not_hold():
    misfit = opened(tab="shapes").misfit
    misfit.start_from_truth()
    misfit.run.to_end()
    assert "in the wrong group" in misfit.narrate()


@pytest.mark.parametrize("tab", TABS)
def test_a_link_brings_back_the_same_step(tab):
    state = opened(data="iris", k=5, rule="partition", tab=tab)
    if tab == "trap":
        play_trap(state.trap, *[(x, 1.0) for x in range(1, 6)])
    if tab != "basins":
        state.activity.run.go_to(2)
    again = opened(**state.save())
    assert again.save() == state.save()
    assert again.activity.run.step.labels.tolist() == state.activity.run.step.labels.tolist()


def test_a_start_of_the_wrong_size_is_refused_and_the_other_fields_are_kept():
    state = opened(notices=["must have 5 centroids"], tab="basins", n=50, k=5, start="1,1~2,2")
    assert (state.n, state.basins.run.k) == (50, 5)


def test_k_follows_new_points_unless_a_link_sets_it():
    assert (opened(data="moons").k, opened(data="moons", k=6).k) == (2, 6)
    state = opened()
    state.change(data="penguins")
    assert state.k == state.gallery.run.k == 3


@pytest.mark.parametrize(
    ("cost", "best", "words"),
    [
        (100, 100, "the best found"),
        (100.01, 100, "just above the best"),
        (134, 100, "34% above the best"),
        (446, 100, "4.5 times the best"),
        (3, 0, "above the best"),
    ],
)
def test_an_error_is_compared_with_the_best_in_words(cost, best, words):
    assert against_best(cost, best) == words
