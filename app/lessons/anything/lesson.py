"""The page: a map, a matrix and lists that all show the same run."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

import numpy as np
from htpy import Node, div, figcaption, figure

from centroid_lab.app.lessons.anything import item_map, panels
from centroid_lab.app.lessons.anything.lists import item_lists
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.cost_chart import cost_chart
from centroid_lab.app.plots.elbow_plot import ElbowPlot
from centroid_lab.app.plots.heat_map import MOST_ROWS, HeatMap, heat_key
from centroid_lab.app.plots.lettering import Lettering
from centroid_lab.app.plots.scene import ALL_LAYERS, Scene, scene_of
from centroid_lab.app.state.anything.collection import Pair
from centroid_lab.app.state.anything.state import AnythingState
from centroid_lab.app.state.blocks import block_order
from centroid_lab.app.state.placement import MAX_ELBOW_K
from centroid_lab.app.state.point_sets import box_around
from centroid_lab.app.ui.controls import switch, text_box
from centroid_lab.app.ui.layout import card, columns, fold, narration
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import amount, quote

_LAYERS = ALL_LAYERS - {"cells", "trails", "marks"}  # cells would lie: the map is not the matrix
_SEARCHED = 40  # with more items than this, the lists get a search box


class AnythingLesson(Lesson[AnythingState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "timeline": "Timeline and speed",
        "data": "Choice of items",
        "pair": "Pair and its distance",
        "elbow": "Elbow curve",
        "error": "Error by step",
        "method": "Method and start",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = AnythingState(page.runner)
        self.picker = panels.SourcePicker(self.state)
        self.plot = ClusterPlot()
        self.heat_map = HeatMap("Distance matrix")
        self.elbow_plot = ElbowPlot()
        self._names = self.state.items.names
        self._hovered: Pair | None = None
        self._search = ""

    def view(self) -> Node:
        if self.state.items.names is not self._names:
            self._names, self._hovered, self._search = self.state.items.names, None, ""
        return div(".anything")[columns(self.stage(), self._side())]

    def stage(self) -> Node:
        state, run = self.state, self.state.run
        key = state.items, run.start, run.step, self._search
        return [
            narration(state.narrate(), done=run.converged),
            div(".anything-views")[self._map(), self._matrix()],
            step_controls(run, state.items.noun, timeline=self.page.shows("timeline")),
            len(self._names) > _SEARCHED
            and text_box("Find items", self._search, partial(setattr, self, "_search"), limit=200),
            part("lists", key, lambda: item_lists(state, self._search, self._hover_item)),
        ]

    def scene(self) -> Scene:
        points = self.state.items.map.points
        return scene_of(self.state.run, points, box_around(points, 1, 0.12), _LAYERS)

    def _map(self) -> Node:
        state, scene = self.state, self.scene()
        items, medoids = state.items, state.medoids
        tags = partial(item_map.name_tags, scene, items.names, medoids, state.toggle_medoid)
        return figure[
            self.plot.view(
                scene,
                part("name tags", (items, *medoids), tags),
                self._hovered and item_map.pair_marks(scene, self._hovered),
                item=items.noun,
                on_pointer=self._on_map,
                hovers=True,
                crosshair="picks a medoid",
                lettering=Lettering(names=items.names, name_of=lambda row: quote(items.names[row])),
            ),
            figcaption(".note")[
                f"Map: {items.map.faithfulness:.0%} faithful to the distances (100% is exact)"
            ],
        ]

    def _matrix(self) -> Node:
        state, step = self.state, self.state.run.step
        items = state.items
        size = len(items.names)
        grouping = "in the order given" if step is None else "grouped by cluster"
        return figure[
            self.heat_map.view(
                items.distances,
                np.arange(size) if step is None else block_order(items.distances, step),
                None if step is None else step.labels,
                high=items.largest,
                strong="low",
                description=f"Distances between {size:,} {items.noun}s, {grouping}.",
                pair=self._hovered or state.pair,
                on_hover=self._hover,
                on_click=self._pin,
            ),
            figcaption[
                heat_key(
                    "Matrix: distance 0",
                    amount(items.largest) + f" ({MOST_ROWS} rows shown)" * (size > MOST_ROWS),
                    above="more" * any(value > items.largest for value in items.edits.values()),
                )
            ],
        ]

    def _side(self) -> Node:
        state, shows = self.state, self.page.shows
        pair = self._hovered or state.pair
        return [
            self.introduction("Cluster anything", "anything"),
            shows("data") and self.picker.view(),
            shows("pair")
            and div(".anything-pair")[
                part(
                    "pair", (state.items, pair, state.pair), partial(panels.pair_card, state, pair)
                )
            ],
            shows("elbow")
            and self.elbow_plot.view(
                state.elbow, state.run, state.show_best, self._longer_elbow(), height=90
            ),
            shows("error")
            and state.run.furthest > 0
            and card("Error by step", cost_chart(state.run)),
            div(".folds")[
                shows("text") and fold("Try this", lambda: prose("anything", "try")),
                shows("method")
                and fold("Method and start", lambda: panels.method_and_start(state)),
                shows("pair") and fold("Choose a pair by name", self._pair_by_name),
                shows("text") and fold("The formulas", lambda: prose("anything", "formulas")),
            ],
        ]

    def _pair_by_name(self) -> Node:
        state = self.state
        return part("pair by name", (state.items, state.pair), partial(panels.pair_by_name, state))

    def _longer_elbow(self) -> Node:
        state = self.state
        return len(self._names) > 10 and switch(
            f"Up to K = {min(MAX_ELBOW_K, len(self._names))}",
            state.max_k > 10,
            lambda is_on: state.choose_max_k(MAX_ELBOW_K if is_on else 10),
        )

    def _on_map(self, pointer: Pointer) -> bool:
        row = item_map.item_near(self.scene(), self.state.medoids, pointer.position)
        if pointer.kind != "click":
            return self._hover_item(row if pointer.kind == "hover" else None)
        if row is not None:
            self.state.toggle_medoid(row)
        return row is not None

    def _pin(self, pair: Pair) -> None:
        self.state.pair, self._hovered = pair, None

    def _hover_item(self, row: int | None) -> bool:
        return self._hover(None if row is None else (row, self.state.partner_of(row)))

    def _hover(self, pair: Pair | None) -> bool:
        before, self._hovered = self._hovered, pair
        return pair != before
