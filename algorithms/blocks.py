"""Big arrays are worked through in blocks, which stay in the processor's cache."""

from collections.abc import Iterator

CELLS = 65_536


def blocks(count: int, cells_each: int, cells: int = CELLS) -> Iterator[slice]:
    """Slices that cover `count` things, each slice holding about `cells` numbers."""
    size = max(1, cells // max(1, cells_each))
    return (slice(first, min(first + size, count)) for first in range(0, count, size))
