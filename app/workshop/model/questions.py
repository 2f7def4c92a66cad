"""Predict: a question that everyone answers in secret, until the presenter reveals it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.workshop.model.challenge import Challenge
from centroid_lab.app.workshop.model.seat import Seat

MAX_VOTE = 10
_CLOSED = "The answers are revealed, so this question is closed."


@dataclass(eq=False)
class Landing:
    """Where will this centroid land?"""

    challenge: Challenge
    start: Array
    step: int
    labels: Array
    before: Array  # every centroid, now and after the next step
    after: Array
    asked: int
    is_revealed: bool = False
    answers: dict[Seat, Array] = field(default_factory=dict)

    @classmethod
    def next_in(cls, state: PlaygroundState) -> "Landing":
        """About the next move of the presenter's run, or of a new run if it has none left."""
        challenge, game = Challenge.of(state), state.game
        games = Games(state)
        for _ in range(5):  # a random start can already be an ending
            games.choose("predict")
            if games.asked is not None or state.run.seeking:
                break
        asked, run, state.game = games.asked, state.run, game
        if asked is None or run.step is None:
            raise ValueError("Nothing is about to move. In Follow me, step a run, then ask again.")
        start, before, after = map(state.positions_at, (0, run.cursor, run.cursor + 1))
        return cls(challenge, start, run.cursor, run.step.labels, before, after, asked)

    @property
    def fields(self) -> dict[str, str]:
        return self.challenge.fields_at(self.start, self.step + self.is_revealed)

    def answer(self, seat: Seat, position: Array) -> None:
        if self.is_revealed:
            raise ValueError(_CLOSED)
        self.answers[seat] = position.clip(self.challenge.box[:2], self.challenge.box[2:])

    def miss(self, position: Array) -> float:
        return float(np.hypot(*(position - self.after[self.asked])))

    @cached_property
    def misses(self) -> dict[Seat, float]:
        """Closest first. For after the reveal, when the answers are final."""
        misses = {seat: self.miss(position) for seat, position in self.answers.items()}
        return dict(sorted(misses.items(), key=lambda pair: pair[1]))

    def forget(self, seat: Seat) -> None:
        self.answers.pop(seat, None)
        vars(self).pop("misses", None)


@dataclass(eq=False)
class Vote:
    """How many clusters are there?"""

    challenge: Challenge
    is_revealed: bool = False
    answers: dict[Seat, int] = field(default_factory=dict)
    elbow_k: int | None = None
    has_elbow: bool = False  # whether the curve has been computed, with or without a bend

    @property
    def fields(self) -> dict[str, str]:
        return dict(self.challenge.fields)

    @property
    def options(self) -> range:
        return range(1, min(max(MAX_VOTE, self.challenge.true_k or 0), self.challenge.distinct) + 1)

    @property
    def tally(self) -> Counter[int]:
        return Counter(self.answers.values())

    def answer(self, seat: Seat, k: int) -> None:
        if self.is_revealed:
            raise ValueError(_CLOSED)
        if k not in self.options:
            raise ValueError(f"Vote for a K from 1 to {self.options[-1]}.")
        self.answers[seat] = k

    def forget(self, seat: Seat) -> None:
        self.answers.pop(seat, None)


Question = Landing | Vote
