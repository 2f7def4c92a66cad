"""The first lesson says what a click will do, and its controls agree with its plot."""

import re

import numpy as np
import pytest

from tests.whole_site.visitor import Visitor

FIVE = "10,10~30,30~50,50~70,20~90,60"


def told(visitor):
    visitor.site.prepare()
    return re.search(r'role="status"[^>]*>([^<]*)', visitor.html)[1]


@pytest.mark.parametrize("query", [{}, {"start": FIVE}, {"rule": "random"}, {"game": "hole"}])
def test_a_blank_sheet_asks_for_points_not_centroids(query):
    visitor = Visitor({"data": "blank", **query})
    assert told(visitor) == "The sheet is blank. Choose Draw, then drag on the plot to draw points."


def test_the_brush_is_taken_up_for_a_blank_sheet_and_put_down_for_new_points():
    visitor = Visitor({})
    tools = visitor.site.lesson.tools
    tools.choose_data("blank")
    tools.click(np.array([50.0, 30.0]))
    assert told(visitor) == "1 point. Drag to draw more, or choose Place to go on."
    tools.new_points()
    assert told(visitor).startswith("Click the plot to place a centroid")


def test_a_game_asks_for_a_click_only_when_that_click_would_play_it():
    visitor = Visitor({})
    tools = visitor.site.lesson.tools
    tools.tool = "erase"
    tools.choose_game("predict")
    assert (tools.tool, told(visitor)[:8]) == ("place", "Predict:")
    tools.tool = "erase"
    assert told(visitor).startswith("300 points. Drag to erase")


def test_a_start_rule_keeps_the_k_that_was_placed_by_hand():
    visitor = Visitor({"start": FIVE})
    state = visitor.site.lesson.state
    visitor.send(re.search(r'data-action="([^"]*Method and start[^"]*)"', visitor.html)[1], True)
    visitor.send(re.search(r'data-action="([^"]*Start rule[^"]*)"', visitor.html)[1], 0)
    assert (state.rule, state.run.k, state.k) == ("random", 5, 5)


def test_a_run_beyond_the_elbow_curve_is_said_to_be():
    visitor = Visitor({"rule": "random", "k": "12", "step": "1"})
    assert "Your run has K = 12, and this curve stops at 10." in visitor.html


def test_a_slow_start_rule_is_not_mistaken_for_an_empty_plot(monkeypatch):
    visitor = Visitor({"method": "pam", "n": "20", "rule": "build"})
    state = visitor.site.lesson.state
    monkeypatch.setattr(state.runner, "busy", lambda name: name == "start")
    assert told(visitor) == f"Choosing a start: {state.rules['build']}…"
