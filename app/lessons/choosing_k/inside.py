"""One K from the inside: its silhouette plot and its consensus matrix, linked to the points."""

from functools import partial

import numpy as np
from htpy import Node, button, div, h2

from centroid_lab.algorithms import Consensus, Findings, Step
from centroid_lab.algorithms.choosing_k.consensus import LOYAL
from centroid_lab.app.lessons.choosing_k.pieces import changer, sample_notes, sweep_progress
from centroid_lab.app.plots.heat_map import HeatMap, Pair, heat_key
from centroid_lab.app.plots.silhouette_plot import SilhouettePlot
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.state.choosing_k.subject import Subject
from centroid_lab.app.ui.controls import choice, switch
from centroid_lab.app.ui.layout import card, note, progress, row, table
from centroid_lab.app.ui.palette import chip
from centroid_lab.app.ui.rendering import action, part
from centroid_lab.app.wording import count, percent

_MOST_LISTED = 40
VARIED: dict[str, Node] = {"subsamples": "Subsamples", "starts": "Starts"}


class Inside:
    def __init__(self, state: ChoosingKState) -> None:
        self.state = state
        self.bars = SilhouettePlot()
        self.matrix = HeatMap("Consensus matrix")
        self._latest: dict[Subject, Consensus] = {}  # at most one

    def view(self) -> Node:
        state, fresh = self.state, self.state.consensus.final
        if fresh:
            self._latest = {state.subject: fresh}
        found = self._latest.get(state.subject)  # it stays until the next, so the page holds still
        swept, fit = state.sweep.value, state.fit
        if swept is None or fit is None:
            return sweep_progress(state)
        return [
            sweep_progress(state),
            sample_notes(state),
            div(class_=["card k-pair", {"stale": fresh is None}])[
                div(".stack")[h2["Silhouette"], self._silhouette(swept, fit)],
                div(".stack")[
                    h2["Consensus"], self._consensus(found) if found else progress("Counting", None)
                ],
            ],
            self._flips_card(found),
        ]

    def _silhouette(self, found: Findings, fit: Step) -> Node:
        state = self.state
        widths = found.widths[state.shown_k - 1]
        if widths is None:
            return note("Undefined at this K.")
        return [
            self.bars.view(
                widths,
                fit.labels[found.rows],
                state.lit,
                lambda point: state.hover(() if point is None else (point,)),
                lambda point: state.pin((point,)),
            ),
            note("A bar for each point: the longer, the better it fits. Dashed: the mean."),
        ]

    def _consensus(self, found: Consensus) -> Node:
        state, lit = self.state, self.state.lit
        blocks = count(len(np.unique(found.labels)), "block")
        return [
            self.matrix.view(
                found.matrix,
                found.order,
                found.labels,
                high=1,
                strong="high",
                description=f"{blocks}, and {_flipping(found)}.",
                pair=(lit[0], lit[-1]) if lit else None,
                on_hover=lambda pair: state.hover(_points_of(pair)),
                on_click=lambda pair: state.pin(_points_of(pair)),
            ),
            note("A cell for each pair of points: how often runs put them together."),
            heat_key("always", "never"),
        ]

    def _flips_card(self, found: Consensus | None) -> Node:
        state = self.state
        return card(
            _flipping(found).capitalize() if found else "Points that flip",
            found is not None and part("flips", found, partial(self._flips, found)),
            aside=row(
                found is not None
                and bool(found.flips)
                and switch("Light up", state.flips, changer(state, "flips")),
                choice("Runs differ in their", VARIED, state.vary, changer(state, "vary")),
            ),
        )

    def _flips(self, found: Consensus) -> Node:
        state = self.state
        if not found.flips:
            return note(f"Every point stays with its cluster in at least {LOYAL:.0%} of its runs.")
        items = {str(flip.item): (flip.item,) for flip in found.flips[:_MOST_LISTED]}
        hover = action("hover", lambda item: state.hover(items.get(item, ())))
        pin = action("pin", lambda item: state.pin(items.get(item, ())))
        rows = [
            (
                button(
                    ".button.small.quiet",
                    type="button",
                    value=flip.item,
                    data_action=pin,
                    data_hover=hover,
                    data_value=str(flip.item),
                )[f"Point {flip.item + 1}"],
                [chip(flip.home), f" {percent(flip.home_share)}"],
                [chip(flip.rival), f" {percent(flip.rival_share)}"],
            )
            for flip in found.flips[:_MOST_LISTED]
        ]
        headings = "Point", "Runs at home", "Most often away"
        return div(".k-flips.stack")[
            table("Points that flip", headings, rows),
            len(rows) < len(found.flips) and note(f"These {len(rows)} flip the most."),
        ]


def _points_of(pair: Pair | None) -> tuple[int, ...]:
    return tuple(dict.fromkeys(pair or ()))


def _flipping(found: Consensus) -> str:
    flips = len(found.flips)
    return count(flips, "point flips", "points flip") if flips else "no point flips"
