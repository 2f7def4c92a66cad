"""A small chart of a run's error, step by step."""

from collections.abc import Sequence

from htpy import Node, div
from markupsafe import Markup

from centroid_lab.app.plots.axes import at, ticks, with_axes
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import Run
from centroid_lab.app.wording import amount


def polyline(box: Box, xs: Sequence[float], ys: Sequence[float], kind: str = "") -> Markup:
    """A line that stretches over a chart. CSS styles it by `kind`, as `.line.<kind>`."""
    width, height = box[2] - box[0], box[3] - box[1]
    places = " ".join(
        f"{100 * (x - box[0]) / width:.2f},{100 * (box[3] - y) / height:.2f}"
        for x, y in zip(xs, ys, strict=True)
    )
    return Markup(
        '<svg class="line {}" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">'
        '<polyline points="{}"/></svg>'
    ).format(kind, places)


def cost_chart(run: Run, values: Sequence[float] | None = None, name: str = "Error") -> Node:
    """`values` holds one number for each of `run.steps`; by default, their costs."""
    values = [step.cost for step in run.steps] if values is None else values
    last = max(len(values), 6)
    box = (1 - last * 0.03, 0, last * 1.03, max(values, default=0) * 1.1 or 1)
    told = ", ".join(amount(value) for value in values[: run.cursor][-12:]) or "no steps yet"
    plot = div(".canvas", style="height:58px", role="img", aria_label=f"{name} by step: {told}")[
        polyline(box, range(1, len(values) + 1), values),
        run.cursor > 0 and div(".mark.dot", style=at(box, run.cursor, values[run.cursor - 1])),
    ]
    across = {x: text for x, text in ticks(1, last, 8).items() if x == int(x)}
    return with_axes(plot, box, x_ticks=across, y_ticks=ticks(0, box[3], 3) if values else {})
