"""Made-up tables, saved in ways that were once misread."""

import numpy as np
import pytest

from centroid_lab.app.tables.clustering import cluster
from centroid_lab.app.tables.highlights import groups_of
from centroid_lab.app.tables.numbers import read_numbers
from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.profiles import profiles
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.table import Reading, read_table, table_of
from tests.app.tables.test_grid import workbook

VALUES = np.random.RandomState(0).randint(100, 9_999, (40, 3)) / 100
HEADER = "name,a,b,c"
LINES = [f"p{at}x,{a},{b},{c}" for at, (a, b, c) in enumerate(VALUES)]


def total(name, rows=slice(None)):
    return ",".join([name, *(f"{value:.2f}" for value in VALUES[rows].sum(axis=0))])


def prepared(lines, **reading):
    return prepare(read_table("\n".join(lines), reading=Reading(**reading)))


FIRST, REST = slice(20), slice(20, None)
SAVED = {
    "a total on top": [HEADER, total("Everyone"), *LINES],
    "subtotals below": [
        *(HEADER, *LINES[FIRST], total("East Total", FIRST)),
        *(*LINES[REST], total("West Total", REST)),
    ],
    "subtotals above": [
        *(HEADER, total("Total"), total("Total east", FIRST), *LINES[FIRST]),
        *(total("Total west", REST), *LINES[REST]),
    ],
    "a total with a count": [HEADER, *LINES, "Total (40 shops),2000,,"],
    "sums beside a mean": [
        *(HEADER, *LINES),
        f"All,{VALUES[:, 0].sum():.2f},{VALUES[:, 1].mean():.1f},{VALUES[:, 2].sum():.2f}",
    ],
    "statistics": [HEADER, *LINES, "Mean,5,5,5", "Std. Dev.,3,4,5", "Min,1,1,1", "Max,9,9,9"],
    "a second table": [HEADER, *LINES, "", "region,count,share", "North,3,0.4", "South,4,0.6"],
    "comments": ["# made by x, y, z, w", "# on: a, b, c, d", HEADER, *LINES],
    "an instrument's settings": [*(f"setting {at},on" for at in range(35)), "", HEADER, *LINES],
    "three header rows": [HEADER, "Who?,How old?,How tall?,Why?", "{id},{q1},{q2},{q3}", *LINES],
    "wavelengths for names": ["name,400.5,410,420", *LINES],
    "R's row names": ["a\tb\tc", *(line.replace(",", "\t") for line in LINES)],
    "a query's output": [
        *(HEADER.replace(",", " | "), "-----+---+---+---"),
        *(*(line.replace(",", " | ") for line in LINES), "(40 rows)"),
    ],
    "spaces after quotes": [HEADER, *('"' + line.replace(",", '"  ,', 1) for line in LINES)],
    "inches": [HEADER, *(line.replace("x,", '" pipe,') for line in LINES)],
    "a filtered pandas index": [
        ",a,b,c",
        *(f"{at * 7 % 101},{line.partition(',')[2]}" for at, line in enumerate(LINES)),
    ],
}


@pytest.mark.parametrize("way", SAVED)
def test_the_values_are_those_of_the_clean_table(way):
    result = prepared(SAVED[way])
    assert np.array_equal(result.values, VALUES)
    assert len(result.table) == len(VALUES)


def test_a_firm_called_total_and_a_person_called_max_are_data():
    result = prepared([HEADER, *LINES[:9], "Total Energies,1,2,3", *LINES[9:], "Max,4,5,6"])
    assert len(result.rows) == 42
    assert "Kept row 11 (“Total Energies”) as data" in result.notes[0]


def test_offers_numbered_from_one_are_a_header():
    bought = np.random.RandomState(0).randint(2, size=(20, 5))
    lines = [",".join(map(str, [f"c{at}x", *row])) for at, row in enumerate(bought)]
    assert np.array_equal(prepared(["who,1,2,3,4,5", *lines]).values, bought)


def test_a_short_row_is_named():
    assert "Too few cells in row 3" in prepared([HEADER, LINES[0], "7,8,9", *LINES]).notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("sign", "€£µé°")
def test_text_with_few_words_is_not_garbled(encoding, sign):
    cells = [f"{sign if at % 10 == 0 else '$'}{a}" for at, a in enumerate(VALUES[:, 0])]
    table = read_table("\n".join(["a,b", *(f"{cell},1" for cell in cells)]).encode(encoding))
    assert table.columns[0].cells == cells
    assert ("Windows-1252" in str(table.notes)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "content", ["a,b\n1,2".encode("utf-16-le"), b"a,\x81\n1,2", b"\xff\xfe\x81"]
)
def test_text_in_no_known_encoding_is_refused(content):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        read_table(content)


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "12,-": 12, "1.200,-- €": 1200, " $ (45.10)": -45.1, "(1.5)%": -1.5, " $ -   ": 0,
        "$    7.50": 7.5, "'12.5": 12.5, '="12.5"': 12.5, "\u200e3.5": 3.5, "3 m2": 3,
    }.items(),
)  # fmt: skip
def test_accountants_and_exporters_numbers_are_read(cell, value):
    assert read_numbers([cell], "x").values.tolist() == [value]


