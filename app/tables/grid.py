"""A file's bytes, or pasted text, as rows of text cells. Nothing is interpreted yet."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}

_SPARE_ROWS = 50  # for titles, the header and totals
_MAX_LINES = 1_048_576  # blank ones included: a spreadsheet's full height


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
    check_size(len(content))
    if not content:
        raise ValueError("There is nothing to read: the file is empty.")
    if isinstance(content, bytes) and PurePath(name).suffix.lower() in WORKBOOK_SUFFIXES:
        return _read_workbook(content, sheet, max_columns)
    text = content if isinstance(content, str) else decode(content)
    separator = separator or _sniff_separator(text)
    spaced = separator == " " or f'{separator} "' in text[:10_000]
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced, strict=True
    )
    rows: list[list[str]] = []
    try:
        _collect(reader, rows, max_columns)
    except csv.Error as error:
        raise ValueError(
            f"Row {len(rows) + 1:,} cannot be read ({error}). Look there for a quotation mark "
            "that is never closed, or is followed by more text."
        ) from None
    return Grid(rows, separator)


def check_size(size: int) -> None:
    """Refuse a file by its size in bytes, before it is read."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is over the limit of {MAX_BYTES // 10**6} MB. "
            "Save fewer rows or columns, and try again."
        )


def decode(content: bytes) -> str:
    """The text of a file saved as Unicode or by Western Windows."""
    from charset_normalizer import from_bytes

    # Tables hold too few words to tell one legacy code page from another, so only one is allowed.
    match = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=1.0
    ).best()
    text = str(match)
    if match is None or text.count("\0") > len(text) / 10:
        raise ValueError(
            "This is not text in an encoding that can be read. Save it as “CSV UTF-8”, or as an "
            "Excel workbook with a name that ends in .xlsx."
        )
    return text


def is_blank(row: list[str]) -> bool:
    return not any(map(str.strip, row))


def _sniff_separator(text: str) -> str:
    # Sniffer wants regular lines, so it sees the middle of the table: no titles, no quoted text.
    # Commas also come in numbers and lists, so they are the last choice, and always a possible one.
    lines = [line for line in re.sub(r'"[^"]*"', "x", text[:300_000]).splitlines() if line.strip()]
    middle = lines[len(lines) // 2 :][: min(9, max(2, len(lines) // 3))] or [""]
    if len({line.count(",") for line in lines[:2] + middle}) == 1 and "," in middle[0]:
        middle += lines[:1]  # no title, and the header shows that a;b in every row is only text
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ","]
    sample = "\n".join(re.sub(r"[^\t;|]", "", line) + "," for line in middle)
    return sniffer.sniff(sample, delimiters="\t;|,").delimiter


def _collect(source: Iterable[list[str]], rows: list[list[str]], max_columns: int) -> None:
    """Move rows into `rows`, stopping at the first that is past a limit."""
    filled = last_filled = 0
    for row in source:
        if len(row) > max_columns:
            if not is_blank(row[max_columns:]):
                raise ValueError(
                    f"Row {len(rows) + 1:,} has {len(row):,} columns, and the limit is "
                    f"{max_columns:,}. Save only the columns that you need."
                )
            del row[max_columns:]
        rows.append(row)
        if not is_blank(row):
            filled, last_filled = filled + 1, len(rows)
        if filled > MAX_ROWS + _SPARE_ROWS or len(rows) > _MAX_LINES:
            raise too_many_rows()
    if not filled:
        raise ValueError("There is nothing to read: every cell is empty.")
    del rows[last_filled:]


def too_many_rows() -> ValueError:
    return ValueError(
        f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
        "Save a random sample of them, and try again."
    )


def _read_workbook(content: bytes, wanted: str | None, max_columns: int) -> Grid:
    import zipfile

    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    try:
        if content.startswith(b"PK"):  # all but the old .xls are zip archives
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise ValueError(
                    f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, which is "
                    "the limit. Save only the sheet that you need."
                )
        book = load_workbook(io.BytesIO(content))
        names = tuple(
            about.name
            for about in book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible
        )
        if not names or wanted not in (None, *names):
            raise ValueError(f"There is no sheet “{wanted}”. The sheets are: {', '.join(names)}.")
        sheet = max(
            (
                book.get_sheet_by_name(name, load_merged_cells=False)
                for name in ([wanted] if wanted else names)
            ),
            key=lambda candidate: candidate.height * candidate.width,
        )
        rows: list[list[str]] = []
        cells = sheet.iter_rows(preserve_errors=True) if sheet.height else ()
        _collect(([_as_text(cell) for cell in row] for row in cells), rows, max_columns)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The workbook cannot be opened ({error}). Save it again without a password, or as CSV."
        ) from None
    notes: tuple[str, ...] = ()
    if len(names) > 1 and not wanted:
        notes = (f"Read “{sheet.name}”, the largest of the sheets ({', '.join(names)}).",)
    return Grid(rows, None, sheet.name, names, notes)


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has its text in `value`
