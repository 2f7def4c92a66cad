"""The cards beside the views: where the items come from, and the pair being looked at."""

from functools import partial

from htpy import Node, b, div, span

from centroid_lab.algorithms import METHODS
from centroid_lab.app.plots.pair import explain_pair
from centroid_lab.app.state.anything.collection import SAMPLES, Pair
from centroid_lab.app.state.anything.state import MAX_DISTANCE, MAX_TYPED, AnythingState
from centroid_lab.app.state.placement import MAX_CENTROIDS
from centroid_lab.app.tables.grid import WORKBOOK_SUFFIXES
from centroid_lab.app.tables.items import READINGS
from centroid_lab.app.tables.limits import MAX_BYTES
from centroid_lab.app.ui.controls import button, choice, number_box, select, slider, text_box
from centroid_lab.app.ui.layout import card, note, progress, row
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.text import prose
from centroid_lab.app.ui.uploads import file_picker
from centroid_lab.app.wording import amount, count, shorten

_SOURCES = {"words": "Words", "recipes": "Recipes", "typed": "Type or paste", "matrix": "Matrix"}
_ABOUT = {
    "words": "Made-up misspellings. Distance: the edits that turn one into another.",
    "recipes": "Made-up sets of ingredients. Distance: the share that two do not have in common.",
}


class SourcePicker:
    """Keeps what is being typed until it is used, so that a refusal loses nothing."""

    def __init__(self, state: AnythingState) -> None:
        self.state = state
        self._source = self._follow()

    def view(self) -> Node:
        state = self.state
        if state.items.source is not self._source:
            self._source = self._follow()
        key = self._source, self.tab, self.text, self.distance, state.measuring
        return part("source", key, self._card)

    def _follow(self) -> object:
        source = self.state.items.source
        self.tab, self.text, self.distance = source.kind, source.text, source.distance
        return source

    def _card(self) -> Node:
        state = self.state
        items = state.items
        body = {"typed": self._editor, "matrix": self._uploader}.get(self.tab)
        given, distinct = int(items.weights.sum()), len(items.names)
        return card(
            "What to cluster",
            choice("Items", _SOURCES, self.tab, self._pick),
            body() if body else note(_ABOUT[self.tab]),
            state.measuring and progress("Measuring", None, state.stop_measuring),
            aside=span(".note")[
                count(given, items.noun), distinct < given and f", {distinct:,} distinct"
            ],
        )

    def _pick(self, tab: str) -> None:
        self.tab = tab
        if tab in SAMPLES:
            self.state.choose_sample(tab)

    def _editor(self) -> Node:
        titles = {key: reading.title for key, reading in READINGS.items()}
        keep = partial(setattr, self, "text")
        return [
            select("Distance", titles, self.distance, partial(setattr, self, "distance")),
            text_box("Items, one a line", self.text, keep, limit=MAX_TYPED, rows=6),
            note(f"For this distance, a line looks like “{READINGS[self.distance].example}”."),
            button("Use these items", lambda: self.state.use_text(self.text, self.distance)),
        ]

    def _uploader(self) -> Node:
        items = self.state.items
        accept = ",".join((".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES))
        return [
            prose("anything", "matrix"),
            file_picker("Open a matrix", self.state.open_matrix, accept=accept, limit=MAX_BYTES),
            items.source.kind == "matrix"
            and note(" ".join([f"Showing {shorten(items.source.file_name)}.", *items.notes])),
        ]


def pair_card(state: AnythingState, pair: Pair) -> Node:
    items = state.items
    first, second = pair
    distance, measured = float(items.distances[pair]), float(items.measured[pair])
    was = f" (edited; was {amount(measured)})" * (distance != measured)
    return card(
        [b[shorten(items.names[first])], " and ", b[shorten(items.names[second])]],
        explain_pair(items.values[first], items.values[second], items.reading.metric)
        if items.values and items.reading
        else note("A matrix gives the distance, but not the reason for it."),
        _distance_box(state),
        aside=span(".verdict")[f"Distance {amount(distance)}{was}"],
    )


def _distance_box(state: AnythingState) -> Node:
    """Always for the clicked pair, so that a passing pointer cannot redirect what is typed."""
    items = state.items
    label = "Set {} ↔ {} to".format(*(shorten(items.names[at], 16) for at in state.pair))
    value = float(f"{items.distances[state.pair]:.4g}")
    edit = partial(state.edit_distance, state.pair)
    return div(".anything-edit")[
        number_box(label, int(value) if value.is_integer() else value, edit, 0.0, MAX_DISTANCE),
        bool(items.edits) and button("Undo edits", state.undo_edits, kind="small quiet"),
    ]


def pair_by_name(state: AnythingState) -> Node:
    names = {row: shorten(name) for row, name in enumerate(state.items.names)}
    first, second = state.pair
    return [
        select("First", names, first, lambda row: setattr(state, "pair", (row, state.pair[1]))),
        select("Second", names, second, lambda row: setattr(state, "pair", (state.pair[0], row))),
    ]


def method_and_start(state: AnythingState) -> Node:
    methods = {name: METHODS[name].title for name in state.param.method.objects}
    most = min(MAX_CENTROIDS, len(state.items.names))
    k = min(state.run.k or 3, most)
    return [
        select("Method", methods, state.method, state.choose_method),
        slider("K", k, state.place_at_random, 1, most, live=False),
        row(
            button(
                "Random medoids", partial(state.place_at_random, k), icon="shuffle", kind="small"
            ),
            button("Clear", partial(state.begin, []), kind="small quiet", enabled=state.run.k > 0),
        ),
    ]
