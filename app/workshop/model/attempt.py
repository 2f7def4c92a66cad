"""One learner's go at a round: place K centroids, then step. The run is the server's own."""

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state import placement
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.state.placement import NO_CENTROIDS
from centroid_lab.app.state.run import Run
from centroid_lab.app.workshop.model.round import Round
from centroid_lab.app.workshop.model.seat import Seat


class Attempt:
    def __init__(self, round_: Round, seat: Seat, runner: Runner) -> None:
        self.round, self.seat, self.challenge = round_, seat, round_.challenge
        self.run = Run(runner, "attempt")
        self._recorded: object = None
        self._begin(*round_.drafts.get(seat, (NO_CENTROIDS, 0)))

    @property
    def missing(self) -> int:
        return self.round.k - len(self.start)

    def add(self, position: Array) -> None:
        if not self.missing:
            center = center_noun(self.challenge.task.method)
            advice = "Press Try again to start afresh" if self.run.cursor else "Drag one, or Step"
            raise ValueError(f"All {self.round.k} {center}s are placed. {advice}.")
        self._begin(np.vstack([self.start, self._on_plot(position)]))

    def move(self, index: int, position: Array) -> None:
        if 0 <= index < len(self.start):
            moved = self.start.copy()
            moved[index] = self._on_plot(position)
            self._begin(moved)

    def remove(self, index: int) -> None:
        if 0 <= index < len(self.start):
            self._begin(np.delete(self.start, index, axis=0))

    def clear(self) -> None:
        self._begin(NO_CENTROIDS)

    def record(self) -> bool:
        """Keep the learner's place in the round. True if that put a new result on the board."""
        run = self.run
        place = self.start.tobytes(), run.wanted, run.converged
        if place == self._recorded:  # or a page left behind by a reload would undo the new one's
            return False
        self._recorded = place
        self.round.drafts[self.seat] = self.start, run.wanted
        if run.step is None or not run.converged:
            return False
        return self.round.hand_in(self.seat, self.start, run.step, run.cursor)

    def _on_plot(self, position: Array) -> Array:
        box = self.challenge.box
        return placement.rounded(position.clip(box[:2], box[2:]), box)

    def _begin(self, positions: Array, step: int = 0) -> None:
        points, task = self.challenge.points, self.challenge.task
        start = placement.start_at(positions, points, task.method)
        self.start: Array = placement.positions_of(start, points)
        self.run.begin(task, start[:0] if self.missing else start, step)
