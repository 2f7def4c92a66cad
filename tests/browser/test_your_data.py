import csv
import io
import zipfile

import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.servers import app_server

MARKUP = "<img src=x onerror=console.error(1)>"
ROWS = [
    ["name", "<b>height</b>", "weight", "team"],
    *(
        [f"{MARKUP}{i}", 150 + i % 2 * 30 + i / 10, 50 + i % 2 * 40 + i % 5, "=AB"[: 2 + i % 2]]
        for i in range(20)
    ),
]


def upload(lab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    lab.frame.get_by_label("Open a file").set_input_files(file)


def download(lab, name):
    with lab.page.expect_download() as started:
        lab.press(f"Download the {name}")
    return started.value.path().read_bytes()


def test_penguins_are_clustered_highlighted_stepped_through_and_compared(home, visit):
    lab = visit(home, "lesson=your-data")
    expect(lab.status).to_contain_text("2 clusters in 342 rows; 2 left out")
    expect(lab.frame.get_by_text("keeps 88% of their variance")).to_be_visible()
    lab.press("More clusters")
    expect(lab.status).to_contain_text("is 379.")
    assert sorted(np.bincount(lab.source("points")["label"])) == [87, 123, 132]

    lab.press("Gentoo")
    expect(lab.status).to_contain_text("has all 123 rows")
    assert len(lab.source("highlighted")["x"]) == 123
    result = lab.press("Gentoo").source("points")["label"]

    lab.step()
    expect(lab.status).to_contain_text("Press Step")
    lab.step().step()
    told = lab.status.inner_text()
    assert "moved" in told
    expect(lab.reload().status).to_have_text(told)
    lab.press("Run to end")
    expect(lab.status).to_contain_text("Converged")
    assert np.array_equal(lab.source("points")["label"], result)

    lab.unfold("Columns to cluster").frame.get_by_role("checkbox", name="island").check()
    expect(lab.status).to_contain_text("k-medoids")
    lab.press("Stores")
    expect(lab.status).to_contain_text("2 clusters in 150 rows")
    lab.press("Compare recipes").press("Try the recipes").press("Use recipe 2")
    expect(lab.button("Use recipe 2")).to_have_text("In use")


def test_a_workbook_goes_in_and_its_results_come_out_as_text(home, visit):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    for cell in book.active["D"]:
        cell.data_type = "s"
    book.save(saved)
    lab = visit(home, "lesson=your-data")
    upload(lab, "team.xlsx", saved.getvalue())
    expect(lab.status).to_contain_text("2 clusters in 20 rows")
    expect(lab.frame.get_by_text("Set apart by").first).to_contain_text("<b>height</b>")
    lab.frame.get_by_role("button", name="Crosshair").focus()
    for key in ["Shift+ArrowRight"] * 2 + ["Enter"]:
        lab.page.keyboard.press(key)
    expect(lab.frame.get_by_role("tooltip")).to_contain_text("<img src=x")

    upload(lab, "wide.csv", b"1," * 600)
    expect(lab.alert).to_contain_text("the limit is 500")
    expect(lab.status).to_contain_text("2 clusters in 20 rows")
    assert "team" not in lab.link()

    lab.press("Take away")
    rows = list(csv.reader(io.StringIO(download(lab, "table").decode("utf-8-sig"))))
    assert rows[1] == [f"{MARKUP}0", "150", "50", "'=A", rows[3][4]]
    assert b"&lt;b&gt;height" in download(lab, "report")
    assert "reproduce.py" in zipfile.ZipFile(io.BytesIO(download(lab, "script"))).namelist()
    expect(lab.reload().status).to_contain_text("2 clusters in 20 rows")


def test_on_a_phone_a_pasted_table_is_corrected_in_the_preview(served, visit):
    lab = visit(served, "lesson=your-data", **PHONE)
    expect(lab.status).to_contain_text("342 rows")
    lab.button("Paste").tap()
    lab.frame.get_by_role("textbox").fill("a;b\n3.750;1\n950;2\n2.100;7\n900;3")
    lab.button("Cluster this").tap()
    expect(lab.status).to_contain_text("could mean 3750 or 3.750")
    lab.frame.get_by_role("combobox", name="Decimal mark").select_option(label="Comma")
    expect(lab.status).to_contain_text("4 rows")
    for tab in "Profiles", "Compare recipes", "What was done", "Take away", "Preview":
        lab.press(tab)
        assert lab.frame.evaluate("document.documentElement.scrollWidth") == 390
    expect(lab.frame.get_by_text("900 to 3,750")).to_be_visible()
    lab.frame.get_by_role("combobox", name="Read b as").select_option(label="Category")
    expect(lab.frame.get_by_role("checkbox", name="b", exact=True)).not_to_be_checked()


def test_a_file_named_on_the_command_line_opens_in_the_lesson(visit, tmp_path):
    (tmp_path / "sizes.csv").write_text("x,y\n" + "0,0.5\n1,0\n9,9\n9,10\n" * 5)
    with app_server(str(tmp_path / "sizes.csv")) as address:
        lab = visit(address)
        expect(lab.status).to_contain_text("in 20 rows")
        expect(lab.button("sizes.csv")).to_have_attribute("aria-pressed", "true")
        lab.page.close()


def test_the_lesson_can_be_worked_by_keyboard_alone(served, visit):
    lab = visit(served, "lesson=your-data")
    expect(lab.status).to_contain_text("342 rows")

    def reach(control, key="Enter"):
        for _ in range(80):
            lab.page.keyboard.press("Tab")
            if control.evaluate("element => element.matches(':focus')"):
                break
        expect(control).to_be_focused()
        lab.page.keyboard.press(key)
        lab.settle()

    with lab.page.expect_file_chooser():
        reach(lab.frame.get_by_label("Open a file"), "Space")
    reach(lab.button("Paste"))
    reach(lab.frame.get_by_role("textbox"), "x")
    lab.page.keyboard.type(",y,team\n1,1.5,red\n2,oops,red\n2,2,red\n9,8,blue\n8,9,blue")
    reach(lab.button("Cluster this"))
    expect(lab.frame.get_by_text("1 cell could not be read.")).to_be_visible()
    reach(lab.button("More clusters"))
    expect(lab.status).to_contain_text("clusters in 4 rows; 1 left out")
    reach(lab.button("blue"), "Space")
    expect(lab.status).to_contain_text("team: blue")
    reach(lab.button("See every choice"))
    expect(lab.frame.get_by_text("such as “oops”")).to_be_in_viewport()
    reach(lab.button("Take away"))
    with lab.page.expect_download():
        reach(lab.button("Download the table"))
