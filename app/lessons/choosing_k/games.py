"""The quiz, and the slide from one cluster to one for every point."""

from functools import partial

from htpy import Node, div, p, span

from centroid_lab.algorithms import METHODS
from centroid_lab.app.lessons.choosing_k.checks import rival_key
from centroid_lab.app.lessons.choosing_k.pieces import Refocusing, changer
from centroid_lab.app.plots.check_charts import charts_of, elbow_chart
from centroid_lab.app.state.choosing_k import quiz, story
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.ui.controls import button, slider
from centroid_lab.app.ui.layout import card, note, progress
from centroid_lab.app.wording import percent


def quiz_buttons(state: ChoosingKState, refocusing: Refocusing) -> Node:
    ready = state.question is not None
    if state.answer:
        label = "Next question" if state.asked < quiz.ROUNDS else "Play again"
        return button(label, refocusing(state.next_question), kind="primary")
    choose = refocusing(state.answer_with)
    answer = partial(button, kind="primary", enabled=ready)
    return [
        answer("Real clusters", partial(choose, quiz.REAL)),
        answer("Just noise", partial(choose, quiz.NOISE)),
    ]


def quiz_card(state: ChoosingKState) -> Node:
    asked = state.question
    judged = list(zip(state.answers, state.questions.value or (), strict=False))
    yours = sum(answer == each.truth for answer, each in judged)
    tests = sum(each.test_says == each.truth for _, each in judged)
    score = f"You: {yours} of {len(judged)} right. The noise test: {tests}."
    return card(
        f"Question {state.asked} of {quiz.ROUNDS}",
        _evidence(asked, bool(state.answer)) if asked else progress("Working", None),
        aside=bool(judged) and span(".verdict")[score],
    )


def _evidence(asked: quiz.Question, is_answered: bool) -> Node:
    charts, k, top_k = charts_of(asked.findings), asked.k, asked.findings.last_k
    stable = percent(charts["stability"].curve[k])
    report = (
        f"A typical report: “The best K is {k}, with a mean silhouette of "
        f"{charts['silhouette'].told(k)} and {stable} stability.”"
    )
    if not is_answered:
        return [p[report], note("Colours and borders make any points look grouped. Look for gaps.")]
    return [
        p[report],
        p(".k-moral")[story.noise_test(asked)],
        div(".k-stack")[
            div(".k-heading")["Error", rival_key("elbow")],
            charts["elbow"].view(top_k, 0, None, 100, has_ks=False),
            div(".k-heading")["Gap"],
            charts["gap"].view(top_k, 0, None, 100, has_ks=True),
        ],
    ]


def descent_slider(state: ChoosingKState) -> Node:
    curve = state.descent.final
    last = len(curve.ks) if curve else state.few_k
    return slider("K", min(state.few_k, last), changer(state, "few_k"), 1, last)


def descent_card(state: ChoosingKState) -> Node:
    curve = state.descent.final
    if curve is None:
        return progress("Working", None)
    last, cost = len(curve.ks), METHODS[state.method].cost_name
    chart = elbow_chart(curve.costs).view(last, min(state.few_k, last), None, 230, has_ks=True)
    return card(
        "The error at every K",
        div(".k-stack")[chart],
        note(f"For {len(state.few.whole.points)} of the points. The error is the {cost}."),
    )
