"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 3 kg, (4) and the many ways to say NA."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.wording import quote

# Whether "." and "," are decimal marks where a column cannot tell, as in 1,234. Absent: unknown.
Marks: TypeAlias = Mapping[str, bool]
DECIMALS: dict[str, Marks] = {"point": {".": True, ",": False}, "comma": {".": False, ",": True}}

_NO_VALUE = "|na|n/a|n.a.|n.a|nan|<na>|null|nil|none|missing|unknown|\\n|nd|n.d.|-|--|–|—|?|.|.."
_MISSING = frozenset(_NO_VALUE.split("|"))
_SPREADSHEET_ERROR = re.compile(r"#(?:n/a|[a-z/0]+[!?])")
_USUAL_GAPS = frozenset(["", "NA", "N/A", "n/a", "null", "NULL", "?"])
_LARGEST = 1e100  # sums of squares stay finite
_OTHER_SCALES = ("k", "K", "M", "B", "bn", "mn", "%", "CR", "DR")  # than a bare number's

_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|kr\.?|Rs\.?"
_NUMBER = re.compile(
    rf"""(?P<open>\()? (?P<sign>[+-])? \ ? (?P<currency>{_CURRENCY})? \ * (?P<late_sign>-)?
    (?P<digits>[.,]?\d(?:[\d.,']|\ (?=\d{{3}}))*) (?P<exponent>[eE][+-]?\d+)? (?P<end_sign>-)?
    \ ? (?P<unit>(?:[^\W\d_]|[%‰°$€£¥₹₩₽₺₪/])(?:[^\W\d_]|[°/.$€£]){{0,11}}[23]?)? (?(open)\))""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,' ])(?:\d{2,3}(?P=mark))*\d{3}")
INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
_PLAIN_SIGNS = str.maketrans("−–’", "--'", INVISIBLE)
_FOOTNOTE = re.compile(r"\d ?[⁰¹²³⁴-⁹]")  # or a power; it must not become one more digit
# Forms that are rewritten first: text that keeps a spreadsheet from changing it, and accountants'.
_OTHER_FORMS = [
    (re.compile(r"'(.+)|=\"(.+)\""), r"\1\2"),
    (re.compile(rf"({_CURRENCY})? *\(([\d.,' ]+)\) ?(%|{_CURRENCY})?"), r"(\1\2\3)"),
    (re.compile(rf"({_CURRENCY}) *-+|-+ *({_CURRENCY})"), r"\g<1>0\2"),
    (re.compile(r"(.*\d[.,])--?(.*)"), r"\g<1>00\2"),
]
_MARKS_OF_OTHER_FORMS = frozenset("'=(-")
_SHAPE = bytes.maketrans(b"23456789", b"11111111")
_NO_MARKS = str.maketrans("", "", ".,")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


class UnclearNumberError(ValueError):
    """Nothing in the file says whether a mark is decimal or separates thousands."""


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Array  # NaN where a cell is missing or unreadable
    unreadable: tuple[int, ...] = ()  # cells that hold something, but no number in this unit
    unit: str = ""
    other_units: tuple[str, ...] = ()
    example: str = ""  # how a cell that is not a plain number was read

    @property
    def prevail(self) -> bool:
        """Whether these are numbers with a few dirty cells, rather than text."""
        known = int(np.count_nonzero(~np.isnan(self.values)))
        return known > 0 and len(self.unreadable) <= min(known, max(2, known / 4))


class Written(NamedTuple):
    """A number, taken apart. `digits` is plain, but for a mark that is in `doubt`."""

    digits: str
    unit: str
    decimal: str
    thousands: str
    doubt: str


def is_missing(cell: str) -> bool:
    text = cell.strip().lower()
    return text in _MISSING or bool(_SPREADSHEET_ERROR.fullmatch(text))


def take_apart(cell: str) -> Written | None:
    """The parts of a number, or None if the cell is not one."""
    if len(cell) > 60:
        return None
    if not cell.isascii():
        if _FOOTNOTE.search(cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS)
    cell = cell.strip()
    if not _MARKS_OF_OTHER_FORMS.isdisjoint(cell):
        for form, plain_form in _OTHER_FORMS:
            cell = other.expand(plain_form) if (other := form.fullmatch(cell)) else cell
    found = _NUMBER.fullmatch(cell)
    if not found:
        return None
    digits, unit = found["digits"], (found["currency"] or "") + (found["unit"] or "")
    negative = found["open"] or "-" in (found["sign"], found["late_sign"], found["end_sign"])
    decimal = thousands = doubt = ""
    grouped = _GROUPED.fullmatch(digits)
    if grouped and grouped["mark"] in ".," and digits.count(grouped["mark"]) == 1:
        doubt = grouped["mark"]
    elif grouped:
        thousands = grouped["mark"]
        digits = digits.replace(thousands, "")
    elif not digits.isdecimal():
        at = max(digits.rfind("."), digits.rfind(","))
        whole, decimal, fraction = digits[:at], digits[at], digits[at + 1 :]
        grouped = _GROUPED.fullmatch(whole)
        thousands = grouped["mark"] if grouped else ""
        whole = whole.replace(thousands, "")
        if at < 0 or thousands == decimal or not (whole + fraction).isdecimal():
            return None
        digits = f"{whole}.{fraction}"
    plain = f"{'-' if negative else ''}{digits}{found['exponent'] or ''}"
    return Written(plain, unit, decimal, thousands, doubt)


def marks_of(columns: Iterable[Sequence[str]], separator: str | None) -> Marks:
    """What a sample of each column, and the file's separator, say of its decimal marks."""
    seen, like_thousands = set(), False
    for cells in columns:
        numbers = [parts for parts in map(take_apart, cells) if parts]
        if len(numbers) <= len(cells) / 2:
            continue
        votes = Counter(filter(None, map(_decimal_shown, numbers)))
        if votes:
            seen.add(votes.most_common(1)[0][0])
        elif any(n.doubt == "." for n in numbers):  # 1.250 beside 950
            like_thousands |= any(not n.doubt and len(n.digits) == 3 for n in numbers)
    if separator is None:  # a workbook's true numbers always reach us with a point
        is_unclear = "." not in seen and (like_thousands or "," in seen)
        return {",": "," in seen} | ({} if is_unclear else {".": True})
    if seen == {","}:
        return DECIMALS["comma"]
    if like_thousands and seen != {"."}:
        return {}
    if seen == {"."} or separator == ",":
        return DECIMALS["point"]
    return {} if separator == ";" else {".": True}


def _decimal_shown(written: Written) -> str:
    """The decimal mark that one number points to, if any."""
    if written.doubt == "," and written.unit in ("$", "£"):  # $2,675
        return "."
    return written.decimal or {".": ",", ",": "."}.get(written.thousands, "")


def read_numbers(cells: Sequence[str], name: str, marks: Marks = DECIMALS["point"]) -> Numbers:
    """One column's cells as numbers. `name` is for the message if a mark is unclear."""
    return _read_plain(cells, marks) or _read_written(cells, name, marks)


def _read_plain(cells: Sequence[str], marks: Marks) -> Numbers | None:
    """The quick way, for a column with nothing but digits, a decimal mark and common gaps."""
    text = "".join(cells)
    if "_" in text or ("." in text and ("," in text or not marks.get("."))):
        return None
    example = ""
    if "," in text:
        if not marks.get(","):
            return None
        first = next(cell for cell in cells if "," in cell)
        example = f"“{first.strip()}” as {first.strip().replace(',', '.')}"
        cells = [cell.replace(",", ".") for cell in cells]
    values: list[float] = []
    remaining = iter(cells)
    while len(values) < len(cells):
        try:
            values.extend(map(float, remaining))  # which keeps what it had read before a gap
        except ValueError:
            if cells[len(values)] not in _USUAL_GAPS:
                return None
            values.append(math.nan)
    array = np.array(values, float)
    return None if (np.abs(array) > _LARGEST).any() else Numbers(array, example=example)


def _read_written(cells: Sequence[str], name: str, marks: Marks) -> Numbers:
    groups = list(_alike(cells))
    numbers = [(rows, written) for rows, written in groups if written]
    units: Counter[str] = Counter()
    for rows, written in numbers:
        units[_singular(written.unit)] += len(rows)
    unit, allowed = _choose_unit(units, name)
    is_decimal = _settle_marks([written for _, written in numbers], marks)
    values, example = np.full(len(cells), math.nan), ""
    for rows, written in numbers:
        cell, digits, mark = cells[rows[0]].strip(), written.digits, written.doubt
        if mark and mark not in is_decimal:
            raise UnclearNumberError(
                f"In {quote(name)}, {quote(cell)} could mean {digits.replace(mark, '')} or "
                f"{digits.replace(mark, '.')}. Say whether the decimal mark is a point or a comma."
            )
        if mark:
            digits = digits.replace(mark, "." if is_decimal[mark] else "")
        if _singular(written.unit) in allowed and abs(float(digits)) <= _LARGEST:
            values[rows] = _read_like(digits, [cells[row] for row in rows])
            if not example and digits != cell:
                example = f"{quote(cell)} as {digits}"
    strays = [
        row
        for rows, _ in groups
        if math.isnan(values[rows[0]]) and not is_missing(cells[rows[0]])
        for row in rows
    ]
    others = tuple(other for other in units if other not in allowed)
    return Numbers(values, tuple(sorted(strays)), unit, others, example)


def _alike(cells: Sequence[str]) -> Iterator[tuple[list[int], Written | None]]:
    """Rows that differ only in their digits, such as $1,234 and $5,678, with the first one's parts.

    Taking a cell apart is slow, and a long column has only a few shapes.
    """
    rows_of = defaultdict(list)
    for row, cell in enumerate(cells):
        rows_of[cell.encode(errors="replace").translate(_SHAPE)].append(row)
    for rows in rows_of.values():
        written = take_apart(cells[rows[0]])
        if (
            not written
            or written.digits.strip("-").translate(_NO_MARKS) == _digits_in(cells[rows[0]]).decode()
        ):
            yield rows, written
            continue
        same = defaultdict(list)  # an exponent, or a digit in the unit, as in m2
        for row in rows:
            same[cells[row]].append(row)
        yield from ((equal, take_apart(cell)) for cell, equal in same.items())


def _read_like(first: str, cells: list[str]) -> list[float] | float:
    """The values of cells of one shape, given the first as a plain number."""
    if cells.count(cells[0]) == len(cells):
        return float(first)
    sign, shift = -1 if first.startswith("-") else 1, b"e-%d" % len(first.partition(".")[2])
    return [sign * float(_digits_in(cell) + shift) for cell in cells]


def _digits_in(cell: str) -> bytes:
    return cell.encode().translate(None, _NOT_DIGITS)


def _settle_marks(numbers: list[Written], marks: Marks) -> Marks:
    """What the column shows of a mark outranks what the rest of the file shows."""
    decimals = {written.decimal for written in numbers}
    settled = {mark: False for mark, other in (".,", ",.") if other in decimals} | dict(marks)
    settled |= {written.thousands: False for written in numbers}
    return settled | dict.fromkeys(decimals, True)


def _choose_unit(units: Counter[str], name: str) -> tuple[str, set[str]]:
    """The column's unit, and the units that can be taken to mean it."""
    unit = units.most_common(1)[0][0] if units else ""
    if unit:  # 950 beside 1.2k, or 0.5 beside 20%, is not on the same scale
        return unit, {unit} if unit.lstrip("$€£") in _OTHER_SCALES else {unit, ""}
    named = [other for other in units if other in re.split(r"[\W_]+", name)]
    money = [other for other in units if re.fullmatch(_CURRENCY, other)]
    return "", {"", *named, *money[:1]}


def _singular(unit: str) -> str:
    return unit.lower().removesuffix("s") if len(unit) > 2 and not unit.isupper() else unit
