import numpy as np
import pytest

from centroid_lab.app.state.anything.state import AnythingState
from centroid_lab.app.state.blocks import block_order
from centroid_lab.app.state.saved import Fields

TOWNS = b",a,b,c,d\na,0,1,8,9\nb,1,0,7,8\nc,8,7,0,2\nd,9,8,2,0"


@pytest.fixture
def state():
    return AnythingState()


def choose(state, *names):
    for name in names:
        state.toggle_medoid(state.items.names.index(name))


def heads(state):
    return {state.items.names[row] for row in state.medoids}


def test_swaps_lead_from_misspellings_to_the_right_spellings(state):
    choose(state, "recieve", "becuase", "seperate", "freind", "wierd")
    state.run.go_to(2)
    assert "“freind”" in state.narrate()
    state.run.to_end()
    assert heads(state) == {"receive", "because", "separate", "friend", "weird"}
    assert state.narrate().endswith("Converged!")
    assert state.elbow.curve.best_k == 5


def test_the_alternating_method_gets_stuck_where_pam_does_not(state):
    choose(state, "recieve", "receve", "recive")
    state.run.to_end()
    by_swaps = state.run.step.cost
    state.choose_method("kmedoids")
    state.run.to_end()
    assert state.run.step.cost > by_swaps


def test_clicking_a_medoid_again_removes_it(state):
    choose(state, "wird", "becos", "wird")
    assert heads(state) == {"becos"}


def test_the_matrix_regroups_with_each_medoid_at_the_head_of_its_block(state):
    state.choose_sample("recipes")
    state.show_best(5)
    order = block_order(state.items.distances, state.run.step)
    labels = state.run.step.labels[order]
    assert (np.diff(labels) >= 0).all()
    assert order[np.searchsorted(labels, range(5))].tolist() == state.medoids


def test_repeated_items_pull_the_medoid_towards_them(state):
    state.use_text("1\n2\n3\n10\n10\n10\n10", "manhattan")
    state.show_best(1)
    assert (heads(state), state.run.step.cost) == ({"10"}, 24)


def test_an_edited_distance_changes_the_run_and_can_be_undone(state):
    state.open_matrix("towns.csv", TOWNS)
    state.begin([0, 2], 1)
    state.edit_distance((1, 0), 20.0)
    assert state.run.step.labels.tolist() == [0, 1, 1, 1]
    assert state.narrate().startswith(
        "With that distance at 20, 1 item changed cluster and the error went from 3 to 9."
    )
    state.undo_edits()
    assert state.run.step.cost == state.elbow.curve.costs[1] == 3
    with pytest.raises(ValueError, match="itself"):
        state.edit_distance((1, 1), 2.0)


@pytest.mark.parametrize("source", ["recipes", "typed", "long", "matrix"])
def test_saving_and_loading_brings_back_the_same_picture(state, source):
    if source == "matrix":
        state.open_matrix("towns.csv", TOWNS)
    elif source == "recipes":
        state.choose_sample(source)
    else:
        lines = 400 if source == "long" else 9
        state.use_text("\n".join(f"{at % 7}, {at}" for at in range(lines)), "euclidean")
    state.begin([0, 1], 2)
    state.edit_distance((0, 3), 0.25)
    copy = AnythingState()
    fields = Fields(state.save() | state.attachments())
    copy.load(fields)
    assert fields.notices == []
    assert copy.save() == state.save()
    assert copy.run.step.cost == state.run.step.cost
    assert (copy.items.map.points == state.items.map.points).all()


@pytest.mark.parametrize(
    "fields",
    [
        {"start": "1,1"},
        {"start": "99"},
        {"edits": "0,1,-2"},
        {"pair": "4"},
        {"data": "matrix"},
        {"data": "typed", "distance": "cosine", "items": "a\nb"},
    ],
)
def test_a_bad_field_gives_a_notice_and_a_working_lesson(state, fields):
    fields = Fields(fields)
    state.load(fields)
    assert len(fields.notices) == 1
    assert (state.data, state.run.k, dict(state.items.edits)) == ("words", 0, {})


def test_refused_items_leave_the_run_as_it_was(state):
    state.show_best(5)
    before = state.save()
    with pytest.raises(ValueError, match="symmetric"):
        state.open_matrix("bad.csv", b"0,1\n2,0")
    with pytest.raises(ValueError, match="at least two"):
        state.use_text("cat\ncat", "levenshtein")
    assert state.save() == before
