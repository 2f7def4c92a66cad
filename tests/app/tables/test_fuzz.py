"""Any bytes give a table or a message, and any way of saving a table gives its values."""

import csv
import io
import random
import re
import zipfile
from collections import Counter

import numpy as np
import pytest

from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.table import Reading, read_table
from tests.app.tables.test_grid import workbook

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [
    ["id", "name", "width", "price", "risk", "ok"],
    *(
        [i, f"é{i}", i * 7 % 11 + 0.5, f"${i**3:,}", ["low", "high"][i % 2], i % 3 % 2]
        for i in range(1, 15)
    ),
]
SCRAPS = [
    *(character.encode() for character in ",;\t|\n\r\" '.-%$€()=#\0²½٣\ufeff"),
    *(b"", b"NA", b"1e999", b"Total", b"Max", b"1,234", b"1.234", b"\n\n", b"9" * 70, b"\xff\xfe"),
]


def damaged(content, dice, scraps=SCRAPS):
    for _ in range(dice.randint(1, 6)):
        at = dice.randrange(len(content) + 1)
        content = content[:at] + dice.choice(scraps) + content[at + dice.choice([0, 1, 3, 150]) :]
    return content


def outcome(content, name, reading=None):
    try:
        result = prepare(read_table(content, name, reading))
    except ValueError as refusal:
        if re.fullmatch(r"[A-Z“].*\.", str(refusal)):  # ours are sentences; a library's are not
            return "message"
        raise
    assert np.isfinite(result.points).all(), content
    assert len(result.rows) + sum(map(len, result.left_out.values())) == len(result.table), content
    for column in result.columns:
        assert column.kind != "flag" or len(column.levels) == 2, content
    return "table"


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def test_damaged_text():
    dice, clean = random.Random(0), as_text(ROWS).encode()
    readings = [None] * 4 + [Reading(header_row=2), Reading(separator="space", decimal="comma")]
    seen = Counter(
        outcome(damaged(clean, dice), "a.csv", dice.choice(readings)) for _ in range(600)
    )
    assert min(seen["table"], seen["message"]) > 100


def test_scraps_alone():
    dice = random.Random(1)
    scraps = [*SCRAPS, *[b"1", b"25", b"x", b",", b"\n"] * 8]
    files = (b"".join(dice.choices(scraps, k=dice.randint(1, 40))) for _ in range(1_000))
    assert set(map(outcome, files, ["a.csv"] * 1_000)) == {"table", "message"}


def test_damaged_workbooks():
    dice, clean, seen = random.Random(2), workbook(A=ROWS), Counter()
    archive = zipfile.ZipFile(io.BytesIO(clean))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(150):
        seen[outcome(damaged(clean, dice), "a.xlsx")] += 1
        packed, target = io.BytesIO(), dice.choice([name for name in parts if "xl/" in name])
        with zipfile.ZipFile(packed, "w") as copy:
            for name, part in parts.items():
                scraps = [b"", b"9", b"99999", b"Z", b"<", b'"', b"-", b"\xff"]
                copy.writestr(name, damaged(part, dice, scraps) if name == target else part)
        seen[outcome(packed.getvalue(), "a.xlsx")] += 1
    assert min(seen["table"], seen["message"]) > 20


def test_habits_of_saving_combine_without_changing_a_value():
    dice = random.Random(3)
    for _ in range(200):
        values = [
            [dice.randint(-9_999, 999_999) / 100 for _ in "abc"] for _ in range(dice.randint(6, 40))
        ]
        marks = str.maketrans(",.", dice.choice([",.", ".,", " ,", "'."]))
        forms = dice.choices(["{:.2f}", "{:,.2f}", "${:,.2f}", "{:,.2f} €", " {:.2f} kg "], k=3)
        numbers = [*values, np.sum(values, axis=0)]
        *body, sums = (
            [
                f"Zoë {at}",
                *(
                    form.format(value).translate(marks)
                    for form, value in zip(forms, row, strict=True)
                ),
            ]
            for at, row in enumerate(numbers)
        )
        body.insert(dice.randrange(len(body)), [])
        top = dice.choice([[], [["Sales, 2024"]], [["Sales", "", "", ""], []]])
        header = dice.choice([[], [["name", "a", "B", "b"]]])
        footer = dice.choice([[], [["Total", *sums[1:]]], [[], ["Source: made up"]]])
        text = as_text(
            [*top, *header, *body, *footer],
            delimiter=dice.choice(",;\t|"),
            lineterminator=dice.choice(["\n", "\r\n", "\r"]),
            quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )
        content = text.encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        assert prepare(read_table(content)).values.tolist() == values, text
