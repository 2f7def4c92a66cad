"""The start rules, compared by how their runs end and how long they take."""

from functools import partial

import numpy as np
from htpy import Node, div, span

from centroid_lab.algorithms import START_RULES
from centroid_lab.algorithms.endings import Trial
from centroid_lab.algorithms.step import Array
from centroid_lab.app.lessons.starts.pieces import unfinished
from centroid_lab.app.plots.axes import ticks
from centroid_lab.app.plots.histogram import histogram
from centroid_lab.app.state.best_cost import is_best
from centroid_lab.app.state.starts.census import STARTS
from centroid_lab.app.state.starts.state import StartsState
from centroid_lab.app.ui.controls import button, shuffle_button
from centroid_lab.app.ui.layout import card
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount

_COST_BARS, _STEP_BARS = 24, 14


def rules_card(state: StartsState) -> Node:
    census = state.census
    trials, best_cost = census.trials, census.best_cost
    if len(trials) < len(START_RULES) or best_cost is None:
        content = unfinished("Running k-means", census, len(trials) / len(START_RULES))
    else:
        content = part("rules", (trials, state.rule), lambda: _comparison(state, best_cost))
    return card(
        f"{STARTS} starts by each rule",
        content,
        aside=shuffle_button("New starts", state.new_starts),
    )


def _comparison(state: StartsState, best_cost: float) -> Node:
    trials = state.census.trials
    worst = max(trial.costs.max() for trial in trials.values())
    cost_stride = (max(worst, 1.05 * best_cost) - best_cost) / (_COST_BARS - 1) or 1
    # A run has an odd number of steps, at least 3, so each bar holds a whole number of rounds.
    longest = max(int(trial.steps.max()) for trial in trials.values())
    step_stride = 2 * max(1, -(-(longest - 3) // (2 * (_STEP_BARS - 1))))

    def rule_row(rule: str, trial: Trial) -> Node:
        title, is_last = START_RULES[rule], rule == list(trials)[-1]
        bests = sum(is_best(cost, best_cost) for cost in trial.costs)
        spread = f"from {amount(trial.costs.min())} to {amount(trial.costs.max())}"
        ending = f"{title}: final errors {spread}, {amount(trial.costs.mean())} on average"
        steps = f"{title}: from {trial.steps.min()} to {trial.steps.max()} steps"
        pick = partial(state.choose_rule, rule)
        return [
            button(title, pick, kind="small", pressed=rule == state.rule),
            div[
                span(".note")[f"{bests} reach the best"],
                _bars(trial.costs, best_cost, cost_stride, _COST_BARS, ending, is_last, "error"),
            ],
            div[
                span(".note")[f"{trial.steps.mean():.1f} steps on average"],
                _bars(trial.steps, 3, step_stride, _STEP_BARS, steps, is_last, "steps"),
            ],
        ]

    return div(".starts-rules")[[rule_row(rule, trial) for rule, trial in trials.items()]]


def _bars(
    values: Array, low: float, stride: float, bars: int, label: str, has_axis: bool, name: str
) -> Node:
    counts = np.bincount(((values - low) / stride + 0.499).astype(np.intp), minlength=bars)
    marks = ticks(low, low + stride * (bars - 1), 4) if has_axis else {}
    return histogram(
        counts,
        STARTS,
        label,
        {(value - low) / stride: text for value, text in marks.items()},
        height=44,
        x_title={"error": "final error", "steps": "steps to converge"}[name] * has_axis,
    )
