"""The five checks on one K axis, and the verdict."""

from collections.abc import Mapping
from functools import partial

from htpy import Node, button, div, li, p, span, ul

from centroid_lab.algorithms import Findings, Verdict
from centroid_lab.algorithms.choosing_k.verdict import best_of
from centroid_lab.app.lessons.choosing_k.pieces import changer, sweep_progress
from centroid_lab.app.plots.check_charts import CheckChart, charts_of
from centroid_lab.app.plots.k_axis import k_box, k_columns
from centroid_lab.app.state.choosing_k import story
from centroid_lab.app.state.choosing_k.presets import moral_of
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.ui.controls import switch
from centroid_lab.app.ui.layout import card, note, row, table
from centroid_lab.app.ui.rendering import action, part
from centroid_lab.app.ui.text import prose

# Each check's title, the question that it asks, and its name in the verdict's opinions.
_CHECKS = {
    "elbow": ("Elbow", "Where does the error stop falling fast?", "the elbow"),
    "silhouette": ("Silhouette", "Is each point far nearer its own cluster than the next?", ""),
    "ratio": (
        "Calinski-Harabasz",
        "Are the clusters far apart for their size?",
        "Calinski-Harabasz",
    ),
    "gap": ("Gap", "Does this data cluster better than noise would?", "the gap"),
    "stability": ("Stability", "Do many runs find the same clusters?", "stability over subsamples"),
}
_RIVALS = {"elbow": ("this data", "noise"), "stability": ("subsamples", "starts")}


def questions_card(state: ChoosingKState) -> Node:
    """Stands in for the charts until the learner has guessed."""
    return card(
        "Five checks are waiting for your guess",
        ul(".k-questions")[[li[span[title], asks] for title, asks, _ in _CHECKS.values()]],
        state.top_k > 20 and sweep_progress(state),
    )


def checks_card(state: ChoosingKState, has_text: bool) -> Node:
    found, said = state.sweep.value, state.verdict
    shown = found, said, state.shown_k, state.check, state.singles, state.log, has_text

    def overlay(is_on: bool) -> None:
        state.change(singles=is_on, check="elbow" if is_on else state.check)

    return card(
        "The checks",
        sweep_progress(state),
        found is not None and part("checks", shown, partial(_stack, state, found, has_text)),
        aside=row(
            switch("Single starts", state.singles, overlay, mark=span(".key.singles")),
            switch("Log scale", state.log, changer(state, "log")),
        ),
    )


def _stack(state: ChoosingKState, found: Findings, has_text: bool) -> Node:
    charts = charts_of(found, singles=state.singles, log=state.log)
    said, top_k = state.verdict, state.top_k
    named = _named(found, said) if said else {}
    rows = []
    for name in _CHECKS:
        is_open = name == state.check
        height = 190 if is_open else 36 if state.check else 58
        rows += [
            _heading(state, name, charts.get(name), named),
            is_open and has_text and prose("choosing-k", name),
            charts[name].view(
                top_k, state.shown_k, named.get(name), height, is_open or name == "stability"
            )
            if name in charts
            else note("Without coordinates there is no noise to compare with."),
        ]
    return div(".k-stack")[rows, k_overlay(state, found, charts)]


def k_overlay(state: ChoosingKState, found: Findings, charts: Mapping[str, CheckChart]) -> Node:
    """One button for each K, down through all the charts."""
    told = {
        k: "; ".join(f"{chart.name} {chart.told(k)}" for chart in charts.values())
        for k in found.ks.tolist()
    }
    box, pick = k_box(state.top_k), changer(state, "k")
    return div(".k-columns")[k_columns("Column", box, told, state.shown_k, pick, tab_stops=False)]


def _named(found: Findings, said: Verdict) -> dict[str, int | None]:
    picks = {opinion.check: opinion.k for opinion in said.opinions}
    named = {name: picks[check] for name, (_, _, check) in _CHECKS.items() if check in picks}
    return named | {"silhouette": best_of(found.silhouettes)}


def _heading(
    state: ChoosingKState, name: str, chart: CheckChart | None, named: Mapping[str, int | None]
) -> Node:
    is_open, said, k = name == state.check, state.verdict, state.shown_k
    toggle = action(f"explain {name}", lambda _: state.change(check="" if is_open else name))
    has_rival = name in _RIVALS and (name != "elbow" or state.subject.has_coordinates)
    return div(".k-heading", data_key=name)[
        button(type="button", data_action=toggle, aria_expanded=str(is_open).lower())[
            _CHECKS[name][0]
        ],
        has_rival and rival_key(name),
        # Here, not beside its dot, where a curve would run through it.
        chart is not None
        and k in chart.curve
        and span(".k-value", title=f"At K = {k}")[span(".key.own"), chart.show(chart.curve[k])],
        said is not None
        and chart is not None
        and name in named
        and span(class_=["k-says", {"agrees": named[name] == said.k}])[
            f"says {named[name]}" if named[name] else "no K"
        ],
    ]


def rival_key(name: str) -> Node:
    solid, dashed = _RIVALS[name]
    return span(".k-key.note")[span(".solid"), solid, span(".dashed"), dashed]


def verdict_card(state: ChoosingKState, has_text: bool) -> Node:
    said, moral = state.verdict, moral_of(state.setting)
    return said is not None and card(
        f"Verdict: {said.headline[0].lower()}{said.headline[1:]}",
        ul(".k-reasons")[[li[reason] for reason in said.reasons]],
        p(".k-moral")[story.truth(state, said), has_text and moral and f" {moral}"],
    )


def numbers_table(state: ChoosingKState) -> Node:
    found = state.sweep.value
    if found is None:
        return note("There are none yet.")
    charts = charts_of(found).values()
    return [
        table(
            "Every check at every K",
            ["K", *(chart.name for chart in charts)],
            ([k, *(chart.told(k) for chart in charts)] for k in found.ks.tolist()),
        ),
        found.gap is not None
        and state.verdict is not None
        and note(
            f"The gap compares with {found.gap.references} sets of noise. The textbook’s "
            f"one-standard-error rule would pick K = {found.gap.textbook_k}."
        ),
    ]
