"""The controls that several tabs of the lesson on choosing K use."""

from collections.abc import Callable
from functools import cache
from typing import Any

from htpy import Node, div, span
from markupsafe import Markup

from centroid_lab.algorithms import METHODS, SHAPES, Step
from centroid_lab.algorithms.datasets import MAX_CLUSTERS
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.plots.thumbnails import data_tiles
from centroid_lab.app.state.choosing_k.presets import PRESETS, preset_like
from centroid_lab.app.state.choosing_k.state import DATA_SETS, MAX_K, MOST_POINTS, ChoosingKState
from centroid_lab.app.state.choosing_k.subject import ANSWERS, Subject, subject_of
from centroid_lab.app.ui.controls import button, choice, number_box, select, slider
from centroid_lab.app.ui.layout import note, progress, stopped

MOST_BUTTONS = 12  # more Ks than this are picked with a slider
_MOST_CENTROIDS = 15  # any more would hide the points

# Wraps an action whose button goes away, so that the keyboard's focus moves to its successor.
Refocusing = Callable[[Callable[..., object]], Callable[..., None]]


def changer(state: ChoosingKState, name: str) -> Callable[[Any], None]:
    return lambda value: state.change(**{name: value})


def scene_for(subject: Subject, fit: Step | None, *layers: str) -> Scene:
    data, rows = subject.whole, subject.rows
    if fit is None:
        return Scene(data.points[rows], data.box)
    centers = subject.places(fit)
    shown = {"colours", *layers}
    if subject.items is None:  # on a map, the nearest centre may not be the one that looks it
        shown.add("cells")
    if len(centers) <= _MOST_CENTROIDS:
        shown.add("centroids")
    return Scene(data.points[rows], data.box, fit.labels[rows], centers, subject.method, shown)


def k_picker(state: ChoosingKState) -> Node:
    if state.top_k > MOST_BUTTONS:
        return slider("K", state.shown_k, changer(state, "k"), 1, state.top_k)
    ks: dict[int, Node] = {k: str(k) for k in range(1, state.top_k + 1)}
    return div(".k-picker")[span["K"], choice("K", ks, state.shown_k, changer(state, "k"))]


def guess_picker(state: ChoosingKState, refocusing: Refocusing) -> Node:
    make = refocusing(state.make_guess)
    skip = button("Skip", lambda: make(0), kind="quiet small")
    if state.top_k > MOST_BUTTONS:
        k = min(state.k or 1, state.top_k)
        guess = button(f"Guess {k}", lambda: make(k), kind="primary", key="guess")
        return [slider("Your guess", k, changer(state, "k"), 1, state.top_k), guess, skip]
    ks: dict[int, Node] = {k: str(k) if k > 1 else "None" for k in range(1, state.top_k + 1)}
    return [div(".k-guess")[choice("Your guess", ks, None, make, kind="chips")], skip]


def sweep_progress(state: ChoosingKState) -> Node:
    sweep = state.sweep
    done = len(sweep.value.ks) if sweep.value else 0
    if sweep.running:
        return progress(f"Checked {done} of {state.top_k}", done / state.top_k, sweep.cancel)
    return not sweep.complete and stopped(f"Stopped after {done} of {state.top_k}", sweep.resume)


def sample_notes(state: ChoosingKState) -> Node:
    found, subject = state.sweep.value, state.subject
    is_sample = len(subject.rows) < len(subject.whole.points)
    told = [subject.remark, *(found.notes if found else ()), "The plot shows it too." * is_sample]
    return any(told) and note(" ".join(filter(None, told)))


def preset_tiles(state: ChoosingKState) -> Node:
    tiles: dict[str, Node] = {name: _tile(name) for name in PRESETS}
    chosen = preset_like(state.setting)
    return div(".k-presets")[choice("Examples", tiles, chosen, state.choose_preset, kind="tiles")]


@cache
def _tile(name: str) -> Markup:
    data = subject_of(PRESETS[name].setting).whole
    zoom, most = (2.4, 500) if name == "hundred" else (3, 150)
    drawn = picture(Scene(data.points, data.box), zoom=zoom, most_points=most)
    return Markup(span[span(".thumb")[drawn], PRESETS[name].title])


def data_settings(state: ChoosingKState) -> Node:
    methods = {name: method.title for name, method in METHODS.items()}
    methods["kmodes"] += ", on categories"
    has_groups = state.data in (*SHAPES, ANSWERS) and state.data != "uniform"
    groups = {0: "Surprise me", **{k: str(k) for k in range(1, MAX_CLUSTERS + 1)}}
    return [
        data_tiles(DATA_SETS, state.data, state.choose_data),
        select("Method", methods, state.method, changer(state, "method")),
        number_box("Largest K", state.max_k, changer(state, "max_k"), 3, MAX_K),
        state.data in (*SHAPES, ANSWERS)
        and number_box("Points", state.n, changer(state, "n"), 10, MOST_POINTS),
        has_groups
        and [
            select("True clusters", groups, state.clusters, changer(state, "clusters")),
            slider(
                "Spread", state.spread, changer(state, "spread"), 0.2, 3.0, step=0.1, live=False
            ),
        ],
    ]
