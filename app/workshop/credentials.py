"""The secrets that a browser keeps for rooms. They arrive in its greeting, never in an address."""

from typing import Any

from centroid_lab.app.ui.page import Page
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.seat import Seat

_MOST = 10  # as in workshop.js


class Credentials:
    def __init__(self, page: Page, greeting: dict[str, Any]) -> None:
        self._page = page
        self._tab, self._browser = _texts(greeting.get("tab")), _texts(greeting.get("browser"))

    @property
    def host_key(self) -> str:
        return self._tab.get("host") or self._browser.get("host", "")

    @property
    def room_keys(self) -> dict[str, str]:
        """By room code, oldest first."""
        kept = self._browser | self._tab
        return {name[4:]: key for name, key in kept.items() if name.startswith("key ")}

    def seat_tokens(self, code: str) -> tuple[str, str]:
        """This tab's, and the latest of any tab."""
        return self._tab.get(f"seat {code}", ""), self._browser.get(f"seat {code}", "")

    def keep_key(self, room: Room) -> None:
        self._keep(f"key {room.code}", room.key)

    def keep_seat(self, room: Room, seat: Seat) -> None:
        self._keep(f"seat {room.code}", seat.token)

    def _keep(self, name: str, secret: str) -> None:
        self._tab[name] = secret
        self._page.tell("remember", name=name, secret=secret)


def _texts(sent: object) -> dict[str, str]:
    pairs = list(sent.items())[-_MOST:] if isinstance(sent, dict) else []
    return {str(name): text for name, text in pairs if isinstance(text, str)}
