"""Each check of K as a small chart, ready to be stacked on one K axis."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
from htpy import Node, div
from markupsafe import Markup

from centroid_lab.algorithms import Findings
from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.axes import at, tick_label, ticks, with_axes
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.plots.k_axis import k_box, k_curve, k_ticks
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.wording import amount, hundredths, percent

Curve = Mapping[int, float]


@dataclass(frozen=True)
class CheckChart:
    name: str
    curve: Curve
    show: Callable[[float], str]
    extent: tuple[float, float]
    rival: Curve = field(default_factory=dict)  # dashed
    rival_name: str = ""
    faint: tuple[Curve, ...] = ()
    errors: Curve = field(default_factory=dict)
    y_ticks: Mapping[float, str] | None = None

    def told(self, k: int) -> str:
        """The values at one K, in words."""
        text = self.show(self.curve[k]) if k in self.curve else "undefined"
        text += f" ± {self.show(self.errors[k])}" if k in self.errors else ""
        return text + (
            f" ({self.rival_name} {self.show(self.rival[k])})" if k in self.rival else ""
        )

    def view(self, top_k: int, chosen: int, named: int | None, height: int, has_ks: bool) -> Node:
        """`named` is the K that this check picks, which is ringed."""
        box = k_box(top_k, *self.extent)
        plot = div(
            ".canvas.check-chart",
            style=f"height:{height}px",
            role="img",
            aria_label=f"{self.name} at each K",
            aria_description="; ".join(f"K = {k}: {self.told(k)}" for k in self.curve),
        )[
            [_line(box, curve, "faint") for curve in self.faint],
            _line(box, self.rival, "thin"),
            _error_bars(box, self.curve, self.errors),
            [div(".mark.ring", style=at(box, k, y)) for k, y in self.curve.items() if k == named],
            k_curve(box, self.curve, None, chosen),
        ]
        up = self.y_ticks or ticks(*self.extent, min(5, height // 18))
        return with_axes(
            plot, box, x_ticks=k_ticks(top_k) if has_ks else {}, y_ticks=up if self.curve else {}
        )


def elbow_chart(
    costs: Array, noise: Array | None = None, singles: Array | None = None
) -> CheckChart:
    """`singles` is (runs, Ks)."""
    curves = [_curve(each) for each in _layers(costs, noise, singles)]
    top = max(max(curve.values(), default=0) for curve in curves) * 1.1 or 1
    return CheckChart("Error", curves[0], amount, (0, top), curves[1], "noise", tuple(curves[2:]))


def log_elbow_chart(costs: Array, noise: Array | None, singles: Array | None) -> CheckChart:
    """An error of 0 has no logarithm, and is left out."""
    layers = _layers(costs, noise, singles)
    curves = [_curve(np.log10(np.where(each > 0, each, np.nan))) for each in layers]
    low, high = _extent(*curves)
    rounds = [
        size * 10.0**power for power in range(math.floor(low), math.ceil(high)) for size in (1, 3)
    ]
    within = [value for value in rounds if low <= math.log10(value) <= high]
    up = {
        math.log10(value): tick_label(value, 10**high) for value in within[:: 1 + len(within) // 4]
    }

    def show(height: float) -> str:
        return amount(10**height)

    return CheckChart(
        "Error", curves[0], show, (low, high), curves[1], "noise", tuple(curves[2:]), y_ticks=up
    )


def charts_of(
    found: Findings, *, singles: bool = False, log: bool = False
) -> dict[str, CheckChart]:
    """By the name of the check. Without coordinates there is no gap."""
    gap, starts = found.gap, found.starts
    assert starts
    assert found.subsamples
    runs = None
    if singles:  # they are the stability runs, which may have seen only a sample
        share = len(found.rows) / len(found.elbow.fits[0].labels)
        runs = np.array(starts.costs).T / share
        runs[:, 0] = found.elbow.costs[0]
    elbow = log_elbow_chart if log else elbow_chart
    silhouettes, ratios = _curve(found.silhouettes), _curve(found.calinski_harabasz)
    charts = {
        "elbow": elbow(found.elbow.costs, gap.noise_costs if gap else None, runs),
        "silhouette": CheckChart("Mean silhouette", silhouettes, hundredths, _extent(silhouettes)),
        "ratio": CheckChart("Calinski-Harabasz", ratios, amount, _extent(ratios)),
    }
    if gap:
        extent = _extent(_curve(gap.values - gap.errors), _curve(gap.values + gap.errors))
        values, errors = _curve(gap.values), _curve(gap.errors)
        charts["gap"] = CheckChart("Gap", values, hundredths, extent, errors=errors)
    by_part, by_start = _curve(found.subsamples.scores), _curve(starts.scores)
    lowest = min(0.7, *by_part.values(), *by_start.values()) - 0.05
    up = {share: percent(share) for share in (1, 0.75, 0.5, 0.25, 0)[:: 1 + (lowest < 0.5)]}
    charts["stability"] = CheckChart(
        "Stability over subsamples",
        by_part,
        percent,
        (lowest, 1.06),
        by_start,
        "over starts",
        y_ticks={share: text for share, text in up.items() if share >= lowest},
    )
    return charts


def _layers(costs: Array, noise: Array | None, singles: Array | None) -> list[Array]:
    return [costs, np.empty(0) if noise is None else noise, *(() if singles is None else singles)]


def _curve(values: Array) -> dict[int, float]:
    return {k: value for k, value in enumerate(values.tolist(), 1) if math.isfinite(value)}


def _extent(*curves: Curve) -> tuple[float, float]:
    values = [value for curve in curves for value in curve.values()] or [0.0]
    room = max(0.15 * (max(values) - min(values)), 0.02 * max(map(abs, values)), 0.01)
    return min(values) - room, max(values) + room


def _line(box: Box, curve: Curve, kind: str) -> Node:
    return polyline(box, list(curve), list(curve.values()), kind) if curve else None


def _error_bars(box: Box, curve: Curve, errors: Curve) -> Node:
    bar = Markup('<i class="error-bar" style="{}height:{:.2f}%"></i>')
    return [
        bar.format(at(box, k, curve[k] + error), 200 * error / (box[3] - box[1]))
        for k, error in errors.items()
    ]
