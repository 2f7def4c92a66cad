"""The app in frames of course pages on another port, built from the recipes in the docs."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.servers import COMMAND, folder_server, npm_package
from tests.browser.test_kmeans import CORNERS, xy
from tests.documents import code_blocks

ICON = '<!doctype html><link rel="icon" href="data:,">'
FILLER = '<div style="height: 2000px"></div>'


def recipe(heading, language="html"):
    return code_blocks("docs/embedding.md", language, heading)[0]


@pytest.fixture
def course(tmp_path, lab):
    """Opens a page with this HTML, and returns its frames."""
    with folder_server(tmp_path) as host:

        def open_page(html=None):
            if html:
                (tmp_path / "index.html").write_text(ICON + html, encoding="utf-8")
            lab.page.goto(host)
            return [frame.content_frame() for frame in lab.page.query_selector_all("iframe")]

        yield open_page
    assert lab.problems == []


def converge(lab):
    lab.ready().click_plot(*CORNERS).step()
    x0, y0, x1, y1 = map(float, lab.frame.get_attribute("[data-pointer]", "data-box").split())
    shares = (xy(lab, "centroids") - (x0, y1)) / (x1 - x0, y0 - y1)
    assert shares.ravel() == pytest.approx(sum(CORNERS, ()), abs=0.01)
    expect(lab.press("Run to end").status).to_contain_text("Converged")


def scrolls(lab, extent):
    return lab.frame.evaluate(
        f"document.documentElement.scroll{extent} > document.documentElement.client{extent} + 1"
    )


def test_a_teachers_snippet_works_in_a_page_like_canvas(home, visit, lab, course):
    teacher = visit(home, "data=moons&seed=4").press("Share").press("Embed")
    teacher.frame.get_by_label("Data sets").last.uncheck()
    teacher.frame.get_by_label("Prompt for students").fill("Is <b>K</b> 2 & more?")
    snippet = (
        teacher.press("Copy iframe snippet").frame.get_by_label("Iframe snippet").input_value()
    )

    (lab.frame,) = course(snippet + recipe("Height") + FILLER)
    converge(lab)
    assert (xy(lab, "points") == xy(teacher, "points")).all()
    expect(lab.frame.locator(".prompt")).to_have_text("Is <b>K</b> 2 & more?")
    expect(lab.frame.get_by_role("navigation").or_(lab.button("Rings"))).to_have_count(0)

    lab.unfold("Try this").page.wait_for_timeout(500)
    assert not scrolls(lab, "Height")
    lab.page.mouse.move(*lab.spot(0.5, 0.5))
    before = lab.page.evaluate("scrollY")
    lab.page.mouse.wheel(0, 300)
    lab.page.wait_for_function(f"scrollY > {before} + 200")
    assert lab.context.cookies() == []
    assert lab.frame.evaluate("localStorage.length + sessionStorage.length") == 0


def test_two_frames_on_a_page_like_moodle_are_independent(home, lab, course):
    frame = f'<iframe src="{home}?embed=1&seed={{}}" width="100%" height="700"></iframe>'
    first, second = course(frame.format(1) + frame.format(2))
    lab.frame = first
    converge(lab)
    lab.frame = second
    assert len(xy(lab.ready(), "centroids")) == 0
    lab.click_plot(CORNERS[0]).page.keyboard.press("ArrowRight")
    expect(lab.status).to_contain_text("joined")
    expect(first.get_by_role("status")).to_contain_text("Converged")
    assert lab.page.evaluate("history.length") <= 2  # the course page's Back button is left alone


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_fits_a_narrow_frame_and_tells_its_height(served, lab, course, lesson):
    frame = f'<iframe src="{served}?embed=1&lesson={lesson}" width="360" height="200"></iframe>'
    (lab.frame,) = course(frame + recipe("Height"))
    expect(lab.ready().frame.locator("progress")).to_have_count(0)
    lab.page.wait_for_timeout(500)
    assert not scrolls(lab, "Width")
    assert not scrolls(lab, "Height")


def test_the_mkdocs_recipe(lab, course, tmp_path, tmp_path_factory):
    project = tmp_path_factory.mktemp("mkdocs")
    subprocess.run([*COMMAND, "export", "docs/lab/"], cwd=project, check=True)
    (project / "docs/index.md").write_text(recipe("MkDocs", "markdown"))
    # MkDocs' own theme fetches its highlighter from another host.
    (project / "mkdocs.yml").write_text("site_name: A\ntheme: {name: mkdocs, highlightjs: false}")
    build = [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path]
    subprocess.run(build, cwd=project, check=True)
    (lab.frame,) = course()
    converge(lab)


def test_the_reveal_js_recipe(lab, course, tmp_path, tmp_path_factory):
    shutil.copytree(npm_package("reveal.js", 5, tmp_path_factory) / "dist", tmp_path / "dist")
    subprocess.run([*COMMAND, "export", "lab/"], cwd=tmp_path, check=True)
    (lab.frame,) = course(
        '<link rel="stylesheet" href="dist/reveal.css"><div class="reveal"><div class="slides">'
        f"{recipe('reveal.js')}<section>Next</section></div></div>"
        '<script src="dist/reveal.js"></script><script>Reveal.initialize()</script>'
    )
    converge(lab)
    assert not scrolls(lab, "Width")
    assert not scrolls(lab, "Height")
    for turn in ("next", "prev"):
        lab.page.evaluate(f"Reveal.{turn}()")
        lab.page.wait_for_timeout(1000)
    expect(lab.status).to_contain_text("Converged")
