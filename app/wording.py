"""Numbers, counts, lists and users' own text, as a sentence needs them."""

import math
import re
from collections.abc import Sequence

ROWS_NAMED = 12  # in a sentence
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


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


def subtraction(larger: float, smaller: float) -> tuple[str, str, str]:
    """Two amounts and their difference, rounded alike so that they add up as written."""
    needed = (larger, 2), (smaller, 2), (larger - smaller, 1)
    places = [figures - math.floor(math.log10(value)) for value, figures in needed if value > 0]
    decimals = max([0, *places])
    old, new = round(larger, decimals), round(smaller, decimals)
    return amount(old, 12), amount(new, 12), amount(round(old - new, decimals), 12)


def hundredths(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")


def percent(share: float) -> str:
    """Only the whole reads as 100%."""
    return f"{min(round(100 * share), 100 if math.isclose(share, 1) else 99)}%"


def portion(share: float) -> str:
    """A percentage that does not round a sliver away."""
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def quantity(value: float, unit: str = "", spread: float = 0) -> str:
    """An amount in its unit, with enough figures for values that lie `spread` apart."""
    finer = math.log10(abs(value) / spread) if 0 < spread < abs(value) else 0
    text = amount(abs(value), min(15, max(3, math.ceil(finer) + 1)))
    if unit:
        text = unit + text if unit in "$€£¥₹" else text + " " * (unit not in "%°") + unit
    return "−" * bool(value < 0) + text


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Sequence[object], limit: int = 8) -> str:
    """ "a", "a, b and c", or past the limit "a, b and 5 more"."""
    if len(words) > limit:
        words = [*words[: limit - 1], f"{len(words) - limit + 1:,} more"]
    texts = list(map(str, words))
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def rows_named(numbers: Sequence[int]) -> str:
    """ "row 4", or "rows 4 and 272"."""
    return f"row{'s' * (len(numbers) > 1)} {listing(numbers, ROWS_NAMED)}"


def shorten(text: str, length: int = 40) -> str:
    """Users' text on one short line, with nothing in it that a terminal would act on."""
    text = _CONTROL.sub(" ", text[: length + 1].replace("\t", "⇥"))
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"
