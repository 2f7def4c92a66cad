"""The page of the lesson on medians, medoids and modes."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from htpy import Node, div

from centroid_lab.app.lessons.beyond_means.categories import survey_cards, survey_stage
from centroid_lab.app.lessons.beyond_means.comparison import Comparison
from centroid_lab.app.lessons.beyond_means.three_centres import ThreeCentres
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.state.beyond_means.state import TABS, BeyondMeansState
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import fold, narration, tabbed
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.text import prose


class BeyondMeansLesson(Lesson[BeyondMeansState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "tabs": "The other tabs",
        "timeline": "Timeline and speed",
        "data": "Data sets",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = BeyondMeansState(page.runner)
        self._centres = ThreeCentres(self.state)
        self._comparison = Comparison(self.state, page)

    def view(self) -> Node:
        state = self.state
        laid_out = partial(
            tabbed,
            self.page.shows("tabs")
            and choice("Part", TABS, state.tab, state.choose_tab, kind="tabs"),
            self.introduction("Beyond the mean", "beyond-means"),
        )
        if state.tab == "centres":
            side = [self._centres.scoreboard(), self._folds()]
            return laid_out(self._centres.stage(), side, "halves")
        if state.tab == "compare":  # three plots take the whole width
            told = narration(state.compared.narrate(), done=state.run.converged)
            return div(".stack")[
                laid_out(told, None, "halves"), self._comparison.view(), self._folds()
            ]
        side = [survey_cards(state), self._folds()]
        return laid_out(survey_stage(state, self.page), side, "beyond-survey")

    def _folds(self) -> Node:
        tab = self.state.tab
        return (
            self.page.shows("text")
            and div(".folds")[
                fold("Try this", lambda: prose("beyond-means", f"try {tab}")),
                fold("The formulas", lambda: prose("beyond-means", f"formulas {tab}")),
            ]
        )
