import csv
import io

import pytest

from centroid_lab.app.tables.safe_csv import write_csv


def round_trip(cell):
    return next(csv.reader(io.StringIO(write_csv([[cell, 1]]).decode("utf-8-sig"), newline="")))[0]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\tx", "-abc", '="12"', "-1\0+A1"]
)
def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe(text):
    assert round_trip(text) == "'" + text


@pytest.mark.parametrize(
    "text", ["-1", "+3.5", "-1,5", "-1e-5", "-$1,200.50", "-3 km/h", "-5%", "-", 'a,"b"\nc', " é "]
)
def test_numbers_and_ordinary_text_are_unchanged(text):
    assert round_trip(text) == text
