"""Small pieces of the sentences that tell a user what was done to their table."""

import re
from collections.abc import Sequence

ROWS_NAMED = 12  # in a sentence
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def shorten(text: str, length: int = 40) -> str:
    """Users' text on one short line, with nothing in it that a terminal would act on."""
    text = _CONTROL.sub(" ", text[: length + 1].replace("\t", "⇥"))
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"


def join(items: Sequence[str], limit: int = 8) -> str:
    """ "a, b and c", or "a, b and 5 more" past the limit."""
    if len(items) > limit:
        items = [*items[: limit - 1], f"{len(items) - limit + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rows_named(numbers: Sequence[int]) -> str:
    """ "row 4", or "rows 4 and 272"."""
    return f"row{'s' * (len(numbers) > 1)} {join([str(number) for number in numbers], ROWS_NAMED)}"


def number(value: float, unit: str = "") -> str:
    """About three significant figures, with no exponent at everyday sizes."""
    size = abs(value)
    text = f"{size:,.0f}" if 100 <= size < 1e15 else f"{size:.3g}"
    if unit:
        text = unit + text if unit in "$€£¥₹" else text + " " * (unit not in "%°") + unit
    return "−" * bool(value < 0) + text
