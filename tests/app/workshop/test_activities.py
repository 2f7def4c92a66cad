"""Rounds, questions and the results file."""

import csv
import io

import numpy as np
import pytest
from sklearn.cluster import KMeans

from centroid_lab.algorithms import best_fit
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.workshop.model.attempt import Attempt
from centroid_lab.app.workshop.model.challenge import Challenge
from centroid_lab.app.workshop.model.questions import Landing, Vote
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.round import MAX_TRIES, Round

# Split left from right, each corner is 1 from its centre: error 4. Top from bottom, 2: error 16.
CORNERS = [[0, 0], [0, 2], [4, 0], [4, 2]]
SIDES, ROWS = [[0.5, 1], [3.5, 1]], [[2, 0.5], [2, 1.5]]


def lesson(points=None, **fields):
    state = PlaygroundState()
    state.load(Fields(fields))
    if points is not None:
        state.use_points(points)
    return state


@pytest.fixture
def room():
    room = Room("BBBBBB", 0)
    room.set_round(Round(Challenge.of(lesson(CORNERS)), 2))
    return room


def play(round_, seat, start):
    attempt = Attempt(round_, seat, Runner())
    attempt.clear()
    for position in start:
        attempt.add(np.array(position, float))
    attempt.run.to_end()
    attempt.record()
    return attempt


def rows_of(room):
    return list(csv.DictReader(io.StringIO(room.results().decode("utf-8-sig"))))


def test_the_board_groups_by_ending_whatever_the_numbering_and_ranks_by_error(room):
    for start in (ROWS, SIDES, SIDES[::-1]):
        play(room.round, room.admit(), start)
    groups = room.round.board()
    assert [[each.seat.number for each in group] for group in groups] == [[2, 3], [1]]
    assert [group[0].ending.cost for group in groups] == [4, 16]
    assert (room.round.excess(4), room.round.excess(16)) == (0, 3)
    for result in groups[0]:
        assert np.array_equal(result.ending.positions[result.colours], result.end)


def test_scores_are_scikit_learns_from_the_same_starts():
    state, room = lesson(), Room("BBBBBB", 0)
    round_ = Round(Challenge.of(state), 4, best_fit(state.points, 4))
    random = np.random.RandomState(0)
    for _ in range(15):
        seat = room.admit()
        start = play(round_, seat, state.points[random.choice(300, 4, replace=False)]).start
        theirs = KMeans(4, init=start, n_init=1, tol=0).fit(state.points)
        assert round_.tries[seat][0].ending.cost == pytest.approx(theirs.inertia_)
    assert 1 < len(round_.board()) < 15


@pytest.mark.parametrize("method", ["kmeans", "kmedians", "kmedoids", "pam"])
def test_a_result_replays_to_the_same_error_in_the_first_lesson(method):
    round_ = Round(Challenge.of(lesson(method=method, n="60", data="moons", seed="3")), 3)
    attempt = play(round_, Room("B", 0).admit(), [[10, 10], [12, 10], [90, 60]])
    replayed = lesson(**round_.challenge.fields_at(attempt.start, 999))
    assert replayed.run.step.cost == round_.board()[0][0].ending.cost


def test_an_ending_with_an_empty_cluster_keeps_every_centroid():
    round_ = Round(Challenge.of(lesson(CORNERS)), 3)
    play(round_, Room("B", 0).admit(), [[0, 1], [0, 1], [4, 1]])
    [[result]] = round_.board()
    assert (sorted(result.colours), result.ending.cost) == ([0, 1, 2], 4)


def test_a_run_needs_exactly_k_centroids_and_is_scored_only_at_its_end(room):
    attempt = Attempt(room.round, room.admit(), Runner())
    attempt.add(np.array([0.0, 1]))
    assert not attempt.run.can_step
    attempt.add(np.array([1e9, 1]))
    assert attempt.start[1, 0] == pytest.approx(attempt.challenge.box[2], abs=1e-3)
    with pytest.raises(ValueError, match="All 2 centroids are placed"):
        attempt.add(np.array([1.0, 1]))
    attempt.run.forward()
    assert not attempt.record()
    returned = Attempt(room.round, attempt.seat, Runner())
    assert returned.run.cursor == 1
    returned.run.to_end()
    assert (returned.record(), returned.record()) == (True, False)


def test_the_first_and_the_latest_tries_are_kept_however_many_are_made(room):
    seat = room.admit()
    play(room.round, seat, ROWS)
    for shift in range(30):
        play(room.round, seat, np.add(SIDES, shift / 100))
    assert len(room.round.tries[seat]) == MAX_TRIES
    assert [room.round.board(first)[0][0].number for first in (True, False)] == [1, 31]


def test_a_page_left_behind_by_a_reload_does_not_undo_the_new_one(room):
    seat = room.admit()
    left_behind = play(room.round, seat, ROWS)
    play(room.round, seat, SIDES)
    assert not left_behind.record()
    assert [result.ending.cost for result in room.round.tries[seat]] == [16, 4]
    assert room.round.drafts[seat][0].tolist() == SIDES


def test_a_round_needs_enough_distinct_points():
    with pytest.raises(ValueError, match="two different points"):
        Challenge.of(lesson(data="blank"))
    with pytest.raises(ValueError, match="from 2 to 4"):
        Round(Challenge.of(lesson(CORNERS)), 5)


def test_a_landing_asks_for_the_farthest_move_and_closes_when_revealed(room):
    state = lesson(CORNERS)
    state.place(np.array([[0.2, 1], [3, 1]]))
    question = Landing.next_in(state)
    assert (question.asked, question.after[1].tolist(), state.game) == (1, [4, 1], "none")
    room.ask(question)
    far, near = room.admit(), room.admit()
    question.answer(far, np.array([1.0, 1]))
    question.answer(near, np.array([4.0, 1.5]))
    room.reveal()
    assert list(question.misses.items()) == [(near, 0.5), (far, 3)]
    with pytest.raises(ValueError, match="closed"):
        question.answer(far, np.array([4.0, 1]))
    room.remove(near)
    assert list(question.misses) == [far]


def test_each_learner_has_one_vote_for_a_possible_k(room):
    vote, seat = Vote(room.round.challenge), room.admit()
    vote.answer(seat, 2)
    vote.answer(seat, 3)
    assert vote.tally == {3: 1}
    with pytest.raises(ValueError, match="from 1 to 4"):
        vote.answer(seat, 5)


def test_the_results_hold_every_task_keep_names_as_text_and_leave_out_the_removed(room):
    kept, removed = room.admit(), room.admit()
    room.rename(kept, "=1+1")
    play(room.round, kept, ROWS)
    play(room.round, kept, SIDES)
    play(room.round, removed, SIDES)
    room.set_round(Round(room.round.challenge, 3))
    room.ask(Vote(room.round.challenge))
    room.question.answer(kept, 2)
    room.remove(removed)
    names = "task", "nickname", "ending", "error", "percent_above_best", "end", "guess"
    assert [[row[name] for name in names] for row in rows_of(room)] == [
        ["1", "'=1+1", "2", "16", "300.00", "2.0,0.0~2.0,2.0", ""],
        ["1", "'=1+1", "1", "4", "0.00", "0.0,1.0~4.0,1.0", ""],
        ["3", "'=1+1", "", "", "", "", "2"],
    ]
