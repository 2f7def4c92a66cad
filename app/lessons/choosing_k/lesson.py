"""The page of the lesson on choosing K: the points, and beside them the open tab's charts."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import ClassVar

import numpy as np
from htpy import Node, div

from centroid_lab.app.lessons.choosing_k import checks, games, pieces, runs
from centroid_lab.app.lessons.choosing_k.inside import Inside
from centroid_lab.app.lessons.choosing_k.pieces import changer, scene_for
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.highlight_plot import HighlightPlot
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.choosing_k import story
from centroid_lab.app.state.choosing_k.state import TABS, ChoosingKState
from centroid_lab.app.state.choosing_k.sweeps import runs_for
from centroid_lab.app.state.point_sets import SHAPE_BOX
from centroid_lab.app.ui.controls import button, choice, shuffle_button, slider
from centroid_lab.app.ui.layout import fold, narration, note, row, tabbed
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.text import prose

_REACH = 0.04  # of the plot's width: how near the pointer must be to a point
_EXPLAINED = {
    "checks": "How the verdict is reached",
    "inside": "How to read these",
    "stability": "What stability can and cannot say",
    "quiz": "Why noise fools us",
    "limit": "Why the error cannot choose",
}


class ChoosingKLesson(Lesson[ChoosingKState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "tabs": "The other tabs",
        "guess": "Guessing first",
        "verdict": "The verdict and each check’s pick",
        "presets": "Examples",
        "data": "Data and method",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = ChoosingKState(page.runner)
        self.plot = HighlightPlot()

    @cached_property
    def inside(self) -> Inside:
        return Inside(self.state)

    def view(self) -> Node:
        state, shows = self.state, self.page.shows
        state.tell_verdict(shows("verdict"))
        parts = self._checks, self._inside, self._stability, self._quiz, self._descent
        stage, side = dict(zip(TABS, parts, strict=True))[state.tab]()
        return tabbed(
            shows("tabs") and choice("Part", TABS, state.tab, changer(state, "tab"), kind="tabs"),
            self.introduction("How many clusters are there?", "choosing-k"),
            [stage, state.tab != "quiz" and self._examples()],
            [side, self._folds()],
            "choosing",
        )

    @property
    def _is_guessing(self) -> bool:
        return self.page.shows("guess") and not self.state.reveal

    def _checks(self) -> tuple[Node, Node]:
        state, shows = self.state, self.page.shows
        if self._is_guessing:
            return [
                narration(story.ASK),
                self._points(scene_for(state.subject, None)),
                self._bar(pieces.guess_picker(state, self._refocusing)),
            ], checks.questions_card(state)
        onward = button(
            f"Look inside K = {state.shown_k}",
            self._refocusing(partial(state.change, tab="inside")),
            kind="primary",
            key="inside",
        )
        told = story.checks(state) if shows("verdict") else story.waiting(state) or story.JUDGE
        return [
            narration(told, done=story.guess_is_supported(state)),
            self._points(scene_for(state.subject, state.fit)),
            self._bar(pieces.k_picker(state), shows("tabs") and onward),
        ], [
            checks.checks_card(state, shows("text")),
            checks.verdict_card(state, shows("text")),
            pieces.sample_notes(state),
        ]

    def _inside(self) -> tuple[Node, Node]:
        state, found = self.state, self.state.consensus.final
        scene = scene_for(state.subject, state.fit).without("centroids")
        lit = list(state.lit)
        picked = lit or ([flip.item for flip in found.flips] if found and state.flips else [])
        self.plot.pick_out(scene, np.isin(np.arange(len(scene.points)), picked) if picked else None)
        plot = self.plot.view(
            scene,
            [div(".mark.ring.lit", style=at(scene.box, *scene.points[point])) for point in lit],
            on_pointer=partial(self._on_pointer, scene),
            hovers=True,
            crosshair="picks a point",
            axes=state.subject.whole.axes,
        )
        stage = [narration(story.inside(state)), plot, self._bar(pieces.k_picker(state))]
        return stage, self.inside.view()

    def _stability(self) -> tuple[Node, Node]:
        state = self.state
        return [
            narration(story.stability(state)),
            self._points(runs.run_scene(state, state.stability, state.run)),
            self._bar(
                pieces.k_picker(state),
                slider("Run", state.run, changer(state, "run"), 1, runs_for(state.setting)),
            ),
        ], runs.runs_card(state, self.page.shows("presets"))

    def _quiz(self) -> tuple[Node, Node]:
        state, asked = self.state, self.state.question
        scene = Scene(np.empty((0, 2)), SHAPE_BOX)
        if asked:  # once it is answered, the colours that misled are taken away
            fit = None if state.answer else asked.findings.elbow.fits[asked.k - 1]
            scene = scene_for(asked.subject, fit).without("centroids")
        self.plot.pick_out(scene, None)
        return [
            narration(story.question(state), done=bool(asked and asked.truth == state.answer)),
            self.plot.view(scene),
            self._bar(games.quiz_buttons(state, self._refocusing)),
        ], games.quiz_card(state)

    def _descent(self) -> tuple[Node, Node]:
        state, curve = self.state, self.state.descent.final
        fit = curve.fits[min(state.few_k, len(curve.fits)) - 1] if curve else None
        return [
            narration(story.descent(state)),
            self._points(scene_for(state.few, fit, "lines").without("centroids")),
            self._bar(games.descent_slider(state)),
        ], games.descent_card(state)

    def _points(self, scene: Scene) -> Node:
        self.plot.pick_out(scene, None)
        return self.plot.view(scene, axes=self.state.subject.whole.axes)

    def _refocusing(self, act: Callable[..., object]) -> Callable[..., None]:
        def then_focus(*values: object) -> None:
            act(*values)
            control = "button" if self.state.tab == "quiz" else ":is([aria-pressed=true], input)"
            self.page.tell("focus", selector=f".k-bar {control}")

        return then_focus

    def _bar(self, *controls: Node) -> Node:
        return div(".row.k-bar")[controls]

    def _examples(self) -> Node:
        state, shows = self.state, self.page.shows
        return div(".k-examples")[
            shows("presets") and pieces.preset_tiles(state),
            row(
                note(state.subject.whole.about),
                shows("data") and shuffle_button("New points", state.new_points),
            ),
        ]

    def _folds(self) -> Node:
        state, shows = self.state, self.page.shows
        has_numbers = state.tab == "checks" and not self._is_guessing
        return div(".folds")[
            shows("text") and fold("Try this", lambda: prose("choosing-k", f"try {state.tab}")),
            shows("data")
            and state.tab != "quiz"
            and fold("Data and method", lambda: pieces.data_settings(state)),
            has_numbers and fold("The numbers", lambda: checks.numbers_table(state)),
            shows("text")
            and fold(_EXPLAINED[state.tab], lambda: prose("choosing-k", f"about {state.tab}")),
        ]

    def _on_pointer(self, scene: Scene, pointer: Pointer) -> object:
        gaps = np.hypot(*(scene.points - pointer.position).T)
        is_near = pointer.kind != "leave" and gaps.min() < _REACH * (scene.box[2] - scene.box[0])
        points = (int(gaps.argmin()),) if is_near else ()
        if pointer.kind != "click":
            return self.state.hover(points)
        self.state.pin(points)
        return True
