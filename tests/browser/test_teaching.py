"""The teacher's tools: Share, pictures, presenting and the worksheet."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.ui.palette import COLOURS
from tests.browser.test_kmeans import CORNERS, xy


def saved_by(lab, button):
    with lab.page.expect_download() as download:
        lab.button(button).click()
    return download.value.path().read_bytes()


def test_a_copied_link_shows_the_same_step_with_the_teachers_choices(home, visit):
    teacher = visit(home, "theme=dark", permissions=["clipboard-read"])
    teacher.click_plot(*CORNERS).step().step().press("Share")
    teacher.frame.get_by_role("dialog").get_by_label("Elbow curve").uncheck()
    teacher.frame.get_by_label("Prompt for students").fill("<img src=x> Why?")
    expect(teacher.press("Copy link").button("Copy link ✓")).to_be_visible()
    link = teacher.page.evaluate("navigator.clipboard.readText()")
    expect(teacher.press("QR code").frame.get_by_role("img", name="QR code")).to_be_visible()
    teacher.page.keyboard.press("Escape")
    expect(teacher.button("Share")).to_be_focused()

    student = visit(link)
    assert "theme" not in link
    assert student.status.inner_text() == teacher.status.inner_text()
    assert (xy(student, "centroids") == xy(teacher, "centroids")).all()
    expect(student.frame.locator(".prompt")).to_have_text("<img src=x> Why?")
    expect(student.frame.locator(".verdict")).to_have_count(0)
    expect(teacher.frame.locator(".verdict")).to_have_count(1)


def test_the_plot_and_its_run_are_saved_as_pictures(home, visit, tmp_path):
    lab = visit(home).click_plot(*CORNERS).press("Run to end")
    steps = int(lab.frame.get_by_label("Timeline", exact=True).input_value())
    lab.press("Share").press("Pictures")

    plot = Image.open(io.BytesIO(saved_by(lab, "Plot as PNG"))).convert("RGB")
    assert plot.size == (1500, 1000)
    for (x, y), colour in zip(xy(lab, "centroids"), COLOURS, strict=False):
        across, down = round((x + 7) / 114 * 1500), round((73 - y) / 76 * 1000)
        patch = np.array(plot.crop((across - 15, down - 15, across + 15, down + 15)))
        assert (patch == ImageColor.getrgb(colour)).all(axis=2).mean() > 0.3

    frames = zipfile.ZipFile(io.BytesIO(saved_by(lab, "Run as PNG frames")))
    assert len({frames.read(name) for name in frames.namelist()}) == steps + 1

    (tmp_path / "run.svg").write_bytes(saved_by(lab, "Run as an animation"))
    lab.page.goto((tmp_path / "run.svg").as_uri())
    for seconds, caption in ((0.1, "The start."), (1.2 * steps + 0.1, "Converged!")):
        lab.page.evaluate(f"document.rootElement.setCurrentTime({seconds})")
        expect(lab.page.get_by_text(caption)).to_be_visible()


def test_a_clicker_drives_the_projected_view_and_lights_the_pseudocode(home, visit):
    lab = visit(home, viewport={"width": 1920, "height": 1080}).click_plot(*CORNERS)
    lit = lab.press("Present").frame.locator(".pseudocode [aria-current]")
    expect(lit).to_have_text("place K centroids")
    keys = {"PageDown": "give each point", "ArrowRight": "move each centroid", "PageUp": "give"}
    for key, line in keys.items():
        lab.page.keyboard.press(key)
        expect(lit).to_contain_text(line)
    expect(lab.press("Run to end").frame.locator("[aria-current]")).to_contain_text("until")
    assert lab.status.evaluate("text => parseFloat(getComputedStyle(text).fontSize)") >= 36
    assert lab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    lab.page.keyboard.press("Escape")
    expect(lab.button("Present")).to_be_visible()


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_clicker_changes_something_in_every_lesson(served, visit, lesson):
    lab = visit(served, f"present=1&lesson={lesson}" + "&rule=random" * (lesson == "kmeans"))
    expect(lab.frame.locator("progress")).to_have_count(0)
    if lesson == "anything":  # there is nothing to step until a medoid is picked
        lab.press("friend")
    before = lab.frame.locator("main").inner_text()
    lab.page.keyboard.press("PageDown")
    expect(lab.frame.locator("main")).not_to_have_text(before, use_inner_text=True)


def test_the_worksheet_prints_on_two_pages_with_answers_only_on_the_second(home, visit, tmp_path):
    lab = visit(home).press("Worksheet").press("10")
    (tmp_path / "sheet.html").write_bytes(saved_by(lab, "Save as HTML"))
    lab.page.goto((tmp_path / "sheet.html").as_uri())
    sheet, key = (lab.page.locator(".sheet").nth(index).locator("td") for index in (0, 1))
    assert set(sheet.all_inner_texts()) == {""}
    assert sum(map(bool, key.all_inner_texts())) == 3 * (2 + 3 * 10 + 1)
    for paper in ("A4", "Letter"):
        assert b"/Count 2" in lab.page.pdf(format=paper)


def test_back_returns_from_an_opened_lesson_file_to_the_lesson_before(served, visit, tmp_path):
    lab = visit(served, "lesson=preparing")
    (tmp_path / "lesson.json").write_bytes(saved_by(lab, "Save lesson file"))
    lab.open(served, "lesson=roles")
    lab.frame.locator("footer [type=file]").set_input_files(tmp_path / "lesson.json")
    expect(lab.page).to_have_title("Preparing · Centroid Lab")
    lab.page.go_back()
    expect(lab.page).to_have_title("Roles · Centroid Lab")


@pytest.mark.parametrize(
    ("query", "width", "button"),
    [
        ("lesson=anything", 700, "Step:"),
        ("lesson=beyond-means&tab=compare", 700, "New start"),
        ("lesson=roles&chapter=3", 960, "Mark reps and managers"),
    ],
)
def test_the_main_button_is_in_sight_in_a_frame(served, visit, query, width, button):
    lab = visit(served, f"embed=1&{query}", viewport={"width": width, "height": 700})
    expect(lab.button(button)).to_be_in_viewport(ratio=1)
