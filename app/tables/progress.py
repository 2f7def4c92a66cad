"""Reading that can be paused, and says how far it has come."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Read = TypeVar("Read")
# Yields the share that is done, or None if that is unknown, and returns what was read.
Progress: TypeAlias = Generator[float | None, None, Read]


def outcome(progress: Progress[Read]) -> Read:
    """Read to the end, with no pauses."""
    while True:
        try:
            next(progress)
        except StopIteration as end:
            read: Read = end.value
            return read


def scaled(progress: Progress[Read], low: float, high: float) -> Progress[Read]:
    """One stage of a longer reading, whose shares run from `low` to `high`."""
    while True:
        try:
            share = next(progress)
        except StopIteration as end:
            read: Read = end.value
            return read
        yield None if share is None else low + share * (high - low)
