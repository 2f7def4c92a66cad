"""The exporter's output, opened where teachers put it."""

import gzip
import json
import subprocess

import pytest
from playwright.sync_api import expect

from centroid_lab.app.export import pins
from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.servers import COMMAND, folder_server
from tests.browser.test_kmeans import CORNERS, centroid, xy
from tests.browser.test_your_data import upload


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """A folder holding `site/`, `lesson.html` and a course page for each."""
    output = tmp_path_factory.mktemp("output")
    for target, page in (("site/", "folder.html"), ("lesson.html", "file.html")):
        command = [*COMMAND, "export", target]
        done = subprocess.run(command, cwd=output, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        (output / "progress.txt").write_text(done.stderr)
        frame = (
            f'<iframe sandbox="allow-scripts" src="{target}" width="1240" height="690"></iframe>'
        )
        (output / page).write_text(f'<link rel="icon" href="data:,">{frame}')
    return output


def enter_frame(lab, address):
    lab.page.goto(address)
    lab.frame = lab.page.wait_for_selector("iframe").content_frame()


def use_the_whole_app(lab):
    lab.ready().click_plot(*CORNERS).step()
    assert set(lab.source("points")["label"]) == {0, 1, 2, 3}

    centroid(lab, 1).hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.spot(0.9, 0.6), steps=4)
    lab.page.mouse.up()
    assert xy(lab.settle(), "centroids")[0] == pytest.approx([95.6, 27.4], abs=1)

    before = xy(lab, "points")
    assert (xy(lab.press("New points"), "points") != before).any()

    saved = {"format": "centroid-lab", "version": 1, "fields": {"data": "rings", "n": 120}}
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(saved).encode()}
    lab.frame.get_by_label("Open lesson file").set_input_files(file)
    expect(lab.frame.get_by_role("button", name="Rings")).to_have_attribute("aria-pressed", "true")
    assert len(xy(lab.settle(), "points")) == 120
    assert lab.problems == []


def test_the_single_file_is_the_whole_app_from_disk_and_offline(lab, output):
    lab.context.set_offline(True)
    lab.page.goto((output / "lesson.html").as_uri())
    use_the_whole_app(lab)


def test_the_single_file_is_the_whole_app_in_a_frame_that_allows_only_scripts(lab, output):
    with folder_server(output) as host:
        enter_frame(lab, f"{host}file.html")
        use_the_whole_app(lab)
        for entry in LESSONS.values():
            lab.frame.get_by_role("link", name=entry.title, exact=True).click()
            assert lab.settle().frame.title() == f"{entry.title} · Centroid Lab"
            expect(lab.alert).to_be_empty()
        rows = "".join(f"{i % 2 * 50 + i},{i % 2 * 9}\n" for i in range(12))
        upload(lab, "sizes.csv", f"größe,poids\n{rows}".encode("cp1252"))
        expect(lab.status).to_contain_text("clusters in 12 rows")
        assert lab.problems == []


def test_a_folder_opened_where_it_cannot_work_says_what_to_do_instead(lab, output):
    lab.page.goto((output / "site" / "index.html").as_uri())
    expect(lab.frame.locator(".load-failure")).to_contain_text("has to come from a web server")
    with folder_server(output) as host:
        enter_frame(lab, f"{host}folder.html")
        expect(lab.frame.locator(".load-failure")).to_contain_text("Add allow-same-origin")


def test_a_single_file_that_was_cut_short_says_so(lab, output, tmp_path):
    (tmp_path / "cut.html").write_bytes((output / "lesson.html").read_bytes()[:3_000_000])
    lab.page.goto((tmp_path / "cut.html").as_uri())
    expect(lab.frame.locator(".load-failure")).to_contain_text("This file is cut short")


@pytest.mark.parametrize("files", ["site/**/*.*", "lesson.html"])
def test_a_whole_export_is_at_most_12_megabytes_gzipped(output, files):
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in output.glob(files))
    assert 5e6 < size <= 12e6


@pytest.mark.parametrize("file", ["site/LICENCES.txt", "lesson.html"])
def test_the_licence_of_everything_shipped_is_kept(output, file):
    text = (output / file).read_text(encoding="utf-8").lower()
    for name, version in (pins.WHEELS | pins.FALLBACK_WHEELS).items():
        assert f"{name.replace('-', '_')}-{version}.dist-info/licen" in text
    assert "mozilla public license version 2.0" in text
    assert "python software foundation license" in text


def test_a_second_export_downloads_and_compiles_nothing(output):
    assert (output / "progress.txt").read_text().splitlines() == ["Writing lesson.html"]
