"""What a learner can do, which never includes driving the room."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from centroid_lab.algorithms.step import Array
from centroid_lab.app.workshop.model.attempt import Attempt
from centroid_lab.app.workshop.model.frame import Frame
from centroid_lab.app.workshop.model.questions import Landing, Vote
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.seat import Seat
from centroid_lab.app.workshop.plot_copies import PlotFeed, stencil

if TYPE_CHECKING:
    from centroid_lab.app.workshop.page import WorkshopSite


class Learner:
    def __init__(self, site: "WorkshopSite", room: Room, seat: Seat) -> None:
        self.site, self.room, self.seat = site, room, seat
        self.feed = PlotFeed(site)
        self.attempt: Attempt | None = None
        self._exploring_since = seat.exploring_since  # the seat may have other pages, with no copy
        self._last_fields: Mapping[str, str] = {}
        seat.screens.add(site)
        room.refresh_presenter()

    @property
    def is_exploring(self) -> bool:
        """Whether the learner has a copy of their own, until the presenter next calls."""
        return self._exploring_since == self.room.cue

    @property
    def frame(self) -> Frame | None:
        is_following = self.room.activity == "follow" and not self.is_exploring
        return self.room.frame if is_following else None

    @property
    def fields(self) -> Mapping[str, str]:
        """The lesson state that gives the picture on screen, for when the room is gone."""
        if self.attempt:
            run = self.attempt.run
            self._last_fields = self.attempt.challenge.fields_at(self.attempt.start, run.wanted)
        elif self.room.activity == "predict" and self.room.question:
            self._last_fields = self.room.question.fields
        elif self.frame and self.frame.fields:
            self._last_fields = self.frame.fields
        return self._last_fields

    def catch_up(self) -> None:
        """Before each drawing: take up the room's round, and hand in a run that has ended."""
        round_ = self.room.round if self.room.activity == "turn" else None
        if self.attempt and self.attempt.round is not round_:
            self.attempt.run.stop()
            self.attempt = None
        if round_ and not self.attempt:
            self.attempt = Attempt(round_, self.seat, self.site.runner)
        if self.attempt and self.attempt.record():
            self.room.refresh_presenter()

    def send_plots(self) -> None:
        """After each drawing."""
        if self.site.rendering.has_stencil:
            self.feed.send(stencil().copy())
        else:
            self.feed.send(self.frame.plots if self.frame else None)

    def explore(self) -> None:
        self.site.open_copy(self.fields)
        self._exploring_since = self.seat.exploring_since = self.room.cue

    def follow(self) -> None:
        self._exploring_since = self.seat.exploring_since = None

    def guess(self, question: Landing, position: Array) -> None:
        question.answer(self.seat, position)
        self.room.refresh_presenter()

    def vote(self, question: Vote, k: int) -> None:
        question.answer(self.seat, k)
        self.room.refresh_presenter()

    def leave(self) -> None:
        if self.attempt:
            self.attempt.run.stop()
        if self.seat.is_removed and self.room.question:
            self.room.question.forget(self.seat)  # an answer may have been on its way
        self.feed.send(None)
        self.seat.screens.discard(self.site)
        self.room.refresh_presenter()
