"""The page: the plot, the choices beside it, and what was found below."""

from collections.abc import Mapping
from typing import ClassVar

from htpy import Node, div

from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.lessons.your_data import panels, results
from centroid_lab.app.lessons.your_data.preview import preview
from centroid_lab.app.lessons.your_data.stage import Stage
from centroid_lab.app.state.your_data.analysis import Analysis
from centroid_lab.app.state.your_data.state import TABS, YourDataState
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import columns, fold, narration, progress, stack
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.text import prose

_TAB_TITLES = "Profiles", "Preview", "Compare recipes", "What was done", "Take away"


class YourDataLesson(Lesson[YourDataState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "data": "Samples, opening and pasting",
        "recipe": "Columns and recipe",
        "compare": "Compare recipes",
        "export": "Take away",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = YourDataState(page.runner)
        self.stage = Stage(self.state)
        self.picker = panels.TablePicker(self.state)

    def open_file(self, name: str, content: bytes) -> None:
        self.state.open_file(name, content)

    def view(self) -> Node:
        done = self.state.findings.analysis
        return div(".your-data.stack")[
            columns(self._result(done) if done else self._no_result(), self._side()),
            done is not None and self._tabs(done),
        ]

    def _result(self, done: Analysis) -> Node:
        def show_notes() -> None:
            self.state.tab = "notes"
            self.page.tell("focus", selector=".choices-made")

        return self.stage.view(done), results.summary(done, show_notes)

    def _no_result(self) -> Node:
        state = self.state
        if state.findings.problem and not self.page.runner.busy("table analysis"):
            return narration(state.findings.problem), preview(state)
        if state.table is None and not state.is_reading:
            return narration("Open a file, paste a table or pick a sample.")
        doing = "Reading the table" if state.is_reading else "Looking for clusters"
        share = state.share_read if state.is_reading else None
        cancel = state.cancel_reading if state.is_reading and state.table is None else None
        return narration(f"{doing}…"), div(".waiting")[progress(doing, share, cancel)]

    def _side(self) -> Node:
        state, shows, has_table = self.state, self.page.shows, self.state.table is not None
        done = state.findings.analysis
        return [
            self.introduction("Cluster your own data", "your_data"),
            shows("data") and self.picker.view(),
            bool(done or state.findings.problem) and panels.k_card(state),
            done is not None and panels.highlighter(state, done),
            div(".folds")[
                has_table
                and shows("recipe")
                and [
                    fold("Columns to cluster", lambda: panels.column_switches(state)),
                    fold("Recipe", lambda: panels.recipe_controls(state)),
                ],
                shows("text") and fold("Try this", lambda: prose("your_data", "try")),
            ],
        ]

    def _tabs(self, done: Analysis) -> Node:
        state = self.state
        titles = dict(zip(TABS, _TAB_TITLES, strict=True))
        titles = {tab: title for tab, title in titles.items() if self.page.shows(tab)}
        tab = state.tab if state.tab in titles else TABS[0]
        content = {
            "profiles": lambda: results.profiles(state, done),
            "preview": lambda: preview(state),
            "compare": lambda: results.comparison(state, done),
            "notes": lambda: results.notes(done),
            "export": lambda: results.take_aways(self.page, state, done),
        }
        return stack(
            choice("Results", titles, tab, state.setter("tab"), kind="tabs"), content[tab]()
        )
