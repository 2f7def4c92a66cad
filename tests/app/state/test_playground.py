import numpy as np
import pytest

from centroid_lab.app.state.drawing import Drawing
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.plot_tools import PlotTools
from centroid_lab.app.state.point_sets import point_set

SQUARE = [[0, 0], [0, 2], [10, 0], [10, 2]]


def playground(points=SQUARE, *centroids):
    state = PlaygroundState()
    state.use_points(points)
    for position in centroids:
        state.add_centroid(np.array(position, float))
    return state


def test_more_centroids_than_distinct_points_are_refused():
    state = playground([[1, 1], [1, 1], [5, 5]], (1, 1), (4, 4))
    with pytest.raises(ValueError, match="only 2 distinct points"):
        state.add_centroid(np.array([3.0, 3.0]))
    assert (state.run.k, list(state.elbow.curve.ks)) == (2, [1, 2])


def test_clicks_snap_to_different_points_for_medoids():
    state = playground(SQUARE, (1, 0.5), (1, 0.4))
    state.choose_method("pam")
    assert state.run.start.tolist() == [0, 1]
    PlotTools(state, Games(state)).nudge(0, np.array([0.2, 0]))
    assert state.positions.tolist() == [[10, 0], [0, 2]]


def test_undo_and_redo_bring_back_the_data_the_start_and_the_step():
    state = playground(SQUARE, (1, 0), (2, 0))
    state.run.go_to(2)
    before = state.save()
    state.new_points()
    after = state.save()
    state.undo()
    assert (state.save(), state.points.tolist()) == (before, SQUARE)
    state.redo()
    assert state.save() == after


def test_the_real_data_sets_are_whole_and_credited():
    penguins, iris = point_set("penguins"), point_set("iris")
    assert (len(penguins.points), len(iris.points)) == (342, 150)
    assert penguins.points.std(axis=0) == pytest.approx([1, 1], abs=1e-3)
    assert "Horst" in penguins.about


@pytest.mark.parametrize(
    ("points", "message"),
    [(np.ones((4, 3)), "2 columns"), (np.ones((5_001, 2)), "at most 5,000"), ([[0, np.nan]], "ow")],
)
def test_points_that_cannot_be_plotted_are_refused(points, message):
    with pytest.raises(ValueError, match=message):
        playground(points)


def test_the_brush_stops_at_the_limit():
    drawing = Drawing(point_set("blobs", 4_999)).with_points(np.ones((3, 2)))
    assert len(drawing.points) == 5_000
    with pytest.raises(ValueError, match="full"):
        drawing.with_points(np.ones((1, 2)))


def test_predict_reports_the_miss():
    state = playground(SQUARE, (0, 1), (7, 1))
    games = Games(state)
    games.choose("predict")
    assert games.narrate() == "Predict: click where centroid 2 will land."
    games.predict(np.array([10.0, 2.5]))
    assert games.narrate() == "Centroid 2 moved 3 units, and landed 1.5 from your guess."


@pytest.mark.parametrize(
    ("centroids", "verdict"),
    [
        ([(0.2, 1), (10, 1)], "Hole in one!"),
        ([(0.4, 1), (10, 1)], "Not quite: centroid 1 left its ring."),
        ([(0, 1), (10, 1), (5, 1)], "Not quite: a centroid with no points"),
    ],
)
def test_hole_in_one_allows_only_the_ring(centroids, verdict):
    state = playground()
    games = Games(state)
    games.choose("hole")
    for position in centroids:
        state.add_centroid(np.array(position, float))
    games.check()
    assert games.tolerance == pytest.approx(0.29)
    assert games.narrate().startswith(verdict)
