"""Where an upload goes, and what a large one does to the page."""

import os
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.servers import free_port, running
from tests.browser.test_your_data import download, upload

SECRET = "zebrafish"
SMALL = f"{SECRET},weight,team\n" + "1.5,2,red\n2,2.5,red\n9,9,blue\n9.5,8,blue\n" * 5
# Records each file that Python opens for writing, whatever library does so and wherever it is.
WATCHED = """
import os, sys
from centroid_lab.app.cli import main
record = open(sys.argv.pop(1), "w", buffering=1)
def watch(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        print(details[0], file=record)
sys.addaudithook(watch)
main()
"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("upload") / "large.csv"
    rows = (",".join([f"{row % 2 * 9 + row % 97 / 100:.6f}"] * 20) for row in range(150_000))
    path.write_text("\n".join(rows))
    return path


def test_an_upload_reaches_neither_the_disk_nor_another_visitor(visit, tmp_path):
    port, record = free_port(), tmp_path / "written"
    command = [sys.executable, "-B", "-c", WATCHED, record, "--no-browser", "--port", str(port)]
    with running(command, port, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}):
        owner = visit(f"http://127.0.0.1:{port}/", "lesson=your-data")
        expect(owner.status).to_contain_text("342 rows")
        before = record.read_text()
        upload(owner, "private.csv", SMALL.encode())
        expect(owner.status).to_contain_text("in 20 rows")
        owner.press("Take away")
        assert SECRET.encode() in download(owner, "table")
        assert SECRET.encode() in download(owner, "report")
        download(owner, "script")

        other = visit(owner.link())
        expect(other.alert).to_contain_text("does not travel in a link")
        expect(other.status).to_contain_text("342 rows")
        assert other.frame.get_by_text(SECRET).count() == other.button("private.csv").count() == 0
        assert record.read_text() == before
        assert list(tmp_path.iterdir()) == [record]
        owner.page.close()
        other.page.close()


def test_the_exported_build_sends_nothing_of_a_table_anywhere(exported, visit):
    lab, sent = visit(exported, "lesson=your-data"), []
    lab.context.on("request", lambda request: sent.append((request.method, request.url)))
    lab.page.on("websocket", lambda socket: sent.append(("SOCKET", socket.url)))
    upload(lab, f"{SECRET}.csv", SMALL.encode())
    expect(lab.status).to_contain_text("in 20 rows")
    assert all(method == "GET" and SECRET not in url for method, url in sent)


def test_a_large_file_can_be_cancelled_on_its_way_and_while_it_is_read(home, visit, large):
    lab = visit(home, "lesson=your-data&k=3")
    expect(lab.status).to_contain_text("3 clusters in 342 rows")
    for stage in "Opening large.csv", "Reading":
        lab.frame.get_by_label("Open a file").set_input_files(large)
        lab.frame.locator(f"progress[aria-label='{stage}'][value]").wait_for()
        lab.press("Cancel")
        expect(lab.frame.get_by_role("progressbar")).to_have_count(0)
        expect(lab.status).to_contain_text("3 clusters in 342 rows")
    assert lab.button("large.csv").count() == 0


def test_a_file_chosen_during_an_upload_replaces_it(served, visit, large):
    lab = visit(served, "lesson=your-data")
    lab.frame.get_by_label("Open a file").set_input_files(large)
    lab.frame.get_by_role("progressbar", name="Opening").wait_for()
    upload(lab, "small.csv", SMALL.encode())
    expect(lab.status).to_contain_text("in 20 rows")
    expect(lab.frame.get_by_role("progressbar")).to_have_count(0)


def test_another_visitor_is_answered_while_a_large_file_is_read(served, visit, large):
    owner, other = visit(served, "lesson=your-data"), visit(served)
    owner.frame.get_by_label("Open a file").set_input_files(large)
    reading = owner.frame.get_by_role("progressbar", name="Reading")
    reading.wait_for()
    other.press("New points")
    assert reading.is_visible()
    expect(owner.status).to_contain_text("in 150,000 rows", timeout=120_000)
    expect(owner.frame.get_by_text("A random sample of 5,000 of the 150,000")).to_be_visible()


def test_a_lesson_file_brings_the_work_to_another_visitor(home, visit):
    lab = visit(home, "lesson=your-data")
    upload(lab, "mine.csv", SMALL.encode())
    expect(lab.status).to_contain_text("in 20 rows")
    lab.unfold("Recipe").frame.get_by_role("combobox", name="Scaling").select_option(index=0)
    lab.press("Compare recipes").press("Try the recipes").press("Use recipe 2")
    expect(lab.button("Use recipe 2")).to_have_text("In use")
    lab.press("blue").step()
    expect(lab.status).to_contain_text("Press Step")
    told = lab.step().status.inner_text()
    with lab.page.expect_download() as started:
        lab.press("Save lesson file")

    other = visit(home)
    other.frame.get_by_label("Open lesson file").set_input_files(started.value.path())
    expect(other.status).to_have_text(told)
    expect(other.button("Use recipe 2")).to_have_text("In use")
    expect(other.button("blue")).to_have_attribute("aria-pressed", "true")
    assert other.link() == lab.link()
