"""What the colours of the basin map stand for."""

from dataclasses import replace

from htpy import Node, b, div, span

from centroid_lab.app.lessons.starts.pieces import ending_picture, unfinished
from centroid_lab.app.plots.basin_plot import REGION_COLOURS
from centroid_lab.app.state.best_cost import is_best
from centroid_lab.app.state.starts.basin import BasinMap, Chart, Region
from centroid_lab.app.state.starts.state import StartsState
from centroid_lab.app.ui.controls import shuffle_button
from centroid_lab.app.ui.layout import card, note
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount, portion


def basin_card(state: StartsState) -> Node:
    basins = state.basins
    chart = basins.chart
    shown = chart, basins.region, basins.run.step
    return card(
        "Where each colour leads",
        chart is not None and part("regions", shown, lambda: _legend(basins, chart)),
        not basins.is_current and unfinished("Drawing the map", basins),
        aside=shuffle_button("New centroids", state.new_starts),
    )


def _legend(basins: BasinMap, chart: Chart) -> Node:
    def tile(region: Region, colour: str) -> Node:
        ending, end = region.ending, basins.run.step
        if region is basins.region and end and end.centers is not None:
            # The learner's own run, so that the colours are those of the centroids on the map.
            ending = replace(ending, labels=end.labels, centers=end.centers, cost=end.cost)
        return div(class_=["starts-ending", {"current": region is basins.region}])[
            part(f"region {region.letter}", ending, lambda: ending_picture(basins.data, ending)),
            span(".starts-swatch", style=f"--colour:{colour}")[region.letter],
            is_best(ending.cost, chart.best_cost) and span(".starts-badge")["best"],
            span(".starts-caption")[
                span["error ", b[amount(ending.cost)]], span[portion(region.tiles.mean())]
            ],
        ]

    rare = 1 - sum(int(region.tiles.sum()) for region in chart.regions) / chart.basins.tiles.size
    return [
        div(".starts-gallery", tabindex="0", role="group", aria_label="The endings on the map")[
            [tile(*pair) for pair in zip(chart.regions, REGION_COLOURS, strict=False)]
        ],
        note(
            "Percentages are shares of the map. Shades of one colour are endings that look alike. ",
            rare > 0 and f"Grey ({portion(rare)}) leads to rarer ones.",
        ),
    ]
