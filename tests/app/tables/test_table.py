import numpy as np
import pytest

from centroid_lab.app.tables.numbers import UnclearNumberError, read_numbers
from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.table import Reading, read_table, table_of

HEADER = "name,width,height"
BODY = "Ann,1.5,20\nBo,3,47\nCy,2.25,31\nDi,8,12\nEd,4.5,60\nFay,7,33"
VALUES = [[1.5, 20], [3, 47], [2.25, 31], [8, 12], [4.5, 60], [7, 33]]


def values(text, **reading):
    return prepare(read_table(text, reading=Reading(**reading))).values.tolist()


def kind_of(name, cells):
    return table_of({"size": np.linspace(0.5, 9, len(cells)), name: cells}).column(name).kind


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        " 12 ": 12, "1,234.5": 1234.5, "1.234,5": 1234.5, "1\xa0234,5": 1234.5, "1'234.5": 1234.5,
        "1,23,456": 123456, "1.234.567": 1234567, "0,123": 0.123, "$1,200": 1200, "-$5": -5,
        "$-5": -5, "12,50 €": 12.5, "EUR 7": 7, "3 kg": 3, "4.5km/h": 4.5, "21°C": 21, "88 m²": 88,
        "15%": 15, "(4.5)": -4.5, "4.5-": -4.5, "−3": -3, "１２": 12, "1,5E-3": 0.0015, ",5": 0.5,
    }.items(),
)  # fmt: skip
def test_numbers_are_read_as_people_write_them(cell, value):
    assert read_numbers([cell], "x").values.tolist() == [value]


@pytest.mark.parametrize(
    "cell",
    ["about 5", "<0.1", "1.2.3", "1_000", "inf", "1e999", "3-4", "12 34", "u1", "1,2,3", "(4"],
)
def test_what_is_not_a_number_is_reported_not_guessed(cell):
    numbers = read_numbers(["1", cell, "2"], "x")
    assert numbers.unreadable == (1,)
    assert np.isnan(numbers.values[1])


@pytest.mark.parametrize("cell", ["", " ", "NA", "n/a", "NaN", "null", "-", "?", "#N/A", "#DIV/0!"])
def test_spellings_of_missing_are_missing(cell):
    numbers = read_numbers(["1", cell], "x")
    assert np.isnan(numbers.values[1])
    assert numbers.unreadable == ()


def test_another_unit_is_not_taken_for_the_same_one():
    assert read_numbers(["3 kg", "4 kg", "5", "900 g"], "x").unreadable == (3,)
    assert read_numbers(["950", "800", "1.2k"], "x").unreadable == (2,)
    assert read_numbers(["1 year", "2 years"], "x").unreadable == ()


def test_an_unclear_mark_is_settled_by_its_column_then_the_file_then_the_user():
    assert read_numbers(["3,333", "3,6"], "x").values.tolist() == [3.333, 3.6]
    assert values("a;b\n3.750;1,5\n950;2,5\n") == [[3750, 1.5], [950, 2.5]]
    with pytest.raises(UnclearNumberError):
        read_numbers(["3.750"], "x", {})
    with pytest.raises(ValueError, match=r"“3\.750” could mean 3750 or 3\.750"):
        values("a;b\n3.750;1\n950;2\n")
    assert values("a;b\n3.750;1\n950;2\n", decimal="comma") == [[3750, 1], [950, 2]]


@pytest.mark.parametrize(
    "text",
    [
        f"Sizes, 2024\n\n{HEADER}\n{BODY}",
        f"Sizes,,\n,,\n{HEADER}\n{BODY}\n,,\n,,",
        f"Exported:,2024-01-01\nRows:,6\n\n{HEADER}\n{BODY}",
        f",size,size\n{HEADER}\n{BODY}",
        f"{HEADER}\n,(cm),(mm)\n{BODY}",
        f"{HEADER}\n,-,-\n{BODY}",
        f"{HEADER}\n\n{BODY}\nTotal,26.25,203",
        f"{HEADER}\n{BODY}\n,26.25,203",
        f"{HEADER}\n{BODY}\nEveryone,26.25,203\n\nSource: made up",
        f"{HEADER}\n{BODY}\nAverage,4.4,34",
        f"```csv\n{HEADER}\n{BODY}\n```",
        f"{HEADER}\n{BODY}".replace("Di,", f"\n{HEADER}\nDi,"),
        f"{HEADER}\n{BODY}".replace(",", " , "),
        f"sep=;\n{HEADER}\n{BODY}".replace(",", ";").replace(".", ","),
        f"name,2019,2020\n{BODY}",
        f"name,5km,10km\n{BODY}",
        f"name,size,SIZE\n{BODY}",
        BODY,
    ],
)
def test_titles_units_totals_and_odd_headers_leave_the_same_values(text):
    assert values(text) == VALUES
    assert len(read_table(text)) == len(VALUES)


