"""The class board: each learner's start, in a card for each ending."""

import math
from collections.abc import Callable
from functools import partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.palette import colour
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount, count
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.round import Ending, Result, Round

_POINTS = "board-points"  # drawn once, and used by every learner's thumbnail
_TILE_WIDTHS = (14, 150), (24, 116), (36, 96), (64, 80), (math.inf, 62)  # by how many there are


def summary(round_: Round, groups: list[list[Result]], present: int) -> str:
    finished = sum(map(len, groups))
    if not finished:
        centers = count(round_.k, center_noun(round_.challenge.task.method))
        return f"Your turn: place {centers} on your own screen, then step to the end."
    told = f"{finished} of {max(finished, present)} finished"
    if len(groups) > 1:
        return f"{told}. Same points, same method: {len(groups)} different endings."
    return f"{told}{', all at the same ending' * (finished > 1)}. Can anyone end somewhere else?"


def standing(round_: Round, cost: float) -> str:
    excess = round_.excess(cost)
    if not excess:
        return "best found"
    if math.isinf(excess):
        return "the best is 0"
    return f"{amount(100 * excess, 2 if excess >= 0.01 else 1)}% above best"


def board(
    room: Room, round_: Round, groups: list[list[Result]], replay: Callable[[Result], object]
) -> Node:
    challenge = round_.challenge
    grey = Scene(challenge.points, challenge.box)
    if not groups:
        label = f"The {len(grey.points):,} points that everyone has"
        waiting = part("board waiting", challenge, lambda: picture(grey, label, zoom=1.2))
        return h.div(".board-waiting")[waiting]
    crowd = sum(map(len, groups)) + 4 * len(groups)
    width = next(size for most, size in _TILE_WIDTHS if crowd <= most)
    errors = _told_apart([group[0].ending.cost for group in groups])
    cards = enumerate(zip(groups, errors, strict=True), 1)
    return h.div(".board", style=f"--size:{width}")[
        part(_POINTS, challenge, lambda: _definition(grey)),
        h.div(role="list", aria_label="Class board, lowest error first")[
            [_card(room, round_, rank, error, group, replay) for rank, (group, error) in cards]
        ],
    ]


def _told_apart(costs: list[float]) -> list[str]:
    """Two endings that differ by a point or two would otherwise show the same error."""
    short = [amount(cost) for cost in costs]
    return [
        text if short.count(text) == 1 else amount(cost, 7)
        for cost, text in zip(costs, short, strict=True)
    ]


def _definition(grey: Scene) -> Node:
    drawn = picture(grey, zoom=2, most_points=150)
    return h.svg(".unseen", aria_hidden="true")[Markup('<g id="{}">{}</g>').format(_POINTS, drawn)]


def _card(
    room: Room,
    round_: Round,
    rank: int,
    error: str,
    group: list[Result],
    replay: Callable[[Result], object],
) -> Node:
    ending = group[0].ending
    names = [room.name_of(result.seat) for result in group]
    compared = standing(round_, ending.cost)

    def view() -> Node:
        return h.div(
            class_=["card", "ending", {"best": not round_.excess(ending.cost)}],
            role="listitem",
            style=f"--columns:{2 + math.ceil(len(group) / 2)}",
        )[
            h.header[
                h.h2[h.span(".rank")[rank], f"Error {error}"],
                h.span(".note")[f"{compared} · {count(len(group), 'learner')}"],
            ],
            h.div(".starts")[
                part(f"ending {id(ending)}", ending, partial(_ending_picture, round_, ending)),
                [
                    part(
                        f"start {result.seat.number}",
                        (result, name),
                        partial(_tile, round_.challenge.box, result, name, replay),
                    )
                    for result, name in zip(group, names, strict=True)
                ],
            ],
        ]

    name = f"card {id(ending)}"
    return part(name, (rank, error, compared, *group, *names), view)


def _ending_picture(round_: Round, ending: Ending) -> Node:
    challenge = round_.challenge
    layers = "colours", "centroids", "cells"
    scene = Scene(
        challenge.points,
        challenge.box,
        ending.labels,
        ending.positions,
        challenge.task.method,
        layers,
    )
    return h.div(".ending-picture")[picture(scene, zoom=2, most_points=400)]


def _tile(box: Box, result: Result, name: str, replay: Callable[[Result], object]) -> Node:
    marks = "".join(
        _journey(box, start, end, colour(label))
        for start, end, label in zip(result.start, result.end, result.colours, strict=True)
    )
    drawing = Markup(f'<svg aria-hidden="true"><use href="#{_POINTS}" opacity=".4"/>{marks}</svg>')
    return button(
        f"Replay {name}’s run of {count(result.steps, 'step')}",
        partial(replay, result),
        kind="start-tile",
        key="replay",
        content=[drawing, h.bdi[name]],
    )


def _journey(box: Box, start: Array, end: Array, stroke: str) -> str:
    """A ring where a centroid began, and a line to a dot where it ended."""
    left, bottom, right, top = box
    (x0, y0), (x1, y1) = (
        (f"{(x - left) / (right - left):.1%}", f"{(top - y) / (top - bottom):.1%}")
        for x, y in (start, end)
    )
    return (
        f'<g color="{stroke}"><line x1="{x0}" y1="{y0}" x2="{x1}" y2="{y1}"/>'
        f'<circle class="to" cx="{x1}" cy="{y1}" r="2.5"/><circle cx="{x0}" cy="{y0}" r="3.5"/></g>'
    )
