"""The gallery of endings."""

from functools import partial

from htpy import Node, b, button, div, i, span

from centroid_lab.algorithms import START_RULES
from centroid_lab.app.lessons.starts.pieces import ending_picture, unfinished
from centroid_lab.app.state.best_cost import against_best, is_best
from centroid_lab.app.state.starts.census import STARTS
from centroid_lab.app.state.starts.replays import Exhibit, exhibits
from centroid_lab.app.state.starts.state import StartsState
from centroid_lab.app.ui import controls
from centroid_lab.app.ui.layout import card, row
from centroid_lab.app.ui.rendering import action, part
from centroid_lab.app.wording import amount, count


def gallery_card(state: StartsState) -> Node:
    trial, best_cost = state.census.trials.get(state.rule), state.census.best_cost
    if trial is None or best_cost is None:
        title, content = f"{STARTS} starts", unfinished("Running k-means", state.census)
    else:
        shown = exhibits(trial, state.alike)
        title = f"{STARTS} starts reached {count(len(trial.endings), 'ending')}"
        if len(shown) < len(trial.endings):
            title += f", of {count(len(shown), 'kind')}"
        content = part(
            "gallery",
            (trial, best_cost, state.alike, state.gallery.start),
            lambda: div(".starts-gallery", role="group", aria_label="Endings, lowest error first")[
                [_tile(state, place, exhibit, best_cost) for place, exhibit in enumerate(shown)]
            ],
        )
    return card(
        title,
        content,
        row(
            controls.select("Start rule", START_RULES, state.rule, state.choose_rule),
            controls.switch("Group look-alikes", state.alike, state.setter("alike")),
        ),
        aside=controls.shuffle_button("New starts", state.new_starts),
    )


def _tile(state: StartsState, place: int, exhibit: Exhibit, best_cost: float) -> Node:
    ending, data = exhibit.ending, state.setting.data
    how_often = count(exhibit.count, "start")
    variations = f", in {exhibit.variations} variations" * (exhibit.variations > 1)
    return button(
        ".starts-ending",
        type="button",
        data_action=action(f"ending {place}", lambda _: state.gallery.replay(ending)),
        aria_pressed=str(state.gallery.is_showing(ending)).lower(),
    )[
        span(".unseen")[f"Replay ending {place + 1}, {against_best(ending.cost, best_cost)}: "],
        # A part of its own, so that picking another ending does not send every picture again.
        part(f"ending {place}", ending, partial(ending_picture, data, ending)),
        is_best(ending.cost, best_cost) and span(".starts-badge")["best"],
        span(".starts-caption")[span["error ", b[amount(ending.cost)]], span[how_often]],
        span(".unseen")[variations],
        i(".starts-share", style=f"--share:{100 * exhibit.count / STARTS:.0f}%"),
    ]
