"""The rooms of one process. They live in its memory and nowhere else."""

import time
from collections.abc import Callable, Iterable

from centroid_lab.app.wording import count
from centroid_lab.app.workshop.model import codes
from centroid_lab.app.workshop.model.room import MAX_SEATS, Room

MAX_ROOMS = 20
UNATTENDED_HOURS = 2
LONGEST_HOURS = 12


class Rooms:
    def __init__(
        self,
        max_rooms: int = MAX_ROOMS,
        max_seats: int = MAX_SEATS,
        process: int | None = None,
        clock: Callable[[], float] = time.time,  # unlike `monotonic`, it runs while a laptop sleeps
    ) -> None:
        self.max_rooms, self.max_seats = max_rooms, max_seats
        self._process, self._clock = process, clock
        self._rooms: dict[str, Room] = {}
        self._wrong = codes.WrongCodes()

    def __len__(self) -> int:
        return len(self._rooms)

    def open(self) -> Room:
        self.expire()
        if len(self._rooms) >= self.max_rooms:
            limit = count(self.max_rooms, "open room")
            raise ValueError(f"This server is at its limit of {limit}. End one first.")
        while (code := codes.new_code(self._process)) in self._rooms:
            pass
        self._rooms[code] = Room(code, self._clock(), self.max_seats)
        return self._rooms[code]

    def driven_by(self, code: str, key: object) -> Room | None:
        """The room, if this is its presenter's key."""
        self.expire()
        room = self._rooms.get(code)
        return room if room and codes.is_key(key, room.key) else None

    def find(self, code: str, address: str, tokens: Iterable[str] = ()) -> Room:
        """The room with this code. Someone with a seat in it, or its join link, never waits."""
        self.expire()
        room, now = self._rooms.get(code), self._clock()
        if room and any(map(room.knows, tokens)):
            return room
        if self._is_barred(address, now):  # right codes too, or guessing would still work
            raise ValueError(
                "Too many wrong codes came from your network. "
                "Use the QR code or the join link, or try again in a minute."
            )
        if room is None:
            self._wrong.add(address, code, now)
            raise LookupError(code)
        return room

    def close(self, room: Room, farewell: str) -> None:
        if self._rooms.pop(room.code, None):
            room.close(farewell)

    def expire(self) -> None:
        now = self._clock()
        for room in list(self._rooms.values()):
            if room.presenter and room.presenter.is_connected:
                room.attended_at = now
            if now - room.opened_at > LONGEST_HOURS * 3600:
                self.close(room, f"This room has closed: rooms last {LONGEST_HOURS} hours.")
            elif now - room.attended_at > UNATTENDED_HOURS * 3600:
                self.close(room, "This room has closed, as its presenter did not come back.")

    def _is_barred(self, address: str, now: float) -> bool:
        """A class may share one address, so each learner seated from it earns it one more slip."""
        seated = sum(
            seat.address == address for room in self._rooms.values() for seat in room.seats
        )
        return self._wrong.count(address, now) >= codes.MAX_WRONG_CODES + seated
