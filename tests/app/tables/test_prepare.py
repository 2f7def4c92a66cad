import numpy as np
import pytest

from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.table import read_table

SHOP = read_table(
    "id,colour,risk,cm,inches,mass\n"
    "11,red,low,10,3.94,4\n12,blue,high,20,7.87,\n13,red,medium,30,11.81,1\n"
    "14,green,low,40,15.75,10\n15,blue,high,50,19.69,about 3\n"
)


def prepared(**choices):
    return prepare(SHOP, Recipe(**choices))


def test_the_defaults_use_measurements_and_say_what_they_left_out():
    result = prepared(missing="mean")
    assert result.features == ("cm", "inches", "mass")
    np.testing.assert_allclose(result.points.std(axis=0), 1)
    notes = " ".join(result.notes)
    assert "“id”, as it is an ID" in notes
    assert "highlighting only: “colour” and “risk”" in notes
    assert "such as “about 3”, and counted as missing: row 6" in notes
    assert "“inches” follows “cm”" in notes


def test_a_column_with_many_gaps_is_left_out_rather_than_its_rows():
    assert "“mass”, as 40% of it is missing" in " ".join(prepared().notes)
    assert prepared(columns=("cm", "mass")).rows.tolist() == [0, 2, 3]


@pytest.mark.parametrize(("rule", "value"), [("fixed", -1), ("mean", 5), ("median", 4)])
def test_missing_values_are_filled(rule, value):
    result = prepared(columns=("mass",), missing=rule, fill=-1)
    assert result.values.ravel().tolist() == [4, value, 1, 10, value]


def test_outliers_are_trimmed_or_clipped():
    assert prepared(columns=("cm",), outliers="trim").rows.tolist() == [1, 2, 3]
    assert prepared(columns=("cm",), outliers="clip").values.ravel().tolist() == [
        12,
        20,
        30,
        40,
        48,
    ]


def test_a_collinear_column_is_dropped_on_request():
    assert prepared(collinear="drop").features == ("cm",)


def test_each_encoding_gives_its_own_numbers():
    def points(encoding, **more):
        return prepared(columns=("risk",), scale="none", encoding=encoding, **more).points.tolist()

    assert points("ordered") == [[0], [2], [1], [0], [2]]
    assert points("codes") == [[1], [0], [2], [1], [0]]
    assert points("onehot")[:3] == [[1, 0, 0], [0, 0, 1], [0, 1, 0]]
    assert points("ordered", orders={"risk": ("high", "medium", "low")})[0] == [2]


@pytest.mark.parametrize(
    ("choices", "way"),
    [
        ({"columns": ("colour", "risk")}, ("kmodes", "hamming")),
        ({"columns": ("colour", "cm")}, ("pam", "gower")),
        ({"columns": ("colour", "cm"), "encoding": "onehot"}, ("kmeans", "euclidean")),
        ({"columns": ("cm",), "kinds": {"cm": "category"}}, ("kmodes", "hamming")),
        ({"distance": "cosine"}, ("pam", "cosine")),
        ({"distance": "manhattan"}, ("kmedians", "manhattan")),
    ],
)
def test_the_method_follows_the_columns(choices, way):
    result = prepared(**choices)
    assert (result.method, result.distance) == way


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"columns": ("size",)}, "no column “size”. The table has “id”"),
        ({"columns": ()}, "Choose a column"),
        ({"method": "kmeans", "distance": "cosine"}, "only with Euclidean"),
        ({"pca": 9}, "from 1 to 2 components"),
        ({"orders": {"risk": ("low", "high")}}, "lacks “medium”"),
        ({"columns": ("colour",), "kinds": {"colour": "number"}}, "has no numbers"),
        ({"fill": float("nan")}, "finite"),
    ],
)
def test_choices_that_cannot_work_say_why(choices, message):
    with pytest.raises(ValueError, match=message):
        prepared(**choices)
