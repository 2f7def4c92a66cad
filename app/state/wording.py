"""Numbers and counts as a sentence needs them."""

import math
from collections.abc import Sequence


def amount(value: float, digits: int = 3) -> str:
    """At least `digits` significant figures, and every digit before the point: 12,345 or 0.123."""
    if value == 0:
        return "0"
    magnitude = math.floor(math.log10(abs(value)))
    if not -5 < magnitude < 12:
        return f"{value:.{digits}g}"
    text = f"{value:,.{max(0, digits - 1 - magnitude)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def amounts_apart(before: float, after: float) -> tuple[str, str]:
    """Two amounts with enough figures to tell them apart, if ten will do."""
    digits = next((d for d in range(3, 10) if amount(before, d) != amount(after, d)), 3)
    return amount(before, digits), amount(after, digits)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Sequence[object]) -> str:
    """ "a", "a and b", "a, b and c"."""
    *most, last = map(str, words)
    return f"{', '.join(most)} and {last}" if most else last
