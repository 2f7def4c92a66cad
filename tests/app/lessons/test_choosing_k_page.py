import re

import numpy as np
import pytest

from centroid_lab.app.lessons.choosing_k import ChoosingKLesson
from centroid_lab.app.lessons.choosing_k.runs import run_scene
from centroid_lab.app.plots.check_charts import charts_of
from centroid_lab.app.state.choosing_k.state import TABS
from tests.whole_site.visitor import Visitor

CORNERS = [
    {"n": "10", "max_k": "15", "k": "10"},
    {"n": "10", "max_k": "15", "k": "1", "method": "pam"},
    {"data": "answers", "n": "10", "spread": "0.2", "clusters": "1"},
    {"data": "answers", "n": "40", "spread": "0.2", "method": "kmedoids"},
    {"data": "iris", "method": "kmedians", "max_k": "3", "k": "9"},
    {"data": "penguins", "method": "pam", "max_k": "3"},
]


def visit(**query):
    return Visitor({"lesson": "choosing-k", **query})


@pytest.mark.parametrize("corner", CORNERS)
def test_every_tab_draws_at_the_corners_with_nothing_infinite(corner):
    for tab in TABS.keys() - {"quiz"}:
        for log in "01":
            html = visit(**corner, tab=tab, reveal="1", singles="1", log=log, point="1,2").html
            assert not re.search(r"\b(nan|inf)\b", html)
            assert html.count('role="status"') == 1


def test_nothing_gives_k_away_before_the_guess():
    assert not re.search(r"says \d|best-supported|Cluster 1", visit().html)
    assert "best-supported K is 4" in visit(hide="guess").html


@pytest.mark.parametrize("name", ["text", *sorted(ChoosingKLesson.hideable.keys() - {"guess"})])
def test_all_that_a_teacher_may_hide_goes_away(name):
    sign = {
        "text": "Try this",
        "tabs": "Real or noise?",
        "verdict": "best-supported",
        "presets": "One cloud",
        "data": "New points",
    }[name]
    assert sign in visit(guess="3").html
    assert sign not in visit(guess="3", hide=name).html


def test_single_starts_scatter_above_the_best_curve():
    chart = charts_of(visit().site.lesson.state.sweep.final, singles=True)["elbow"]
    excess = np.array([[run[k] / chart.curve[k] for k in chart.curve] for run in chart.faint])
    assert np.median(excess) > 1
    assert excess.min() > 0.98
    assert excess[:, 3].max() > 2  # even at the true K, a run gets stuck


def test_a_run_is_drawn_in_the_best_fits_colours_with_its_left_out_points_grey():
    state = visit(tab="stability").site.lesson.state
    runs = np.array([run_scene(state, state.stability, run).labels for run in range(1, 51)])
    assert ((runs < 0).sum(axis=1) == 60).all()
    assert ((runs == state.fit.labels) | (runs < 0)).all(axis=1).sum() >= 45  # a few get stuck


@pytest.mark.parametrize("query", [{"guess": "3"}, {"reveal": "1"}, {"tab": "inside"}])
def test_a_hidden_verdict_is_not_given_away_by_a_pick_or_the_k_in_view(query):
    picks = re.compile(r"says 4|mark ring|[Aa]t K = 4|inside K = 4")
    assert picks.search(visit(**query).html)
    assert not picks.search(visit(**query, hide="verdict").html)


def test_each_checks_value_is_in_its_heading_clear_of_the_curves():
    html = visit(guess="3").html
    assert re.findall(r"k-value.*?</span>([^<]+)", html) == ["58,844", "0.66", "686", "0.51", "73%"]
    assert not re.search(r"mark dot own[^>]*><span", html)
