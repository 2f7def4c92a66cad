"""The first lesson's controls, a function for each group."""

from functools import partial

import numpy as np
from htpy import Node, div, span

from centroid_lab.algorithms import METHODS, SHAPES
from centroid_lab.algorithms.step import Step
from centroid_lab.app.plots.cost_chart import cost_chart
from centroid_lab.app.plots.thumbnails import data_tiles
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.state.placement import MAX_CENTROIDS, MAX_ELBOW_K
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.plot_tools import PlotTools
from centroid_lab.app.state.point_sets import MAX_POINTS, TITLES
from centroid_lab.app.ui.controls import button, choice, select, shuffle_button, slider, switch
from centroid_lab.app.ui.icons import icon
from centroid_lab.app.ui.layout import card, note, row
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import amount

_TOOLS = {
    "place": [icon("centroid"), "Place"],
    "draw": [icon("brush"), "Draw"],
    "erase": [icon("eraser"), "Erase"],
}


def tool_bar(tools: PlotTools) -> Node:
    state = tools.state

    def view() -> Node:
        square = partial(button, kind="square quiet small")
        return row(
            choice("Tool", _TOOLS, tools.tool, partial(setattr, tools, "tool")),
            square("Undo", state.undo, icon="undo", enabled=state.can_undo, keys="Control+Z"),
            square("Redo", state.redo, icon="redo", enabled=state.can_redo, keys="Control+Shift+Z"),
            button("Clear", state.clear_centroids, kind="quiet small", enabled=state.run.k > 0),
        )

    return part("tools", (tools.tool, state.can_undo, state.can_redo, state.run.k > 0), view)


def legend(state: PlaygroundState) -> Node:
    method = METHODS[state.method]
    titles = {
        "colours": "Clusters",
        "centroids": f"{center_noun(state.method).capitalize()}s",
        "marks": "Next swap" if state.method == "pam" else f"Next: the {method.center_name}",
        "lines": "Error lines",
        "cells": "Cells",
        "trails": "Trails",
        "switched": "Switched",
    }

    def view() -> Node:
        return div(".legend", role="group", aria_label="What is drawn")[
            [
                _layer_switch(state, name, title, span(f".key.{name}"))
                for name, title in titles.items()
            ]
        ]

    return part("legend", (state.method, *state.show), view)


def data_picker(tools: PlotTools) -> Node:
    state = tools.state

    def view() -> Node:
        return card(
            TITLES.get(state.data, "Your points"),
            data_tiles(TITLES, state.data, tools.choose_data),
            state.data in ("penguins", "iris") and note(state.drawing.base.about),
            aside=shuffle_button("New points", tools.new_points),
        )

    return part("data", state.data, view)


def data_settings(state: PlaygroundState) -> Node:
    if state.data not in SHAPES:
        return note(f"{state.drawing.base.about} The made-up shapes have settings.")

    def setter(name: str) -> partial[None]:
        return partial(lambda name, value: state.choose_data(**{name: value}), name)

    clusters = {0: "Surprise me", **{k: str(k) for k in range(1, MAX_CENTROIDS + 1)}}
    return [
        slider("Points", state.n, setter("n"), 10, MAX_POINTS, step=10, live=False),
        slider("Spread", state.spread, setter("spread"), 0.2, 3.0, step=0.1, live=False),
        select("True clusters", clusters, state.clusters, setter("clusters")),
        note(f"These points are made up, from seed {state.seed}."),
    ]


def method_and_start(state: PlaygroundState) -> Node:
    methods = {name: METHODS[name].title for name in state.param.method.objects}
    rule = "plusplus" if state.rule == "hand" else state.rule
    k = state.current_k
    return [
        select("Method", methods, state.method, state.choose_method),
        slider("K", k, partial(state.place_by_rule, rule), 1, MAX_CENTROIDS, live=False),
        choice(
            "Start rule",
            state.rules,
            state.rule,
            lambda chosen: state.place_by_rule(chosen, k),
            kind="chips",
        ),
        note(
            f"A rule places K {center_noun(state.method)}s for you. Press it again for a new draw."
        ),
    ]


def fresh_starts(state: PlaygroundState) -> Node:
    return row(
        button("Random start", partial(state.place_by_rule, "random", state.current_k)),
        button("Clear", state.clear_centroids, enabled=state.run.k > 0),
        button("New points", state.new_points),
    )


def elbow_options(state: PlaygroundState) -> Node:
    def view() -> Node:
        if state.true_k:
            truth = f"True number: {state.true_k}"
        else:
            truth = "Noise: no clusters" if state.data == "uniform" else "True number unknown"
        return row(
            switch(
                truth if state.reveal else "Reveal true K", state.reveal, state.setter("reveal")
            ),
            switch(
                f"Up to K = {MAX_ELBOW_K}",
                state.max_k > 10,
                lambda is_on: state.choose_max_k(MAX_ELBOW_K if is_on else 10),
            ),
        )

    return part("elbow options", (state.reveal, state.true_k, state.data, state.max_k), view)


def error_card(state: PlaygroundState) -> Node:
    run = state.run
    has_length = state.method == "kmeans"  # for the other methods, the error is that length
    lengths = (
        [_line_length(state, step) for step in run.steps]
        if has_length and "length" in state.show
        else None
    )
    return card(
        "Error by step",
        cost_chart(run),
        has_length and _layer_switch(state, "length", "Compare with total line length"),
        lengths is not None
        and [
            cost_chart(run, lengths, "Total line length"),
            run.cursor > 0 and note(f"Total line length: {amount(lengths[run.cursor - 1])}."),
            prose("kmeans", "length"),
        ],
        aside=span(".note")[METHODS[state.method].cost_name],
    )


def game_picker(tools: PlotTools) -> Node:
    names = {"none": "Free play", "predict": "Predict", "hole": "Hole in one"}
    return [choice("Game", names, tools.state.game, tools.choose_game), prose("kmeans", "games")]


def game_controls(games: Games) -> Node:
    state = games.state
    if state.game == "none":
        return None
    if state.game == "hole":
        can_check = state.run.k > 0 and not games.is_checked
        main = button("Check", games.check, icon="check", enabled=can_check)
    else:
        main = button("Next question", games.next_question, enabled=games.asked is None)
    return row(main, button("Stop playing", partial(games.choose, "none"), kind="quiet"))


def _layer_switch(state: PlaygroundState, name: str, title: str, mark: Node = None) -> Node:
    return switch(title, name in state.show, partial(state.switch_layer, name), mark=mark)


def _line_length(state: PlaygroundState, step: Step) -> float:
    assert step.centers is not None
    return float(np.hypot(*(state.points - step.centers[step.labels]).T).sum())
