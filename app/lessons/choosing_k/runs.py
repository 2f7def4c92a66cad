"""Stability, run by run: different starts beside different subsamples."""

from functools import partial

import numpy as np
from htpy import Node, b, button, div, span

from centroid_lab.algorithms import Findings, Stability
from centroid_lab.algorithms.choosing_k.labelling import LEFT_OUT
from centroid_lab.algorithms.choosing_k.survey import SUBSAMPLE
from centroid_lab.algorithms.matching import renumbering
from centroid_lab.app.lessons.choosing_k.checks import k_overlay, rival_key
from centroid_lab.app.lessons.choosing_k.pieces import sample_notes, sweep_progress
from centroid_lab.app.plots.check_charts import charts_of
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.ui import controls
from centroid_lab.app.ui.layout import card
from centroid_lab.app.ui.rendering import action, part
from centroid_lab.app.wording import percent

_SHOWN = 4
_KINDS = {
    "starts": ("Different starts", "on all the points"),
    "subsamples": ("Different subsamples", f"of {SUBSAMPLE:.0%}, each with its own start"),
}


def run_scene(state: ChoosingKState, runs: Stability | None, number: int) -> Scene:
    """One run, in the colours of the best fit. The points that it left out are grey."""
    data, rows, fit = state.subject.whole, state.subject.rows, state.fit
    if runs is None or fit is None:
        return Scene(data.points[rows], data.box)
    labels = runs.runs_at(state.shown_k)[number - 1].astype(np.intp)
    held = labels != LEFT_OUT
    labels[held] = renumbering(labels[held], fit.labels[rows][held])[labels[held]]
    return Scene(data.points[rows], data.box, labels, layers={"colours"})


def runs_card(state: ChoosingKState, has_presets: bool) -> Node:
    found = state.sweep.value
    shown = found, state.shown_k, state.vary, min(state.run, _SHOWN + 1)
    noise = controls.button("Try it on noise", state.show_stable_noise, kind="small")
    return card(
        "Agreement between runs",
        sweep_progress(state),
        found is not None and part("runs", shown, partial(_contrast, state, found)),
        sample_notes(state),
        aside=has_presets and noise,
    )


def _contrast(state: ChoosingKState, found: Findings) -> Node:
    chart = charts_of(found)["stability"]
    return [
        rival_key("stability"),
        div(".k-stack")[
            chart.view(state.top_k, state.shown_k, None, 110, has_ks=True),
            k_overlay(state, found, {"stability": chart}),
        ],
        state.stability is not None
        and [
            _gallery(state, "starts", found.starts),
            _gallery(state, "subsamples", found.subsamples),
        ],
    ]


def _gallery(state: ChoosingKState, kind: str, runs: Stability | None) -> Node:
    assert runs
    title, detail = _KINDS[kind]

    def thumbnail(number: int) -> Node:
        return button(
            type="button",
            aria_label=f"Show run {number} of the {kind}",
            aria_pressed=str((state.vary, state.run) == (kind, number)).lower(),
            data_action=action(f"{kind} {number}", lambda _: state.change(vary=kind, run=number)),
        )[picture(run_scene(state, runs, number), zoom=3, most_points=200)]

    return [
        div(".k-heading")[
            span[b[title], " ", span(".note")[detail]],
            span(".k-says")[f"{percent(runs.scores[state.shown_k - 1])} agreement"],
        ],
        div(".k-runs")[map(thumbnail, range(1, _SHOWN + 1))],
    ]