def test_a_footnote_or_a_credit_is_not_read_as_a_plain_number():
    assert read_numbers(["30", "31²", "32"], "x").unreadable == (1,)
    assert read_numbers(["5 CR", "6 CR", "7"], "x").unreadable == (2,)


@pytest.mark.parametrize("form", ["${:,.2f}", "({:,.3f})", "{:.15f} m2", "{:.3e} kg", "-{:.0f}%"])
def test_cells_of_one_shape_each_keep_their_own_exact_value(form):
    cells = [form.format(value) for value in np.random.RandomState(0).lognormal(5, 3, 500)]
    plain = [cell.replace(",", "").replace("(", "-").split()[0].strip("$)%") for cell in cells]
    assert read_numbers(cells, "x").values.tolist() == list(map(float, plain))


@pytest.mark.parametrize("separator", ",\t")
def test_a_point_that_may_mark_thousands_is_asked_about(separator):
    lines = [separator.join(pair) for pair in [("a", "b"), ("1.250", "1"), ("950", "2")]]
    with pytest.raises(ValueError, match=r"could mean 1250 or 1\.250"):
        prepared(lines)
    assert prepared(lines, decimal="comma").values[:, 0].tolist() == [1250, 950]
    assert prepared(lines, decimal="point").values[:, 0].tolist() == [1.25, 950]


def test_thousands_marks_in_one_column_settle_another():
    lines = ["a\tb", "1.250.000\t1.250", "2.000.500\t3.100"]
    assert prepared(lines).values.tolist() == [[1_250_000, 1250], [2_000_500, 3100]]


def test_dollars_pasted_from_a_spreadsheet_have_thousands_commas():
    assert prepared(["a\tb", "$2,675\t1", "$3,010\t2"]).values[:, 0].tolist() == [2675, 3010]


def test_a_workbook_of_text_with_decimal_commas_leaves_its_points_unclear():
    content = workbook(A=[["a", "b"], ["6.929 €", "8,5"], ["1.575 €", "1,5"]])
    with pytest.raises(ValueError, match="could mean 6929"):
        prepare(read_table(content, "a.xlsx"))


def test_a_dirty_cell_among_noughts_and_ones_is_reported_and_is_no_third_value():
    result = prepare(table_of({"shop": "A" * 13, "bought": [0, 1] * 5 + ["about 1", "yes", "１"]}))
    assert result.values.ravel().tolist() == [0, 1] * 5 + [1, 1]
    assert "such as “about 1”, and counted as missing: row 12" in " ".join(result.notes)


WHOLE = np.random.RandomState(0).permutation(9_000)[:30]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("userid", WHOLE, "label"),
        ("Postal Code", WHOLE + 10_000, "label"),
        ("InvoiceNo", 536_365 + np.arange(30) // 3, "label"),
        ("Unnamed: 0", WHOLE, "label"),
        ("ticket", 5_001 + np.arange(30), "label"),
        ("when", 20_240_101 + WHOLE % 28, "date"),
        ("created_at", 1_700_000_000 + WHOLE, "date"),
        ("when", [f"{day} May" for day in range(1, 31)], "date"),
        ("when", [f"Monday, March {day % 5 + 1}, 2024" for day in range(30)], "date"),
        ("bought", ["1"] * 29 + [""], "flag"),
        ("paid", WHOLE, "number"),
        ("phone calls", WHOLE, "number"),
        ("sales to date", WHOLE, "number"),
        ("price index", WHOLE, "number"),
        ("sales target", [100, 200, 500] * 10, "number"),
    ],
)
def test_ids_and_dates_are_told_from_measurements(name, cells, kind):
    assert table_of({"size": VALUES[:30, 0], name: cells}).column(name).kind == kind


def test_spellings_are_merged_with_a_note_unless_case_is_the_only_difference():
    table = table_of(
        {"city": ["Leeds", "leeds", "Ｌeeds.", "York"], "gene": ["AA", "Aa", "aa", "AA"]}
    )
    assert [column.levels for column in table.columns] == [["Leeds", "York"], ["AA", "Aa", "aa"]]
    assert "“leeds” counts as “Leeds”" in " ".join(prepare(table).notes)


def test_losing_most_rows_to_blanks_comes_with_advice():
    table = table_of({"a": [1, None, 2, None, 5], "b": [None, 3, 4, 1, None]})
    assert "fixed 0 if a blank means none" in " ".join(prepare(table).notes)


def test_close_values_are_shown_with_enough_figures_to_differ():
    latitude = 47.6 + np.r_[np.arange(10), np.arange(90, 100)] / 10_000
    found = cluster(prepare(table_of({"latitude": latitude}), Recipe()), 2)
    assert sorted(round(float(p.traits[0].centre), 2) for p in profiles(found)) == [47.6, 47.61]
    assert len(set(groups_of(found.prepared.columns[0], found.prepared.rows).names)) == 4
