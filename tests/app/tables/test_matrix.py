import numpy as np
import pytest

from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.matrix import MAX_MATRIX_COLUMNS, read_matrix

EXPECTED = [[0, 1.5, 4], [1.5, 0, 2], [4, 2, 0]]
UNNAMED = ("item 1", "item 2", "item 3")


def read(text):
    return read_matrix(read_grid(text, max_columns=MAX_MATRIX_COLUMNS))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("0,1.5,4\n1.5,0,2\n4,2,0", UNNAMED),
        ("0 1.5  4\n1.5 0  2\n4   2  0", UNNAMED),
        ("a,b,c\n0,1.5,4\n1.5,0,2\n4,2,0", "abc"),
        ("a,0,1.5,4\nb,1.5,0,2\nc,4,2,0", "abc"),
        (",a,b,c\na,0,1.5,4\nb,1.5,0,2\nc,4,2,0", "abc"),
        ("a,b,c\na,0,1.5,4\nb,1.5,0,2\nc,4,2,0", "abc"),
        ("km;a;b;c\na;0;1,5;4\nb;1,5;0;2\nc;4;2;0", "abc"),
        ("Distances\n\n,a,b,c\na,0,1.5,4\nb,1.5,0,2\nc,4,2,0\nSource: me", "abc"),
        (",c,a,b\na,4,0,1.5\nb,2,1.5,0\nc,0,4,2", "abc"),
        (",a,b,c\na,0\nb,1.5,0\nc,4,2,0", "abc"),
        (",a,b,c\na\nb,1.5\nc,4,2", "abc"),
        (",a,b,c\na,-,1.5,4\nb,,-,2\nc,,,-", "abc"),
        (",0,1,2\n0,0,1.5,4\n1,1.5,0,2\n2,4,2,0", "012"),
        (",a,b,c,Total\na,0,1.5,4,5.5\nb,1.5,0,2,3.5\nc,4,2,0,6", "abc"),
        (",land,a,b,c\na,UK,0,1.5,4\nb,FR,1.5,0,2\nc,UK,4,2,0", "abc"),
        ("a,b,\n0,1.5,4\n1.5,0,2\n4,2,0", ("a", "b", "item 3")),
        ("0,1,2\n0,1.5,4\n1.5,0,2\n4,2,0", "012"),
        ("7,0,1.5,4\n8,1.5,0,2\n9,4,2,0", "789"),
    ],
)
def test_a_matrix_reads_the_same_however_it_is_laid_out(text, names):
    found = read(text)
    assert found.distances.tolist() == EXPECTED
    assert found.names == tuple(names)


def test_numbers_taken_for_names_are_pointed_out():
    assert read(",1,2\n1,0,3\n2,3,0").notes == ("The numbers in the first row were read as names.",)


def test_asymmetry_in_the_last_digit_is_accepted_and_evened_out():
    found = read("0,0.1234\n0.1235,0")
    assert found.distances[0, 1] == found.distances[1, 0] == pytest.approx(0.12345)
    assert "last digit" in found.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1,1\n9,0,2\n9,5,0", "Row 1, column 2 .* symmetric"),
        ("0,0.1\n0.2,0", "symmetric"),
        ("1,0.2\n0.2,1", "similarities"),
        (",a,b\na,0,-1\nb,-1,0", "Row a, column b .* negative"),
        (",a,b,c\na,0,1,2\nb,1,0,\nc,2,3,0", "Row b, column c .* empty"),
        ("0,inf,1\ninf,0,1\n1,1,0", "Row 1, column 2 .*inf"),
        ("NaN,1,2\n1,0,3\n2,3,0", "Row 1, column 1 .*NaN"),
        (",1.5,2\n1.5,0,3\n2,3,0", "Row 1, column 1 .*empty"),
        ("0\t1,234\n1,234\t0", "could mean 1234 or 1.234. Save it without thousands"),
        ("0,1,2\n1,0,far\n2,3,0", "Row 2, column 3 .*far"),
        ("0,1,2\n1,0.5,3\n2,3,0", "Row 2, column 2 .* itself"),
        ("0,1,2\n1,0,3", "2 rows and 3 columns"),
        ("just some words", "square"),
        pytest.param("0\n" * 5001, "limit is 5,000", id="too many"),
    ],
)
def test_what_is_not_a_distance_matrix_is_refused_naming_the_cell(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_published_matrix_loads(reference):
    found = read((reference / "pmed" / "pmed1.csv").read_bytes())
    assert found.distances.shape == (100, 100)
    assert (np.diag(found.distances, 1) > 0).all()
