"""The page of the lesson on starts: a plot, and beside it a card for the open tab."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from htpy import Node, div, span

from centroid_lab.algorithms import START_RULES
from centroid_lab.algorithms.step import Array
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.lessons.starts.basin_legend import basin_card
from centroid_lab.app.lessons.starts.cards import challenge_card, shapes_card
from centroid_lab.app.lessons.starts.gallery import gallery_card
from centroid_lab.app.lessons.starts.pieces import point_settings
from centroid_lab.app.lessons.starts.rules import rules_card
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.basin_plot import BasinPlot
from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.scene import ALL_LAYERS, Scene, scene_of
from centroid_lab.app.state.starts.census import STARTS
from centroid_lab.app.state.starts.state import TABS, StartsState
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import fold, narration, note, tabbed
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.palette import colour_style
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.ui.text import prose

_LAYERS = ALL_LAYERS - {"marks", "switched"}
_PICKS = {
    "random": "puts the centroids on points picked by chance",
    "partition": "puts the centroids on the means of random groups",
    "farthest": "puts each centroid on the point farthest from those before it",
    "plusplus": "picks points by chance, favouring those far from earlier picks",
}


class StartsLesson(Lesson[StartsState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "tabs": "The other tabs",
        "timeline": "Timeline and speed",
        "data": "Points and K",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = StartsState(page.runner)
        self._dragged: tuple[int, Array] | None = None

    @cached_property
    def plot(self) -> ClusterPlot:
        return ClusterPlot()

    @cached_property
    def basin_plot(self) -> BasinPlot:
        return BasinPlot()

    def view(self) -> Node:
        state = self.state
        return tabbed(
            self._tabs(),
            self.introduction("Why the start matters", "starts"),
            self._basin_stage() if state.tab == "basins" else self._run_stage(),
            [self._card(), self._folds()],
            kind=f"halves starts-tab-{state.tab}",
        )

    def presented(self) -> tuple[Node, Node]:
        if self.state.tab == "basins":
            return self.view(), None
        return [self._tabs(), self._run_stage()], self._card()

    def _tabs(self) -> Node:
        tabs = choice("Part", TABS, self.state.tab, self._turn, kind="tabs")
        return self.page.shows("tabs") and tabs

    def _turn(self, tab: str) -> None:
        self._dragged = None
        self.state.choose_tab(tab)

    def _card(self) -> Node:
        state = self.state
        if state.tab == "shapes":
            return shapes_card(state, self.page.shows("text"))
        cards = {
            "endings": gallery_card,
            "rules": rules_card,
            "trap": challenge_card,
            "basins": basin_card,
        }
        return cards[state.tab](state)

    def _folds(self) -> Node:
        state, shows = self.state, self.page.shows
        title, section = {
            "rules": ("How each rule picks", "how rules pick"),
            "trap": ("Hints", "hints"),
            "basins": ("How the map is made", "how the map is made"),
            "shapes": ("What can find them", "what can find them"),
        }.get(state.tab, ("Why runs get stuck", "why runs get stuck"))
        return div(".folds")[
            shows("text") and fold("Try this", lambda: prose("starts", f"try {state.tab}")),
            shows("data")
            and state.tab != "shapes"
            and fold("Points and K", lambda: point_settings(state)),
            shows("text") and fold(title, lambda: prose("starts", section)),
        ]

    def _run_stage(self) -> Node:
        state, is_trap = self.state, self.state.tab == "trap"
        run, data = state.activity.run, state.activity.data
        scene = scene_of(run, data.points, data.box, _LAYERS)
        if is_trap:
            scene = replace(scene, centers=state.trap.positions)
            if self._dragged and self._dragged[0] < len(scene.centers):
                scene = scene.with_center_at(*self._dragged)
        return [
            narration(self._narration(), done=run.converged and self._is_good_news()),
            self.plot.view(
                scene,
                on_pointer=self._on_trap_pointer if is_trap else None,
                draggable=is_trap,
                removable=is_trap,
                crosshair="places a centroid" * is_trap,
                axes=data.axes,
            ),
            step_controls(run, timeline=self.page.shows("timeline")),
        ]

    def _narration(self) -> str:
        state = self.state
        activity, run = state.activity, state.activity.run
        if state.tab == "trap":
            return state.trap.narrate()
        if state.tab == "shapes":
            return state.misfit.narrate()
        if not run.k:
            return f"Where will {STARTS} runs of k-means end on these points?"
        if state.tab == "rules" and not run.cursor:
            return f"“{START_RULES[state.rule]}” {_PICKS[state.rule]}. Press Step."
        told = activity.narrate_against(state.census.best_cost)
        invitation = {
            "endings": " Click an ending to replay it.",
            "rules": " Click a rule for more.",
        }
        return told + invitation[state.tab] * run.converged

    def _is_good_news(self) -> bool:
        """Green is for success, and in this lesson converging alone is not that."""
        state = self.state
        if state.tab == "trap":
            return bool(state.trap.met)
        return state.tab != "shapes" and state.activity.is_at(state.census.best_cost)

    def _basin_stage(self) -> Node:
        basins = self.state.basins
        data, run = basins.data, basins.run
        centers = basins.start.copy()
        paths = scene_of(run, data.points, data.box).trails if run.converged else None
        if self._dragged and self._dragged[0] < run.k:
            centers[self._dragged[0]], paths = self._dragged[1], None
        scene = Scene(
            data.points, data.box, centers=centers, layers={"centroids", "trails"}, trails=paths
        )
        faded = self._dragged is not None or not basins.is_current
        return [
            narration(basins.narrate()),
            self.basin_plot.view(
                scene,
                self.basin_plot.paint(basins.chart, data, faded=faded),
                paths is not None and _arrivals(scene, paths[-1]),
                on_pointer=self._on_basin_pointer,
                draggable=True,
                crosshair=f"moves centroid {run.k} here",
                axes=data.axes,
            ),
            note(
                f"Each colour is where k-means ends if centroid {run.k} starts there. ",
                "Dotted paths lead to where each centroid ends, at a ",
                span(".key.marks"),
                span(".unseen")["cross"],
                ". Drag another centroid to draw a new map.",
            ),
        ]

    def _on_trap_pointer(self, pointer: Pointer) -> None:
        trap = self.state.trap
        self._dragged = None
        match pointer.kind:
            case "click":
                trap.add(pointer.position)
            case "drag" if pointer.handle >= 0:
                trap.run.stop()
                self._dragged = pointer.handle, pointer.position
            case "drop" | "nudge":
                trap.move(pointer.handle, pointer.position)
            case "remove":
                trap.remove(pointer.handle)

    def _on_basin_pointer(self, pointer: Pointer) -> None:
        basins = self.state.basins
        last = basins.run.k - 1
        self._dragged = None
        if pointer.kind == "click":
            basins.move(last, pointer.position)
        elif pointer.kind == "drag" and 0 <= pointer.handle < last:
            self._dragged = pointer.handle, pointer.position  # the map waits for the drop
        elif pointer.kind in ("drag", "drop", "nudge"):
            basins.move(pointer.handle, pointer.position)


def _arrivals(scene: Scene, ends: Array) -> Node:
    return [
        div(".mark.cross", style=at(scene.box, *end) + colour_style(label), data_key=f"end {label}")
        for label, end in enumerate(ends)
    ]
