import datetime
import io

import openpyxl
import pytest

from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.limits import MAX_BYTES

ROWS = [["name", "price"], ["Zoë", "£1,5"], ["Müller; Sons", "2 €"], ["two\nlines", "3"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_separator_and_line_end_gives_the_same_cells(encoding, separator, line_end):
    text = line_end.join(separator.join(f'"{cell}"' for cell in row) for row in ROWS)
    assert read_grid(text.encode(encoding), "a.csv").rows == ROWS


def test_semicolons_win_over_decimal_commas_below_a_title():
    grid = read_grid("Sizes, 2024\n\nw;h\n1,5;2,25\n3,0;4,75\n\n")
    assert grid.rows == [["Sizes, 2024"], [], ["w", "h"], ["1,5", "2,25"], ["3,0", "4,75"]]


def test_lists_and_ragged_rows_are_read():
    assert read_grid("cat\nbig dog").rows == [["cat"], ["big dog"]]
    assert read_grid("a,1\nb,1,2,3\nc").rows == [["a", "1"], ["b", "1", "2", "3"], ["c"]]


def test_the_largest_sheet_is_read_unless_another_is_named():
    data = [["x", "on", "ok"], [1, datetime.date(2024, 1, 31), True], [2.5, None, "#DIV/0!"]]
    content = workbook(Notes=[["Read me"]], Empty=[], Data=data)
    grid = read_grid(content, "A.XLSX")
    assert grid.rows == [["x", "on", "ok"], ["1", "2024-01-31", "TRUE"], ["2.5", "", "#DIV/0!"]]
    assert "“Data”" in grid.notes[0]
    assert read_grid(content, "a.xlsx", sheet="Notes").rows == [["Read me"]]
    with pytest.raises(ValueError, match="“Notes”, “Empty” and “Data”"):
        read_grid(content, "a.xlsx", sheet="Other")
    with pytest.raises(ValueError, match="every cell is empty"):
        read_grid(content, "a.xlsx", sheet="Empty")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (lambda: b"", "a.csv", "empty"),
        (lambda: b",,\n \n", "a.csv", "every cell is empty"),
        (lambda: b'a,b\n1,"2\n3,4\n', "a.csv", "Row 2 .* quotation mark"),
        (lambda: b"1" * (MAX_BYTES + 1), "a.csv", "50 MB"),
        (lambda: b"1\n" * 300_000, "a.csv", "200,000 rows"),
        (lambda: b"1," * 501, "a.csv", "limit is 500"),
        (lambda: bytes(range(256)), "a.png", "not text"),
        (lambda: b"a,b\n1,2", "a.xlsx", "cannot be opened"),
        (lambda: workbook(A=[[1]])[:-40], "a.xlsx", "cannot be opened"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, name, message):
    with pytest.raises(ValueError, match=message):
        read_grid(content(), name)


def test_a_semicolon_inside_every_row_but_not_the_header_is_only_text():
    text = "name,tags,size\n" + "Ann,x;y,1.5\n" * 40
    assert read_grid(text).rows[1] == ["Ann", "x;y", "1.5"]