def test_skipped_rows_are_named_and_data_rows_keep_their_numbers():
    table = read_table(f"Sizes\n\n{HEADER}\n{BODY}\nTotal,26.25,203")
    assert table.row_numbers.tolist() == [4, 5, 6, 7, 8, 9]
    assert "row 1 (“Sizes”)" in table.notes[0]
    assert "row 10 (“Total”)" in table.notes[1]


def test_rows_that_only_resemble_totals_or_headers_are_data():
    assert len(read_table(f"{HEADER}\nTotal,1,2\n{BODY}\nGil,,")) == 8
    assert len(read_table("rating,price\nGood,3\nAverage,5\nPoor,9\nAverage,4")) == 4
    assert len(read_table(f"{HEADER}\nAl,NA,NA\n{BODY}")) == 7
    assert values("1,2,3\n4,5,6\n7,8,9") == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    assert values("0\n1\n2\n3\n4\n5") == [[0], [1], [2], [3], [4], [5]]


def test_a_table_of_words_has_a_header_unless_its_first_row_comes_again():
    body = "red,cat\nblue,dog\nred,dog\nblue,cat"
    assert read_table(f"colour,pet\n{body}").header_row == 1
    assert read_table(body).header_row is None
    assert read_table(body, reading=Reading(header_row=1)).columns[0].name == "red"


def test_a_row_with_too_many_cells_is_named():
    with pytest.raises(ValueError, match="Row 3 has 4 cells, but the table has 3"):
        read_table(f"{HEADER}\n{BODY}".replace("Bo,", "Smith, Bo,"))


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("customerID", [7, 90, 12, 55, 3, 41] * 2, "label"),
        ("n", range(1, 13), "label"),
        ("number of rooms", [1, 2, 3, 4] * 3, "number"),
        ("area", ["00123", "00871", "10001"] * 4, "label"),
        ("year", [2007, 2008, 2009] * 4, "category"),
        ("label", [1, 2, 3] * 4, "category"),
        ("when", ["31/01/2024", "1 Feb 2024", "2024-02-02 10:30"] * 4, "date"),
        ("site", ["A"] * 12, "constant"),
        ("member", ["yes", "No", "YES"] * 4, "flag"),
        ("bought", ["1", "", ""] * 4, "flag"),
        ("risk", ["High", "low", "medium"] * 4, "ordered"),
        ("class", ["1st", "2nd", "3rd"] * 4, "category"),
        ("who", list("abcdefghijkl"), "label"),
        ("mass", [*np.arange(11) * 1.5, "heavy"], "number"),
    ],
)
def test_each_kind_of_column_is_recognised(name, cells, kind):
    assert kind_of(name, list(cells)) == kind


def test_a_first_column_of_close_whole_numbers_is_not_always_row_numbers():
    ages = np.random.RandomState(0).permutation(25) + 20
    assert table_of({"age": ages, "pay": ages * 1.5}).columns[0].kind == "number"
    assert table_of({"": np.sort(ages), "pay": ages * 1.5}).columns[0].kind == "label"


def test_na_is_namibia_among_countries_and_missing_elsewhere():
    table = read_table("country,sex,x\nNA,NA,1.5\nDE,male,2\nNA,female,3\nDE, Male,4")
    assert table.column("country").levels == ["DE", "NA"]
    assert table.column("sex").codes.tolist() == [-1, 1, 0, 1]


def test_any_code_can_be_a_category():
    column = read_table("a\n-1\n300\n-1.0\n20").column("A").read_as("category")
    assert (column.levels, column.codes.tolist()) == (["-1", "20", "300"], [0, 2, 0, 1])
