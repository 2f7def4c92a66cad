"""A question, as the wall and as each learner sees it. No answer is sent before the reveal."""

import statistics
from collections.abc import Callable
from functools import partial

import htpy as h
import numpy as np
from htpy import Node
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.lessons.kmeans.overlays import scale_bar
from centroid_lab.app.plots.axes import at
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.ui.controls import choice
from centroid_lab.app.ui.layout import card, note
from centroid_lab.app.wording import amount, count, listing
from centroid_lab.app.workshop.model.questions import Landing, Question, Vote
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.seat import Seat

_PODIUM = 5


def wording(question: Question) -> str:
    if isinstance(question, Vote):
        return "How many clusters do you see?"
    return f"Where will {_asked(question)} land?"


def outcome(question: Question) -> str:
    """The sentence for the wall, after the reveal."""
    if isinstance(question, Vote):
        return _vote_outcome(question)
    moved = amount(question.miss(question.before[question.asked]), 2)
    told = f"{_asked(question).capitalize()} moved {moved}."
    if not question.misses:
        return f"{told} Nobody guessed."
    middle = amount(statistics.median(question.misses.values()), 2)
    return f"{told} The median guess landed {middle} away."


def own_outcome(question: Question, seat: Seat) -> str:
    if seat not in question.answers:
        return outcome(question)
    if isinstance(question, Vote):
        return f"You voted for K = {question.answers[seat]}. {outcome(question)}"
    miss = question.misses[seat]
    closer = sum(other < miss for other in question.misses.values())
    place = (
        f"{count(closer, 'guess was', 'guesses were')} closer" if closer else "Nobody was closer"
    )
    return f"{_asked(question).capitalize()} landed {amount(miss, 2)} from your guess. {place}."


def question_plot(
    plot: ClusterPlot,
    question: Question,
    own: Array | None = None,
    guess: Callable[[Array], object] | None = None,
) -> Node:
    challenge = question.challenge
    points, box = challenge.points, challenge.box
    if isinstance(question, Vote):
        return plot.view(Scene(points, box))
    centers = question.after if question.is_revealed else question.before
    scene = Scene(
        points,
        box,
        question.labels,
        centers,
        challenge.task.method,
        ("colours", "centroids", "trails"),
        trails=np.stack([question.before, centers]),
    )
    others = question.answers.values() if question.is_revealed else ()
    is_open = guess is not None and not question.is_revealed
    return plot.view(
        scene,
        scale_bar(scene),
        h.div(".mark.ring.asked", style=at(box, *centers[question.asked])),
        Markup("".join(f'<i class="mark guess" style="{at(box, *each)}"></i>' for each in others)),
        own is not None and h.div(".mark.dot.own", style=at(box, *own))[h.span["your guess"]],
        on_pointer=(lambda pointer: pointer.kind == "click" and guess(pointer.position))
        if guess and is_open
        else None,
        crosshair="guesses" * is_open,
    )


def ballot(vote: Vote, seat: Seat, on_vote: Callable[[int], object]) -> Node:
    options = {k: str(k) for k in vote.options}
    return choice("Your vote for K", options, vote.answers.get(seat), on_vote, kind="chips ballot")


def revealed(room: Room, question: Question) -> Node:
    """The votes as bars, or the closest guesses by name."""
    if isinstance(question, Vote):
        bars = map(
            partial(_bar, question, max(question.tally.values(), default=1)), question.options
        )
        return card("Votes for each K", h.div(".votes")[list(bars)])
    closest = list(question.misses.items())[:_PODIUM]
    return bool(closest) and card(
        "Closest guesses",
        h.ol(".podium")[
            [h.li[h.bdi[room.name_of(seat)], h.b[amount(miss, 2)]] for seat, miss in closest]
        ],
        note("Each grey diamond on the plot is a guess."),
        aside=h.span(".note")["distance"],
    )


def _asked(question: Landing) -> str:
    return f"{center_noun(question.challenge.task.method)} {question.asked + 1}"


def _bar(vote: Vote, most: int, k: int) -> Node:
    votes = vote.tally[k]
    return h.div(
        class_={"true": k == vote.challenge.true_k},
        role="img",
        aria_label=f"K = {k}: {count(votes, 'vote')}",
    )[h.span[votes or ""], h.i(style=f"--share:{votes / most:.3f}"), h.b[k]]


def _vote_outcome(vote: Vote) -> str:
    tally, true_k = vote.tally, vote.challenge.true_k
    favourites = sorted(k for k, votes in tally.items() if votes == max(tally.values()))
    told = [f"The room’s favourite is K = {listing(favourites)}." if tally else "Nobody voted."]
    if len(favourites) > 1:
        told = [f"The room is split between K = {listing(favourites)}."]
    if vote.has_elbow:
        told.append(f"The elbow is at {vote.elbow_k}." if vote.elbow_k else "No elbow is clear.")
    if true_k:
        told.append(f"The points came from {count(true_k, 'group')}.")
    return " ".join(told)
