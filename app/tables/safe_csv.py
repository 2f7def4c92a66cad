"""CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA_START = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A signed number, perhaps with marks, a currency or a unit; or a lone dash for "missing".
_SIGNED_NUMBER = re.compile(
    r"\s*[+-]\s?(?:[$€£¥₹]?\s?[.,]?\d[\d.,'’\s]*(?:[eE][+-]?\d+)?(?:[%$€£¥₹°]?[^\W\d_]{0,4}))?\s*"
)


def write_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """The rows as UTF-8, with the byte-order mark that Excel needs to recognise it."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(as_safe_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_safe_text(cell: object) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would take it for a formula."""
    text = "" if cell is None else str(cell)
    runs = _FORMULA_START.match(text) and not _SIGNED_NUMBER.fullmatch(text.strip())
    return f"'{text}" if runs else text
