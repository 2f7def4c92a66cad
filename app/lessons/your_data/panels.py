"""The choices beside the plot."""

import sys
from collections.abc import Callable
from functools import partial

from htpy import Node, div, span

from centroid_lab.app.state.your_data.analysis import Analysis
from centroid_lab.app.state.your_data.state import RECIPE, YourDataState
from centroid_lab.app.tables.clustering import MAX_K
from centroid_lab.app.tables.grid import SEPARATORS, WORKBOOK_SUFFIXES
from centroid_lab.app.tables.limits import MAX_BYTES, MAX_COLUMNS
from centroid_lab.app.tables.recipe import CHOICES
from centroid_lab.app.tables.samples import SAMPLES
from centroid_lab.app.ui.controls import button, choice, number_box, select, switch, text_box
from centroid_lab.app.ui.layout import card, note, private, progress, row, stack
from centroid_lab.app.ui.profile_views import cross_table
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.text import prose
from centroid_lab.app.ui.uploads import file_picker
from centroid_lab.app.wording import count, shorten

MAX_PASTED = 2_000_000
_ACCEPT = ",".join([".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES])
_IN_BROWSER = sys.platform == "emscripten"
_PRIVACY = (
    "Your table never leaves this browser."
    if _IN_BROWSER
    else "Your table is held in the server's memory, for you alone, and not saved to its disk."
)
_RECIPE_TITLES = {
    "scale": "Scaling",
    "encoding": "Categories",
    "outliers": "Outliers",
    "missing": "Missing",
    "collinear": "Collinear",
    "method": "Method",
    "distance": "Distance",
}


class TablePicker:
    """Samples, a file or pasted text. Pasted text is kept, so that a refused one can be mended."""

    def __init__(self, state: YourDataState) -> None:
        self.state = state
        self.is_pasting = False
        self.pasted = ""

    def view(self) -> Node:
        state, table = self.state, self.state.table
        options: dict[str, Node] = {name: sample.title for name, sample in SAMPLES.items()}
        if state.own:
            name = shorten(state.own[0].name, 24)
            options["own"] = name if state.data == "own" else private(name)
        size = (
            table is not None
            and f"{count(len(table), 'row')}, {count(len(table.columns), 'column')}"
        )
        return card(
            "Table",
            row(
                file_picker(
                    "Open a file", state.open_file, accept=_ACCEPT, limit=MAX_BYTES, kind="small"
                ),
                button("Paste", self._toggle, icon="copy", kind="small", pressed=self.is_pasting),
                note("CSV or Excel; stays here" if _IN_BROWSER else "CSV or Excel; not stored"),
            ),
            self.is_pasting and part("paste", (self.pasted,), self._paste_box),
            state.is_reading
            and table is not None
            and progress("Reading", state.share_read, state.cancel_reading),
            state.unread is not None
            and stack(
                note(private(state.unread.name), " was not read. Try it with another separator:"),
                choice(
                    "Try a separator",
                    {n: n.title() for n in SEPARATORS},
                    None,
                    state.retry,
                    kind="chips",
                ),
            ),
            choice("Table", options, state.data, state.open_sample, kind="chips"),
            note(SAMPLES[state.data].about if state.data in SAMPLES else _PRIVACY),
            aside=size and span(".note")[size],
        )

    def _toggle(self) -> None:
        self.is_pasting = not self.is_pasting

    def _paste_box(self) -> Node:
        keep = partial(setattr, self, "pasted")
        return stack(
            text_box(
                "Cells from a spreadsheet, or CSV", self.pasted, keep, limit=MAX_PASTED, rows=5
            ),
            button("Cluster this", self._open_pasted, kind="small primary"),
        )

    def _open_pasted(self) -> None:
        if not self.pasted.strip():
            raise ValueError("Paste a table into the box first.")
        self.state.open_file("pasted.csv", self.pasted.encode(errors="replace"))


def k_card(state: YourDataState) -> Node:
    done = state.findings.analysis
    verdict = done.verdict if done else None
    k = state.k or (done.clustering.k if done else 1)
    suggested = verdict is not None and (
        f"K = {verdict.k} is suggested" if verdict.k else "No evidence of clusters"
    )
    return card(
        "Clusters",
        row(
            div(".joined")[
                button(
                    "Fewer clusters",
                    lambda: state.change(k=k - 1),
                    kind="small square",
                    enabled=k > 1,
                    content="−",
                ),
                button(
                    "More clusters",
                    lambda: state.change(k=k + 1),
                    kind="small square",
                    enabled=k < MAX_K,
                    content="+",
                ),
            ],
            number_box("K", k, lambda k: state.change(k=k), 1, MAX_K),
            state.k > 0 and button("Use suggested", lambda: state.change(k=0), kind="small quiet"),
        ),
        aside=suggested and span(".verdict")[suggested],
    )


def highlighter(state: YourDataState, done: Analysis) -> Node:
    is_watching = state.findings.is_watching

    def build() -> Node:
        columns, found = done.prepared.table.columns, state.findings.groups
        options = {at: shorten(column.name) for at, column in enumerate(columns)}
        place = next((at for at in options if found and columns[at].name == found[0].name), -1)
        options = options if found else {-1: "Choose a column", **options}
        menu = select("Column to highlight", options, place, state.set_highlight, show_label=False)
        if found is None:
            return card("Highlight", note("See where a column's values fall."), aside=menu)
        column, groups = found
        values = [
            button(
                shorten(name, 28),
                partial(state.toggle_value, value),
                kind="small",
                pressed=value == state.value,
                key=f"value {value}",
            )
            for value, name in enumerate(groups.names)
        ]
        labels, k = done.clustering.fit.labels, done.clustering.k
        return card(
            "Highlight",
            cross_table(column.name, groups, labels, k, values),
            is_watching and note("These counts are for the finished result, not for this step."),
            aside=menu,
        )

    return part("highlighter", (done, state.findings.groups, state.value, is_watching), build)


def column_switches(state: YourDataState) -> Node:
    def build() -> Node:
        assert state.table is not None
        return div(".column-switches")[
            [
                switch(shorten(column.name), at in state.used, partial(state.use_column, at))
                for at, column in enumerate(state.table.columns)
            ]
        ]

    return part("columns", (state.table, state.used), build), prose("your_data", "columns")


def recipe_controls(state: YourDataState) -> Node:
    def setter(name: str) -> Callable[[object], None]:
        return lambda value: state.change(**{name: value})

    def build() -> Node:
        controls: list[Node] = []
        for name, title in _RECIPE_TITLES.items():
            controls.append(select(title, CHOICES[name], getattr(state, name), setter(name)))
            if name == "missing" and state.missing == "fixed":
                controls.append(number_box("Fixed value", state.fill, setter("fill"), -1e15, 1e15))
            if name == "collinear":
                controls.append(number_box("PCA to", state.pca, setter("pca"), 0, MAX_COLUMNS))
        reset = button("Back to the defaults", state.reset_recipe, kind="small")
        return stack(*controls, prose("your_data", "recipe"), reset)

    return part("recipe", tuple(getattr(state, name) for name in RECIPE), build)
