"""CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Iterable

from centroid_lab.app.tables.numbers import take_apart

_FORMULA_START = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NO_FORMULA = re.compile(r"[+-]?(?:inf|infinity|[\d.]*)", re.IGNORECASE)  # a lone dash among them
_NEEDS_A_LOOK = re.compile(r"\0(?:[\s=@＝＋－＠]|[+-](?![\d.]*\0))")  # in a row joined by NULs


def write_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    """The rows as UTF-8, with the byte-order mark that Excel needs to recognise it."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_safe_row, rows))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_safe_text(cell: object) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would take it for a formula."""
    text = "" if cell is None else str(cell)
    if not _FORMULA_START.match(text) or _NO_FORMULA.fullmatch(text.strip()):
        return text
    return text if "=" not in text and take_apart(text) else f"'{text}"


def _safe_row(row: Iterable[object]) -> list[str]:
    cells = ["" if cell is None else str(cell) for cell in row]
    joined = "\0".join(["", *cells, ""])
    is_plain = joined.count("\0") == len(cells) + 1 and not _NEEDS_A_LOOK.search(joined)
    return cells if is_plain else list(map(as_safe_text, cells))
