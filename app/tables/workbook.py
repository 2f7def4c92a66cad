"""One sheet of a workbook as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

from centroid_lab.algorithms.work import Work
from centroid_lab.app.tables.limits import check_spread, check_unpacked_size
from centroid_lab.app.wording import listing, quote

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')
_BLOCK = 1 << 18
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


class Sheet(NamedTuple):
    name: str
    names: tuple[str, ...]  # of every visible sheet
    height: int
    rows: Iterator[list[str]]


def open_sheet(content: bytes, wanted: str | None) -> Work[Sheet]:
    """The sheet of that name, or else the largest."""
    try:
        if content.startswith(b"PK"):  # all but the old .xls are zip archives
            yield from _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        book = load_workbook(io.BytesIO(content))
        visible = SheetVisibleEnum.Visible
        names = tuple(about.name for about in book.sheets_metadata if about.visible == visible)
        if not names:
            raise ValueError("The workbook has no visible sheet.")
        if wanted is not None and wanted not in names:
            raise ValueError(f"There is no sheet {quote(wanted)}. There are {sheet_list(names)}.")
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in ([wanted] if wanted else names)
        )
        sheet = max(sheets, key=lambda candidate: candidate.height * candidate.width)
    except (*_DAMAGE, UnicodeError) as error:
        raise ValueError(
            f"The workbook cannot be opened ({error}). Save it again without a password, or as "
            "CSV. If it is text under a workbook's name, rename it to end in .csv."
        ) from None
    cells = sheet.iter_rows(preserve_errors=True) if sheet.height else ()
    rows = ([_as_text(cell) for cell in row] for row in cells)
    yield Sheet(sheet.name, names, sheet.total_height + 1, rows)


def sheet_list(names: tuple[str, ...]) -> str:
    return listing([quote(name) for name in names], 20)


def _check_archive(archive: zipfile.ZipFile) -> Iterator[None]:
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/") and member.filename.endswith(".xml"):
            if member.header_offset < 0:
                raise zipfile.BadZipFile("a part is missing")
            yield from _check_sheet(archive.open(member))


def _check_sheet(xml: IO[bytes]) -> Iterator[None]:
    """The library sets memory aside for a sheet's whole rectangle, however little it holds."""
    filled, height, letters = 0, 0, {b"A"}
    while block := xml.read(_BLOCK):
        if cells := _FILLED_CELL.findall(block):
            filled, height = filled + len(cells), max(height, int(cells[-1][1]))
            letters.update(column for column, _ in cells)
        yield None
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    check_spread(height, width, filled)


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has its text in `value`
