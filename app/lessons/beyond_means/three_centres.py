"""The tab with one cluster, its mean, median and medoid, and two things to drag."""

from functools import cached_property

import numpy as np
from htpy import Node, b, div, span

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.canvas import Pointer, handle
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.lettering import Lettering
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.beyond_means.one_cluster import BOX, OUTLIER, OWN, SCORES
from centroid_lab.app.state.beyond_means.state import BeyondMeansState
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import card, narration, note, row, table
from centroid_lab.app.wording import amount

_MEANINGS = {
    "mean": "the average of each axis",
    "median": "the middle value of each axis",
    "medoid": "the point with the least total distance to the others",
}
_CROWDED = 3.5  # any nearer to a centre, and a handle's name would cover that centre's


def _centre_marks(centres: dict[str, Array]) -> Node:
    """The three can lie close together, so each name points away from the other two."""
    low, middle, high = sorted(centres, key=lambda name: centres[name][1])
    is_left = 2 * centres[middle][0] < centres[low][0] + centres[high][0]
    sides = {low: "below", middle: "left" if is_left else "right", high: "above"}
    return [
        div(f".mark.beyond-{name}", style=at(BOX, *place), data_key=name)[
            span(f".beyond-{sides[name]}")[name]
        ]
        for name, place in centres.items()
    ]


class ThreeCentres:
    def __init__(self, state: BeyondMeansState) -> None:
        self.state = state

    @cached_property
    def plot(self) -> ClusterPlot:
        return ClusterPlot()

    def stage(self) -> Node:
        state, cluster = self.state, self.state.cluster
        labels, own = np.zeros(len(cluster.points), np.intp), cluster.places[[OWN]]
        scene = Scene(cluster.points, BOX, labels, own, SCORES[state.score], {"colours", "lines"})
        titles = {score: f"{score.capitalize()} error" for score in SCORES}
        return [
            narration(cluster.narrate(state.score)),
            self.plot.view(
                scene,
                _centre_marks(cluster.centres),
                self._handle(OUTLIER, "outlier", "outlier"),
                self._handle(OWN, "your centre", "own"),
                on_pointer=self._on_pointer,
                crosshair="moves your centre here",
                lettering=Lettering(landmarks={**cluster.centres, "your centre": own[0]}),
            ),
            row(
                "Try to beat the mean on",
                choice("Error to beat", titles, state.score, state.choose_score),
            ),
        ]

    def _handle(self, index: int, name: str, kind: str) -> Node:
        x, y = place = self.state.cluster.places[index]
        label = f"{name.capitalize()} at {amount(x)}, {amount(y)}"
        centres = self.state.cluster.centres.values()
        is_clear = all(np.hypot(*(place - centre)) > _CROWDED for centre in centres)
        return handle(BOX, index, place, label, is_clear and span[name], kind=f"beyond-{kind}")

    def scoreboard(self) -> Node:
        cluster = self.state.cluster
        lowest = {"squared": "mean", "absolute": "median"}

        def scores(name: str, place: Array) -> list[Node]:
            errors = {score: f"{cluster.error(place, score):,.1f}" for score in SCORES}
            return [
                b(".verdict")[error, " least"] if lowest[score] == name else error
                for score, error in errors.items()
            ]

        def named(kind: str, title: str) -> Node:
            return span(".beyond-name")[span(f".key.beyond-{kind}"), title]

        rows = [
            [named(name, name.capitalize()), *scores(name, place), f"{cluster.pull(name):.1f}"]
            for name, place in cluster.centres.items()
        ]
        rows.append([named("own", "Yours"), *scores("own", cluster.places[OWN]), ""])
        return card(
            "Each error has its own best centre",
            div(".beyond-scores")[
                table("Errors", ["Centre", "Squared error", "Absolute error", "Pull"], rows)
            ],
            div[[note("The ", b[name], f" is {meaning}.") for name, meaning in _MEANINGS.items()]],
            note(
                "Squared error adds up the squares of straight lines from the points to a centre. "
                "Absolute error adds up L-shaped ones. Pull is how far a centre is from where it "
                "would be without the outlier. The points are made up."
            ),
        )

    def _on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "click":
            self.state.cluster.move(OWN, pointer.position)
        elif pointer.kind in ("drag", "drop", "nudge"):
            self.state.cluster.move(pointer.handle, pointer.position)
