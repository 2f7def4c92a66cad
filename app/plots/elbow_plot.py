"""The elbow curve, with the learner's own run as a dot. Each K is a button."""

from collections.abc import Callable

from bokeh.models import GlyphRenderer, Line, Scatter
from htpy import Node, div, span

from centroid_lab.algorithms import METHODS
from centroid_lab.app.plots.axes import at, with_axes
from centroid_lab.app.plots.canvas import Canvas
from centroid_lab.app.plots.k_axis import k_box, k_column, k_ticks
from centroid_lab.app.state.best_cost import against_best, is_best
from centroid_lab.app.state.live_elbow import LiveElbow
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import Run
from centroid_lab.app.ui.layout import card, note
from centroid_lab.app.ui.palette import ACCENT
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount


class ElbowPlot:
    def __init__(self) -> None:
        self.canvas = Canvas()
        line = Line(x="k", y="cost", line_color=ACCENT, line_width=2)
        self._curve = self.canvas.layer(line, "k", "cost", name="elbow")
        dots = Scatter(x="k", y="cost", size=6, fill_color=ACCENT, line_color=None)
        self.canvas.plot.renderers.append(GlyphRenderer(data_source=self._curve.source, glyph=dots))

    def view(
        self,
        elbow: LiveElbow,
        run: Run,
        on_pick: Callable[[int], object],
        *extras: Node,
        true_k: int | None = None,
        height: int = 140,
    ) -> Node:
        """A card with the curve. `on_pick` gets the K that was clicked."""
        ks = [int(k) for k in elbow.curve.ks] if elbow.curve else []
        costs = [float(cost) for cost in elbow.curve.costs] if elbow.curve else []
        best_k = elbow.curve.best_k if elbow.curve else None
        box = k_box(elbow.max_k, 0, max(costs, default=0) * 1.12 or 1)
        self.canvas.look_at(box)
        self._curve.show(k=ks, cost=costs)

        def marks() -> Node:
            return [
                _flag(box, true_k) if true_k and true_k in ks else None,
                best_k and div(".mark.ring", style=at(box, best_k, costs[best_k - 1])),
                [_column(box, k, cost, on_pick) for k, cost in zip(ks, costs, strict=True)],
            ]

        own_cost = run.step.cost if run.step and run.k in ks else None
        told = "; ".join(f"K={k}: {amount(cost)}" for k, cost in zip(ks, costs, strict=True))
        plot = self.canvas.view(
            "Elbow curve",
            told or "Not computed yet.",
            part(f"elbow {self.canvas.plot.id}", (elbow.curve, box, true_k), marks),
            own_cost is not None and _own_dot(box, run.k, own_cost),
            height=height,
        )
        return card(
            "Elbow curve",
            with_axes(plot, box, x_ticks=k_ticks(elbow.max_k), y_ticks=None if costs else {}),
            note(_caption(run, own_cost, costs, elbow.max_k)),
            extras,
            aside=span(".verdict")[_verdict(elbow, best_k)],
        )


def _verdict(elbow: LiveElbow, best_k: int | None) -> str:
    if elbow.working:
        return "Working…"
    if elbow.curve is None:
        return ""
    return f"Elbow at K = {best_k}" if best_k else "No clear elbow"


def _caption(run: Run, own_cost: float | None, costs: list[float], max_k: int) -> Node:
    if run.step and run.k > max_k:
        return f"Your run has K = {run.k}, and this curve stops at {max_k}. Click a K to see it."
    if own_cost is None:
        name = METHODS[run.task.method].cost_name
        return (
            f"The lowest error ({name}) found for each number of clusters, K. Click a K to see it."
        )
    best = costs[run.k - 1]
    if is_best(own_cost, best) and is_best(best, own_cost):
        comparison = f"equal to the best found for K = {run.k}"
    else:
        against = "below the best" if own_cost < best else against_best(own_cost, best)
        comparison = f"{against} found for K = {run.k} ({amount(best)})"
    return [span(".key.own"), f"Your run’s error is {amount(own_cost)}, {comparison}."]


def _column(box: Box, k: int, cost: float, on_pick: Callable[[int], object]) -> Node:
    title = f"K = {k}: error {amount(cost)}"
    return k_column("K", box, k, on_pick, aria_label=f"Show the best K = {k}", title=title)


def _flag(box: Box, true_k: int) -> Node:
    return div(".flag", style=at(box, true_k, box[3]))[span[f"true K = {true_k}"]]


def _own_dot(box: Box, k: int, cost: float) -> Node:
    return div(".mark.dot.own", style=at(box, k, min(cost, box[3])))
