"""The page of the lesson on medians, medoids and modes."""

from collections.abc import Mapping
from typing import ClassVar

from htpy import Node, div

from centroid_lab.app.lessons.beyond_means.categories import categories_view
from centroid_lab.app.lessons.beyond_means.comparison import Comparison
from centroid_lab.app.lessons.beyond_means.three_centres import ThreeCentres
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.state.beyond_means.state import TABS, BeyondMeansState
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import fold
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
        if state.tab == "centres":
            content = self._centres.view(self._folds())
        elif state.tab == "compare":
            content = self._comparison.view(self._folds())
        else:
            content = categories_view(state, self.page, self._folds())
        return [
            self.introduction("Beyond the mean", "beyond-means"),
            self.page.shows("tabs")
            and choice("Part", TABS, state.tab, state.choose_tab, kind="tabs"),
            content,
        ]

    def _folds(self) -> Node:
        tab = self.state.tab
        return (
            self.page.shows("text")
            and div(".folds")[
                fold("Try this", lambda: prose("beyond-means", f"try {tab}")),
                fold("The formulas", lambda: prose("beyond-means", f"formulas {tab}")),
            ]
        )
