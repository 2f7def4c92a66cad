"""A file or pasted text. It stays in this visitor's memory, and is never written anywhere."""

import base64
import binascii
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from centroid_lab.algorithms.work import Work
from centroid_lab.app.state.saved import Fields, read_choice, read_integer
from centroid_lab.app.tables.grid import SEPARATORS
from centroid_lab.app.tables.limits import MAX_ROWS, check_size
from centroid_lab.app.tables.numbers import DECIMALS
from centroid_lab.app.tables.table import Reading, Table, table_reading
from centroid_lab.app.wording import shorten


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes

    @property
    def stem(self) -> str:
        """A start for the names of downloads that is safe on any system."""
        stem = PurePath(self.name).stem[:60]
        return "".join(c if c.isalnum() or c in "-_" else "-" for c in stem).strip("-") or "table"

    def read(self, reading: Reading) -> Work[Table | float]:
        """The share that has been read so far, and at last the table."""
        yield (yield from table_reading(self.content, self.name, reading))

    @cached_property
    def fields(self) -> dict[str, str]:
        return {"name": self.name, "file": base64.b64encode(self.content).decode()}


def saved_source(fields: Fields) -> Source | None:
    """The file in a lesson file, if it holds one."""
    content = fields.read("file", None, _decoded)
    name = fields.texts.get("name", "table.csv")
    return None if content is None else Source(short_name(name), content)


def reading_fields(reading: Reading) -> dict[str, str]:
    """The sheet is not among them: like the file, its name stays out of the address."""
    named = {
        "separator": reading.separator,
        "decimal": reading.decimal,
        "header": reading.header_row,
    }
    return {name: str(value) for name, value in named.items() if value is not None}


def saved_reading(fields: Fields) -> Reading:
    return Reading(
        fields.texts.get("sheet"),
        fields.read("separator", None, lambda text: read_choice(text, {n: n for n in SEPARATORS})),
        fields.read("decimal", None, lambda text: read_choice(text, {n: n for n in DECIMALS})),
        fields.read("header", None, lambda text: read_integer(text, 0, MAX_ROWS)),
    )


def short_name(name: str) -> str:
    """A name to show, which keeps the ending that says how to read the file."""
    stem, dot, suffix = name.rpartition(".")
    return f"{shorten(stem, 60)}.{shorten(suffix, 8)}" if dot else shorten(name, 60)


def _decoded(text: str) -> bytes:
    check_size(len(text) * 3 // 4 - 2)
    try:
        return base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        raise ValueError("it is damaged or cut short") from None
