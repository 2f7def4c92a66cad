"""Long computations, cut into short slices so that a page can stay responsive."""

from collections.abc import Generator, Iterator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")

# Yields ever more complete results. None means "nothing new yet, but you may pause me here".
Work: TypeAlias = Iterator[Result | None]


def finish(work: Work[Result]) -> Result:
    """Run the work to its end and return its last result."""
    last = None
    for result in work:
        if result is not None:
            last = result
    assert last is not None, "work must yield a result"
    return last


def pausing(work: Work[Result]) -> Generator[None, None, Result]:
    """`result = yield from pausing(work)` runs one piece of work as a part of another."""
    last = None
    for result in work:
        if result is not None:
            last = result
        yield None
    assert last is not None, "work must yield a result"
    return last
