"""The case study's four heat maps, and the pair of role lists being looked at in them."""

import numpy as np
from htpy import Node, b, figcaption, figure

from centroid_lab.algorithms import Step
from centroid_lab.algorithms.choosing_k.consensus import Consensus
from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.heat_map import HeatMap, Pair, heat_key
from centroid_lab.app.plots.pair import explain_pair
from centroid_lab.app.state.blocks import block_order
from centroid_lab.app.state.roles.story import sales_rows
from centroid_lab.app.state.roles.study import METRICS, RUNS, RoleStudy
from centroid_lab.app.ui.layout import card, grid, note, stack
from centroid_lab.app.wording import amount, shorten


class Matrices:
    def __init__(self, study: RoleStudy) -> None:
        self.study = study
        self._maps: dict[str, HeatMap] = {}
        self._lists: object = None
        self._chapter = study.chapter
        self._pinned: Pair = 0, 0
        self._hovered: Pair | None = None

    @property
    def pair(self) -> Pair:
        study = self.study
        if self._lists is not study.lists:
            self._lists, self._hovered = study.lists, None
            self._pinned = sales_rows(study) or (0, len(study.names) - 1)
        if self._chapter != study.chapter:  # the plot under the pointer has gone
            self._chapter, self._hovered = study.chapter, None
        return self._hovered or self._pinned

    def compared(self, matrices: dict[str, Array], fit: Step) -> Node:
        """Both distances in one order, and the workings of one pair."""
        study = self.study
        order = block_order(matrices[study.metric], fit, chained=True)
        first, second = (study.lists.items[row] for row in self.pair)
        titles = {metric: METRICS[metric] for metric in ("jaccard", "levenshtein")}
        return [
            grid(
                *(
                    self._distances(title, matrices[metric], study.largest[metric], order, None)
                    for metric, title in titles.items()
                ),
                narrowest=280,
            ),
            card(
                self._pair_name(),
                grid(
                    *(
                        stack(
                            b[f"{title}: {amount(matrices[metric][self.pair])}"],
                            explain_pair(first, second, metric),
                        )
                        for metric, title in titles.items()
                    )
                ),
            ),
        ]

    def boosted(self, distances: Array, fit: Step) -> Node:
        study = self.study
        # The marked groups go first, so that their boosted blocks sit together in one corner.
        order = block_order(distances, fit, chained=True)
        groups = np.full(len(order), len(study.groups))
        for group, rows in enumerate(study.groups):
            groups[list(rows)] = group
        firsts = np.array([groups[fit.labels == label].min() for label in range(study.k)])
        order = order[np.argsort(firsts[fit.labels[order]], kind="stable")]
        matrix = distances if study.boosted.final is None else study.boosted.final
        told = f"{amount(distances[self.pair])} apart"
        if matrix[self.pair] > 2 * study.largest[study.metric]:
            told += f", boosted to {amount(matrix[self.pair])}"
        return stack(
            self._distances("Distance", matrix, study.largest[study.metric], order, fit.labels),
            note(self._pair_name(), f": {told}."),
        )

    def consensus(self, found: Consensus) -> Node:
        together = round(float(found.matrix[self.pair]) * RUNS)
        plot = self._map("Consensus").view(
            found.matrix,
            found.order,
            found.labels,
            high=1,
            strong="high",
            description=f"How often each two of {len(found.order):,} role lists share a cluster.",
            pair=self.pair,
            on_hover=self._hover,
            on_click=self._pin,
        )
        return stack(
            figure[plot, figcaption[heat_key("Always together", "never")]],
            note(self._pair_name(), f": together in {together} of {RUNS} runs."),
        )

    def _distances(
        self, title: str, matrix: Array, high: float, order: Array, labels: Array | None
    ) -> Node:
        plot = self._map(title).view(
            matrix,
            order,
            labels,
            high=high,
            strong="low",
            description=f"Distances between {len(order):,} role lists, with similar ones together.",
            pair=self.pair,
            on_hover=self._hover,
            on_click=self._pin,
        )
        is_boosted = matrix is self.study.boosted.final
        key = heat_key(f"{title}: 0", amount(high), above="boosted" * is_boosted)
        return figure[plot, figcaption[key]]

    def _map(self, title: str) -> HeatMap:
        if title not in self._maps:
            self._maps[title] = HeatMap(f"{title} matrix")
        return self._maps[title]

    def _pair_name(self) -> Node:
        first, second = (b[shorten(self.study.names[row], 60)] for row in self.pair)
        return [first, " and ", second]

    def _hover(self, pair: Pair | None) -> bool:
        before, self._hovered = self._hovered, pair
        return pair != before

    def _pin(self, pair: Pair) -> None:
        self._pinned, self._hovered = pair, None
