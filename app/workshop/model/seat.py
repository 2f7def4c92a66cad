"""A learner's place in a room, which outlives any one visit."""

import unicodedata
from dataclasses import dataclass, field
from typing import Protocol

from centroid_lab.app.workshop.model.codes import new_key

MAX_NICKNAME = 24
MAX_MESSAGE = 280
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them


class Screen(Protocol):
    """An open page that shows a room."""

    @property
    def is_connected(self) -> bool: ...

    def refresh(self) -> None:
        """The room changed: draw it again soon."""


@dataclass(eq=False)
class Seat:
    number: int
    token: str = field(default_factory=new_key, repr=False)
    nickname: str = ""
    address: str = ""
    is_removed: bool = False
    exploring_since: int | None = None  # the room's cue when they took a copy of the lesson
    screens: set[Screen] = field(default_factory=set)

    @property
    def alias(self) -> str:
        return f"Learner {self.number}"

    @property
    def is_present(self) -> bool:
        return any(screen.is_connected for screen in self.screens)


def one_line(text: str, limit: int, what: str) -> str:
    """The text without control characters, which could reverse or break the lines around it."""
    if len(text) > limit:
        raise ValueError(f"A {what} can be at most {limit} characters.")
    spaced = " ".join(text.split())
    hidden = ("Cc", "Cf", "Cs")
    return "".join(
        each for each in spaced if unicodedata.category(each) not in hidden or each in _JOINERS
    ).strip()
