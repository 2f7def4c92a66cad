"""The sentence above the plot, for each tab."""

import numpy as np

from centroid_lab.algorithms import Verdict
from centroid_lab.algorithms.choosing_k.gap import EVIDENCE
from centroid_lab.app.state.choosing_k import quiz
from centroid_lab.app.state.choosing_k.state import ChoosingKState
from centroid_lab.app.wording import amount, count, hundredths, percent

ASK = "How many clusters do you see? Pick your guess below."
JUDGE = "Which K do the checks support? Pick any K to see its clusters."


def checks(state: ChoosingKState) -> str:
    said = state.sweep.verdict
    guess = f"You guessed {state.guess if state.guess > 1 else 'no clusters'}. " * bool(state.guess)
    if said is None:
        return guess + (waiting(state) or "The checks are coming in, K by K.")
    if guess_is_supported(state):
        return f"{guess}The verdict agrees. Pick another K to compare."
    shown = "its clusters" if said.k else "the points cut up anyway"
    return f"{guess}{said.headline} Pick any K to see {shown}."


def guess_is_supported(state: ChoosingKState) -> bool:
    said = state.verdict
    return said is not None and state.guess == (said.k or 1)


def waiting(state: ChoosingKState) -> str:
    if state.sweep.running or state.sweep.complete:
        return "" if state.fit else f"Working towards K = {state.shown_k}."
    return "Stopped, so there is no verdict yet. Press Resume to go on."


def truth(state: ChoosingKState, said: Verdict) -> str:
    """How the verdict compares with what made the data."""
    true_k = state.subject.whole.true_k or 1
    if state.data in ("penguins", "iris"):
        return f"There are {true_k} species."
    if true_k == 1:
        made = "This data was made with no clusters"
        tested = state.data in ("uniform", "blobs", "stretched")  # the kinds that it is known for
        return (
            f"{made}." if said.k is None else f"{made}: a false alarm{', which is rare' * tested}."
        )
    made = f"This data was made from {true_k} groups"
    if true_k > state.top_k:
        return f"{made}, which is more than the largest K tried."
    return f"{made}." if said.k == true_k else f"{made}, so the verdict misses."


def inside(state: ChoosingKState) -> str:
    found, fit, k = state.sweep.value, state.fit, state.shown_k
    if found is None or fit is None:
        return waiting(state)
    widths, lit, matrix = found.widths[k - 1], state.lit, state.consensus.final
    if len(lit) == 2 and matrix:
        return (
            f"Points {lit[0] + 1} and {lit[1] + 1} were together in "
            f"{percent(float(matrix.matrix[lit]))} of the runs that held both."
        )
    if widths is None:
        why = "there is no other cluster to compare with" if k == 1 else "every point is alone"
        return f"At K = {k} the silhouette is undefined: {why}."
    if len(lit) == 1:
        width, label = widths[lit[0]], fit.labels[found.rows[lit[0]]]
        point = f"Point {lit[0] + 1}, in cluster {label + 1},"
        return f"{point} has width {hundredths(width)}: {_fit(width)}."
    return (
        f"At K = {k} the mean silhouette is {hundredths(widths.mean())}. "
        "Point at a bar or cell to light up its points."
    )


def _fit(width: float) -> str:
    if width < 0:
        return "on average it is nearer to another cluster than to its own"
    if width < 0.1:
        return "it is about as near to the next cluster as to its own, or else alone"
    if width > 0.99:
        return "it lies right on top of its cluster"
    return f"the next cluster is {1 / (1 - width):.1f} times as far from it as its own"


def stability(state: ChoosingKState) -> str:
    found, k = state.sweep.value, state.shown_k
    if not (found and found.starts and found.subsamples and state.stability):
        return waiting(state)
    if k == 1:
        return "At K = 1 the runs cannot help agreeing, so it is never chosen for being stable."
    by_start, by_part = (percent(each.scores[k - 1]) for each in (found.starts, found.subsamples))
    told = f"At K = {k}, runs agree {by_start} over starts and {by_part} over subsamples."
    if (state.subject.whole.true_k or 1) == 1 and found.subsamples.scores[k - 1] > 0.8:
        return f"{told} Yet this data has no clusters at all!"
    seen = "saw every point" if state.vary == "starts" else "left out the grey points"
    return f"{told} Run {state.run} {seen}. Slide through the others."


def question(state: ChoosingKState) -> str:
    asked = state.question
    if asked is None:
        return "Making a question."
    if not state.answer:
        return f"K-means found these {asked.k} clusters. Are they real, or is this noise?"
    true_k = asked.subject.whole.true_k
    made = {None: "spread evenly", 1: "drawn from one cloud"}.get(
        true_k, f"drawn from {true_k} groups"
    )
    opening = "Right" if state.answer == asked.truth else "No"
    kind = "real" if asked.truth == quiz.REAL else "noise"
    return f"{opening}, it is {kind}: these points were {made}."


def noise_test(asked: quiz.Question) -> str:
    assert asked.findings.gap
    lead = np.floor(asked.findings.gap.lead * 10) / 10
    says = "real" if asked.test_says == quiz.REAL else "no evidence of clusters"
    rise = f"rises {lead:.1f} standard errors" if lead else "does not rise"
    return (
        f"The noise test says: {says}. The gap {rise} above its value at K = 1. "
        f"Evidence takes a rise of more than {EVIDENCE:g}{' standard errors' * (not lead)}."
    )


def descent(state: ChoosingKState) -> str:
    curve = state.descent.final
    if curve is None:
        return "Fitting every K."
    k, n = min(state.few_k, len(curve.ks)), len(state.few.whole.points)
    if curve.costs[k - 1] == 0:
        each = "point" if k == n else "distinct point"
        return f"K = {k}: every {each} is a cluster. The error is 0, and we have learned nothing."
    told = f"With {count(k, 'cluster')} for {n} points the error is {amount(curve.costs[k - 1])}."
    return f"{told} Slide K to the end: can the lowest error choose K?"
