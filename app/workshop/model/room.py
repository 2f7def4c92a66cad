"""One room: who is in it, what they are doing, and what they have done."""

from collections import deque
from collections.abc import Iterator
from typing import Literal

from centroid_lab.app.workshop.model.codes import is_key, new_key, new_ticket
from centroid_lab.app.workshop.model.frame import Frame
from centroid_lab.app.workshop.model.questions import Question
from centroid_lab.app.workshop.model.results import Row, rows_of, write_results
from centroid_lab.app.workshop.model.round import Result, Round
from centroid_lab.app.workshop.model.seat import MAX_MESSAGE, MAX_NICKNAME, Screen, Seat, one_line

Activity = Literal["follow", "turn", "predict"]
ACTIVITIES: dict[Activity, str] = {"follow": "Follow me", "turn": "Your turn", "predict": "Predict"}
MAX_SEATS = 200
MAX_ROWS = 20_000  # of finished tasks; the oldest give way


class Room:
    """Only a page that has shown the key is given the methods that drive the room."""

    def __init__(self, code: str, now: float, max_seats: int = MAX_SEATS) -> None:
        self.code, self.key = code, new_key()
        self.ticket = new_ticket()  # in the join link: it shows that the code was not a guess
        self.opened_at = self.attended_at = now
        self.max_seats = max_seats
        self.presenter: Screen | None = None
        self.activity: Activity = "follow"
        self.cue = 0  # counts the presenter's calls for attention
        self.frame: Frame | None = None  # None while there is nothing that learners may see
        self.round: Round | None = None
        self.question: Question | None = None
        self.replayed: Result | None = None
        self.message = ""
        self.hides_names = self.is_locked = False
        self.shown_files: set[int] = set()  # hashes of what the presenter agreed to show
        self.farewell = ""  # why the room closed
        self._seats: dict[str, Seat] = {}
        self._removed: deque[str] = deque(maxlen=10 * max_seats)
        self._admitted = self._tasks = 0
        self._open_tasks: dict[Round | Question, int] = {}
        self._rows: deque[Row] = deque(maxlen=MAX_ROWS)

    @property
    def seats(self) -> list[Seat]:
        return list(self._seats.values())

    @property
    def present(self) -> int:
        return sum(seat.is_present for seat in self._seats.values())

    def name_of(self, seat: Seat) -> str:
        """What the wall, and other learners, may call this learner."""
        return seat.alias if self.hides_names else seat.nickname or seat.alias

    def knows(self, token: str) -> bool:
        return token in self._seats or token in self._removed or is_key(token, self.ticket)

    def admit(self, tab_token: str = "", browser_token: str = "") -> Seat:
        """The seat that this tab had, or one that its browser left empty, or else a new one."""
        if tab_token in self._removed or browser_token in self._removed:
            raise ValueError("The presenter removed you from this room.")
        if tab_token in self._seats:
            return self._seats[tab_token]
        if browser_token in self._seats and not self._seats[browser_token].is_present:
            return self._seats[browser_token]
        if self.is_locked:
            raise ValueError("This room is locked. Ask the presenter to unlock it.")
        if len(self._seats) >= self.max_seats:
            self._free_a_seat()
        self._admitted += 1
        seat = Seat(self._admitted)
        self._seats[seat.token] = seat
        return seat

    def rename(self, seat: Seat, nickname: str) -> None:
        seat.nickname = one_line(nickname, MAX_NICKNAME, "nickname")
        self.refresh_presenter()

    def remove(self, seat: Seat) -> None:
        """The learner leaves, with all their results, and this browser cannot come back."""
        if self._seats.pop(seat.token, None):
            seat.is_removed = True
            self._removed.append(seat.token)
            for task in self._open_tasks:
                task.forget(seat)
            if self.replayed and self.replayed.seat is seat:
                self.replayed = None
            for screen in seat.screens:
                screen.refresh()
            self.refresh_learners()

    def say(self, message: str) -> None:
        self.message = one_line(message, MAX_MESSAGE, "message")
        self.refresh_learners()

    def hide_names(self, is_on: bool) -> None:
        self.hides_names = is_on
        self.refresh_learners()

    def show(self, frame: Frame | None) -> None:
        if frame != self.frame:
            self.frame = frame
            if self.activity == "follow":
                self.refresh_learners()

    def follow(self, replayed: Result | None = None) -> None:
        self._turn_to("follow")
        self.replayed = replayed

    def set_round(self, round_: Round) -> None:
        self._replace(self.round, round_)
        self.round = round_
        self._turn_to("turn")

    def ask(self, question: Question) -> None:
        self._replace(self.question, question)
        self.question = question
        self._turn_to("predict")

    def reveal(self) -> None:
        if self.question:
            self.question.is_revealed = True
            self.refresh_learners()

    def results(self) -> bytes:
        return write_results(self._all_rows())

    def close(self, farewell: str) -> None:
        self.farewell = farewell
        self.refresh_learners()
        self.refresh_presenter()

    def refresh_learners(self) -> None:
        for seat in self._seats.values():
            for screen in seat.screens:
                screen.refresh()

    def refresh_presenter(self) -> None:
        if self.presenter:
            self.presenter.refresh()

    def _turn_to(self, activity: Activity) -> None:
        self.activity, self.replayed = activity, None
        self.cue += 1
        self.refresh_learners()

    def _replace(self, old: Round | Question | None, new: Round | Question) -> None:
        if new is not old:
            if old:
                self._rows.extend(rows_of(old, self._open_tasks.pop(old)))
            self._tasks += 1
            self._open_tasks[new] = self._tasks

    def _all_rows(self) -> Iterator[Row]:
        yield from self._rows
        for task, number in self._open_tasks.items():
            yield from rows_of(task, number)

    def _free_a_seat(self) -> None:
        """Someone who has gone gives way, first those who left nothing on the board."""
        gone = [seat for seat in self._seats.values() if not seat.is_present]
        if not gone:
            raise ValueError(f"This room is full: it holds {self.max_seats} learners.")
        seat = min(gone, key=lambda each: bool(self.round and each in self.round.tries))
        del self._seats[seat.token]
        for task, number in self._open_tasks.items():
            self._rows.extend(row for row in rows_of(task, number) if row[0] is seat)
            task.forget(seat)
