"""A file's bytes, or pasted text, as rows of text cells. Nothing is interpreted yet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from centroid_lab.algorithms.work import pausing
from centroid_lab.app.tables.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    check_size,
    too_many_columns,
    too_many_rows,
)
from centroid_lab.app.tables.progress import Progress, outcome

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}

_SPARE_ROWS = 200  # for titles, the header and totals
_MAX_LINES = 1_048_576  # blank ones included: a spreadsheet's full height
_CELLS_A_SLICE = 20_000
_LONG_LINE = 500_000
_SHARED_CELLS = 30_000


@dataclass(frozen=True)
class Grid:
    """Cells exactly as saved. `rows[i]` is a spreadsheet's row i + 1; rows may differ in length."""

    rows: list[list[str]]
    separator: str | None = None  # None for a workbook
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def read_grid(
    content: bytes | str,
    name: str = "",
    *,
    sheet: str | None = None,
    separator: str | None = None,
    max_columns: int = MAX_COLUMNS,
) -> Grid:
    """Read CSV, TSV, a workbook (known by its `name`) or pasted text, within the limits."""
    return outcome(grid_reading(content, name, sheet, separator, max_columns))


def grid_reading(
    content: bytes | str,
    name: str,
    sheet: str | None,
    separator: str | None,
    max_columns: int = MAX_COLUMNS,
) -> Progress[Grid]:
    """`read_grid`, in slices."""
    check_size(len(content))
    if not content:
        raise ValueError("There is nothing to read: the file is empty.")
    if isinstance(content, bytes) and PurePath(name).suffix.lower() in WORKBOOK_SUFFIXES:
        return (yield from _read_workbook(content, sheet, max_columns))
    text, notes = (content, ()) if isinstance(content, str) else _decode(content)
    return (yield from _read_text(text, separator, max_columns, notes))


def is_blank(row: list[str]) -> bool:
    return not (row and (row[0].strip() or any(map(str.strip, row))))


def _decode(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text of a file saved as Unicode or by Western Windows, and a note of the latter."""
    from charset_normalizer import from_bytes

    # A table holds too few words to judge by: shown any, the library can garble € in UTF-8.
    # With an empty sample, it takes the first of these that fits every byte.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    try:
        (match,) = from_bytes(
            content, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
        )
        text = str(match)
    except ValueError:
        raise _not_text() from None
    note = "Read the text as Windows-1252. If names look garbled, save the file as “CSV UTF-8”."
    return text, (note,) * (match.encoding == "cp1252")


def _not_text() -> ValueError:
    return ValueError(
        "This is not text in an encoding that can be read. Save it as “CSV UTF-8”, or as an "
        "Excel workbook with a name that ends in .xlsx."
    )


def _read_text(
    text: str, separator: str | None, max_columns: int, notes: tuple[str, ...]
) -> Progress[Grid]:
    if text.count("\0") > len(text) / 10:
        raise _not_text()
    separator = separator or _sniff_separator(text)
    start, mark = text[:10_000], re.escape(separator)
    if separator != " " and re.search(rf'" +(?:{mark}|\r|\n)', start):  # `csv` refuses "a" ,b
        field = rf'(?<![^{mark}\r\n])( *+"(?:[^"]++|"")*+") ++(?![^{mark}\r\n])'
        text = re.sub(field, r"\1", text)
    spaced = separator == " " or f'{separator} "' in start
    raw = text.encode(errors="replace")  # a StringIO would take four bytes a character
    buffer = io.BytesIO(raw)
    wrapper = io.TextIOWrapper(buffer, "utf-8", newline="")
    lines = _bounded(wrapper, separator, max_columns)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    rows: list[list[str]] = []
    try:
        yield from _collect(reader, rows, max_columns, lambda: buffer.tell() / len(raw))
    except csv.Error as error:
        cause = "text follows a closing quotation mark. Mend that, or choose another separator"
        if "end of data" in str(error):
            cause = "a quotation mark is never closed"
        elif "limit" in str(error):
            limit = csv.field_size_limit()
            cause = f"a cell has over {limit:,} characters, or a quotation mark is never closed"
        raise ValueError(f"Row {len(rows) + 1:,} cannot be read: {cause}.") from None
    return Grid(rows, separator, notes=notes)


def _bounded(lines: Iterable[str], separator: str, max_columns: int) -> Iterator[str]:
    """`csv` would split a line of millions of cells before anything could count them."""
    for number, line in enumerate(lines, 1):
        if len(line) > _LONG_LINE and line.count(separator) > _LONG_LINE:
            raise too_many_columns(number, line.count(separator) + 1, max_columns)
        yield line


def _sniff_separator(text: str) -> str:
    # Sniffer wants regular lines, so it sees the middle of the table: no titles, no quoted text.
    # Commas also come in numbers and lists, so they are the last choice, and always a possible one.
    unquoted = re.sub(r'(?<![^\t;|,\r\n ])"(?:[^"]++|"")*+"', "x", text[:300_000])
    lines = [line for line in unquoted.splitlines() if line.strip()]
    middle = lines[len(lines) // 2 :][: min(9, max(2, len(lines) // 3))] or [""]
    if (
        len({(line.count(","), ", " in line) for line in lines[:2] + middle}) == 1
        and "," in middle[0]
    ):
        middle += lines[:1]  # no title, and the header shows that a;b in every row is only text
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ","]
    sample = "\n".join(re.sub(r"[^\t;|]+", "", line) + "," for line in middle)
    return sniffer.sniff(sample, delimiters="\t;|,").delimiter


def _collect(
    source: Iterable[list[str]], rows: list[list[str]], max_columns: int, share: Callable[[], float]
) -> Progress[None]:
    """Move rows into `rows`, stopping at the first that is past a limit."""
    filled = last_filled = cells = 0
    seen: dict[str, str] = {}
    for row in source:
        cells += len(row) + 1
        if len(row) > max_columns:
            if not is_blank(row[max_columns:]):
                raise too_many_columns(len(rows) + 1, len(row), max_columns)
            del row[max_columns:]
        if len(seen) < _SHARED_CELLS:  # codes and ratings come again and again: keep each once
            row = list(map(seen.setdefault, row, row))
        rows.append(row)
        if not is_blank(row):
            filled, last_filled = filled + 1, len(rows)
        if filled > MAX_ROWS + _SPARE_ROWS or len(rows) > _MAX_LINES:
            raise too_many_rows()
        if cells > _CELLS_A_SLICE:
            cells = 0
            yield share()
    if not filled:
        raise ValueError("There is nothing to read: every cell is empty.")
    del rows[last_filled:]


def _read_workbook(content: bytes, wanted: str | None, max_columns: int) -> Progress[Grid]:
    from centroid_lab.app.tables.workbook import open_sheet, sheet_list

    sheet = yield from pausing(open_sheet(content, wanted))
    rows: list[list[str]] = []
    yield from _collect(sheet.rows, rows, max_columns, lambda: len(rows) / sheet.height)
    note = f"Read “{sheet.name}”, the largest of the sheets {sheet_list(sheet.names)}."
    return Grid(
        rows, None, sheet.name, sheet.names, (note,) * (len(sheet.names) > 1 and not wanted)
    )
