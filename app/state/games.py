"""Predict and Hole in one: what each asks of the learner, and how it is scored."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.wording import amount, listing

TOLERANCE = 0.025  # of the plot's width


@dataclass(frozen=True)
class Guess:
    centroid: int
    position: Array
    answer: Step  # a guess is shown for as long as this is the current step


class Games:
    def __init__(self, state: PlaygroundState) -> None:
        self.state = state
        self._guess: Guess | None = None

    def choose(self, game: str) -> None:
        state = self.state
        state.game = game
        if game == "hole":
            state.clear_centroids()
        elif game == "predict":
            self.next_question()

    @property
    def tolerance(self) -> float:
        return TOLERANCE * self.state.drawing.width

    @property
    def asked(self) -> int | None:
        """The centroid to predict: the one that is about to move farthest, if any is."""
        state = self.state
        if state.game != "predict" or state.run.upcoming is None or self.guess:
            return None
        moves = self._moves(state.run.cursor, state.run.cursor + 1)
        return int(moves.argmax()) if moves.max() > 0 else None

    @property
    def guess(self) -> Guess | None:
        is_current = self._guess and self._guess.answer is self.state.run.step
        return self._guess if is_current and self.state.game == "predict" else None

    def predict(self, position: Array) -> None:
        run = self.state.run
        if self.asked is not None and run.upcoming:
            self._guess = Guess(self.asked, position, run.upcoming)
            run.forward()

    def next_question(self) -> None:
        """Go on to the next move that can be predicted, from a fresh start if need be."""
        state, run = self.state, self.state.run
        self._guess = None
        if self.asked is None and run.can_step:
            run.forward()
        if self.asked is None and not run.seeking:
            state.place_by_rule("random", state.current_k if run.k > 1 else state.k)
            run.forward()

    @property
    def is_checked(self) -> bool:
        return self.state.game == "hole" and (self.state.run.cursor > 1 or self.state.run.converged)

    def check(self) -> None:
        self.state.run.go_to(2)

    @property
    def misses(self) -> list[int]:
        """The centroids that the first update took out of their rings."""
        return [int(index) for index in np.flatnonzero(self._moves(0, 2) > self.tolerance)]

    def narrate(self) -> str:
        """What the game has to say just now, or nothing."""
        center = center_noun(self.state.method)
        if self.asked is not None:
            return f"Predict: click where {center} {self.asked + 1} will land."
        if self.guess:
            return self._score(self.guess, center)
        if self.state.game != "hole" or self.state.run.cursor > 2:
            return ""
        if self.is_checked:
            return self._verdict(center)
        next_move = "Add more, or press Check." if self.state.run.k else "Click to place them."
        return f"Hole in one: place {center}s that an update leaves inside their rings. {next_move}"

    def _score(self, guess: Guess, center: str) -> str:
        cursor = self.state.run.cursor
        miss = float(np.hypot(*(self.state.positions[guess.centroid] - guess.position)))
        moved = float(self._moves(cursor - 1, cursor)[guess.centroid])
        verdict = "Spot on! " if miss <= self.tolerance else ""
        return (
            f"{verdict}{center.capitalize()} {guess.centroid + 1} moved {amount(moved, 2)} units, "
            f"and landed {amount(miss, 2)} from your guess."
        )

    def _verdict(self, center: str) -> str:
        if self.state.run.empty:
            return f"Not quite: a {center} with no points never moves, but it is no cluster."
        if not self.misses:
            return f"Hole in one! Every {center} stayed inside its ring."
        numbers = listing([index + 1 for index in self.misses])
        who = f"{center} {numbers} left its ring"
        if len(self.misses) > 1:
            who = f"{center}s {numbers} left their rings"
        return f"Not quite: {who}. Drag to try again."

    def _moves(self, before: int, after: int) -> Array:
        moves: Array = np.hypot(
            *(self.state.positions_at(after) - self.state.positions_at(before)).T
        )
        return moves
