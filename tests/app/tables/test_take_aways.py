import csv
import io
import re
import runpy

import numpy as np
import pytest

from centroid_lab.algorithms import finish
from centroid_lab.app.tables.clustering import cluster
from centroid_lab.app.tables.highlights import Groups
from centroid_lab.app.tables.labelled import labelled_csv
from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.samples import SAMPLES
from centroid_lab.app.tables.script import script, script_data
from centroid_lab.app.tables.table import read_table, table_of
from centroid_lab.app.ui.profile_views import cross_table
from centroid_lab.app.ui.report import report

MIXED = ("island", "bill_length_mm", "sex", "body_mass_g")
AWKWARD = (
    'Title\n\n=name;<b>w</b>;it\'s "h";cluster;risk\n'
    "=1+1;-1,5;2;<i>a</i>;low\n 007 ;-1,25;3;-b;high\n@x;;9;-b;low\nd;8;9,0;<i>a</i>;high\n"
    "e;9;10;-b;medium\nTotal;14,25;33;;\n"
)


def run_script(clustering, folder):
    (folder / "data.csv").write_bytes(script_data(clustering))
    (folder / "run.py").write_text(script(clustering, "data.csv"), encoding="utf-8")
    found = runpy.run_path(str(folder / "run.py"))
    assert found["clusters"].index.tolist() == clustering.prepared.rows.tolist()
    assert found["clusters"].tolist() == (clustering.fit.labels + 1).tolist()
    assert found["cost"] == pytest.approx(clustering.fit.cost)


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("penguins", {}),
        ("penguins", {"scale": "robust", "missing": "median", "outliers": "clip", "pca": 2}),
        ("penguins", {"scale": "minmax", "outliers": "trim", "method": "kmedians"}),
        ("penguins", {"scale": "none", "missing": "fixed", "outliers": "drop", "method": "pam"}),
        ("penguins", {"method": "kmedoids", "distance": "cosine"}),
        ("penguins", {"columns": MIXED}),
        ("penguins", {"columns": MIXED, "orders": {"island": ("Dream", "Torgersen", "Biscoe")}}),
        ("penguins", {"columns": MIXED, "encoding": "onehot", "missing": "mean"}),
        ("penguins", {"columns": MIXED, "encoding": "codes"}),
        ("penguins", {"columns": ("species", "island", "sex")}),
        ("stores", {}),
        ("stores", {"pca": 2}),
        ("wine", {}),
        ("wine", {"encoding": "onehot"}),
        ("wine", {"distance": "jaccard"}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*boolean")
def test_the_script_reproduces_the_labels_and_the_cost(name, choices, tmp_path):
    table = read_table(SAMPLES[name].content())
    run_script(cluster(prepare(table, Recipe(**choices)), 3), tmp_path)


def test_the_script_keeps_awkward_names_as_text(tmp_path):
    recipe = Recipe(
        ("<b>w</b>", 'it\'s "h"', "cluster", "risk"), encoding="ordered", collinear="drop"
    )
    run_script(cluster(prepare(read_table(AWKWARD), recipe), 2), tmp_path)


def test_the_script_copes_with_rows_of_zeros_and_with_an_exact_fit(tmp_path):
    table = table_of({"x": [1, 1, 5], "colour": ["blue", "blue", "red"]})
    run_script(cluster(prepare(table, Recipe(scale="minmax", distance="cosine")), 1), tmp_path)
    run_script(cluster(prepare(table, Recipe(columns=("colour",))), 2), tmp_path)


def test_the_script_fits_medoids_on_the_same_sample(tmp_path, monkeypatch):
    monkeypatch.setattr("centroid_lab.app.tables.clustering.MAX_MEDOID_ROWS", 100)
    for module in ("clustering", "script"):
        monkeypatch.setattr(f"centroid_lab.app.tables.{module}.MEDOID_SAMPLE", 80)
    table = read_table(SAMPLES["penguins"].content())
    run_script(cluster(prepare(table, Recipe(method="pam")), 3), tmp_path)


def test_the_labelled_table_keeps_every_row_and_cell():
    saved = labelled_csv(cluster(prepare(read_table(AWKWARD)), 2)).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(saved), delimiter=";"))
    original = list(csv.reader(io.StringIO(AWKWARD), delimiter=";"))
    for row in original[2], original[3], original[5]:
        row[0] = "'" + row[0]
    assert [row[:5] for row in rows] == [
        ["'-b" if cell == "-b" else cell for cell in row] for row in original
    ]
    low, high = rows[3][5], rows[6][5]
    assert [row[5] for row in rows[2:]] == ["cluster 2", low, low, "", high, high, ""]
    assert {low, high} == {"1", "2"}


def test_the_report_is_one_file_in_which_names_stay_text():
    page = finish(report(cluster(prepare(read_table(AWKWARD, "<u>.csv")), 2))).decode()
    assert "&lt;b&gt;w&lt;/b&gt;" in page
    assert "&lt;i&gt;a&lt;/i&gt;" in page
    assert not any(text in page for text in ("<b>", "<i>", "<u>", "<script", "http", "src="))
    assert page.count("<circle") == 4 + 2


def test_a_count_is_tinted_by_its_share_of_its_own_row():
    groups = Groups(("many", "few"), np.array([0] * 9 + [1]))
    page = str(cross_table("kind", groups, np.array([0] * 6 + [1] * 4), 2))
    assert re.findall(r"--tint:(\d+)%", page) == ["30", "15", "0", "45"]


def test_a_one_row_table_can_be_taken_away():
    clustering = cluster(prepare(table_of({"x": [1.5]})))
    assert labelled_csv(clustering).decode("utf-8-sig").split() == ["x,cluster", "1.5,1"]
    assert b"1 cluster in your table" in finish(report(clustering))
