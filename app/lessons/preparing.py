"""The lesson on preparing data: each pitfall as a before and an after."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from htpy import Node, div

from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.plots import pitfalls
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.state.preparing.dimensions import COLUMN_COUNTS, STARTS
from centroid_lab.app.state.preparing.state import MAX_FILL, TABS, PreparingState
from centroid_lab.app.tables.recipe import CHOICES
from centroid_lab.app.ui.controls import choice, slider
from centroid_lab.app.ui.layout import card, fold, grid, narration, note, progress, row, tabbed
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.text import prose


class PreparingLesson(Lesson[PreparingState]):
    hideable: ClassVar[Mapping[str, str]] = {"tabs": "The other pitfalls"}

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = PreparingState(page.runner)
        self.before_plot = ClusterPlot("Clusters before", is_main=False)
        self.after_plot = ClusterPlot()

    def view(self) -> Node:
        state = self.state
        return [
            tabbed(
                self.page.shows("tabs") and self._choice("Pitfall", "tab", TABS, "tabs"),
                self.introduction("Prepare the data first", "preparing"),
                self._stage(),
                self._side(),
            ),
            state.tab == "dimensions"
            and card(
                "Why: neighbours drift apart",
                prose("preparing", "drifting"),
                grid(*map(pitfalls.drifting, (1, 2, 3)), narrowest=100),
            ),
        ]

    def _stage(self) -> Node:
        pair = self.state.pair
        if pair is None:
            return [self._remedies(), narration("Clustering…"), progress("Working", None)]
        legend = "Ringed rows changed cluster. " + "Grey rows were dropped. " * bool(
            (pair.after.labels < 0).any()
        )
        fits = "both plots show the best k-means fit found."
        if self.state.tab == "dimensions":
            fits = (
                f"each plot shows the best of {STARTS} k-means++ starts. Both are drawn along the "
                "two principal components (PC), with each one’s share of the variance."
            )
        return [
            self._remedies(),
            narration(pair.narrate() + self._against_truth()),
            grid(
                pitfalls.side_view(self.before_plot, pair, pair.before),
                pitfalls.side_view(self.after_plot, pair, pair.after),
            ),
            note(f"{legend}The data is made up; {fits}"),
        ]

    def _side(self) -> Node:
        state, pair, has_text = self.state, self.state.pair, self.page.shows("text")
        numbers = pair.grid if pair else None
        curse = state.curse if state.tab == "dimensions" else None
        return [
            has_text and div(".pitfall-text")[prose("preparing", state.tab)],
            numbers is not None
            and card(numbers.title, pitfalls.grid_view(numbers), note(numbers.note)),
            curse is not None
            and card(
                "All distances between rows",
                pitfalls.histogram(curse),
                note(
                    f"On average, a row’s farthest neighbour is {curse.contrast:.1f} times as far "
                    "from it as its nearest."
                ),
            ),
            has_text
            and div(".folds")[
                fold(
                    "Try this", lambda: prose("preparing", f"try {state.tab}"), open_at_first=True
                ),
                fold("The formulas", lambda: prose("preparing", "formulas")),
            ],
        ]

    def _remedies(self) -> Node:
        state = self.state
        match state.tab:
            case "scaling":
                return self._choice("Scaling", "scale", CHOICES["scale"])
            case "units":
                return self._choice("Scaling of both", "unit_scale", CHOICES["scale"])
            case "categories":
                samples = {"colour": "Colours", "risk": "Risk levels"}
                return row(
                    self._choice("Category", "category", samples, "segments"),
                    self._choice("Encoding", "encoding", state.encodings),
                )
            case "outliers":
                return self._choice("Outliers", "outliers", CHOICES["outliers"])
            case "missing":
                return row(
                    self._choice("Missing values", "missing", CHOICES["missing"]),
                    state.missing == "fixed"
                    and slider("Value", state.fill, state.setter("fill"), 0, MAX_FILL, step=5_000),
                )
            case "collinearity":
                options = {"keep": "Keep both areas", "drop": "Drop the repeated column"}
                return self._choice("Repeated column", "collinear", options)
        return slider(
            "Columns",
            COLUMN_COUNTS.index(state.columns),
            lambda position: state.choose("columns", COLUMN_COUNTS[position]),
            0,
            len(COLUMN_COUNTS) - 1,
            shown=f"{state.columns:,}",
        )

    def _against_truth(self) -> str:
        if self.state.tab != "dimensions" or not self.state.curse:
            return ""
        before, after = self.state.curse.misplaced
        return f" Rows outside their true group: {before} before PCA, {after} after."

    def _choice(
        self, label: str, name: str, options: Mapping[str, str], kind: str = "chips"
    ) -> Node:
        chosen = getattr(self.state, name)
        return choice(label, options, chosen, partial(self.state.choose, name), kind=kind)
