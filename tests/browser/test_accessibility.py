"""axe-core on every tab of every lesson, with all folds open."""

import pytest

from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.driver import PHONE
from tests.browser.servers import npm_package

UNDER_WAY = {"kmeans": "&rule=random", "choosing-k": "&guess=5"}  # so that there is more to see
SERIOUS = """async () => (await axe.run()).violations
  .filter(({impact}) => impact === "serious" || impact === "critical")
  .map(({id, nodes}) => `${id}: ${nodes.slice(0, 3).map((node) => node.html.slice(0, 200))}`)"""
UNDESCRIBED = """plots => plots.filter((plot) => !plot.getAttribute("aria-description"))
  .map((plot) => plot.ariaLabel)"""
# Name tags and chart columns are taken out of the tab order: other buttons do what they do.
UNREACHED = """lab => [...lab.querySelectorAll("[data-action]:not(details), [data-pointer]")]
  .filter((each) => each.checkVisibility() && each.getAttribute("tabindex") !== "-1")
  .filter((each) => ![each, ...each.querySelectorAll("button")].some(({reached}) => reached))
  .map((each) => each.cloneNode().outerHTML)"""


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    return npm_package("axe-core", 4, tmp_path_factory) / "axe.min.js"


def each_tab(lab):
    tabs = lab.frame.locator(".tabs").first.get_by_role("button")
    for position in range(max(tabs.count(), 1)):
        if tabs.count():
            tabs.nth(position).click()
        lab.settle().frame.wait_for_selector("progress", state="detached")
        lab.frame.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
        if lab.button("Step:").count() and lab.button("Step:").is_enabled():
            lab.step()
        lab.page.wait_for_timeout(400)
        yield lab.settle()


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_serious_finding_in_light_or_dark(served, visit, axe, lesson):
    lab = visit(served, f"lesson={lesson}{UNDER_WAY.get(lesson, '')}")
    lab.page.add_script_tag(path=axe)
    findings = []
    for _ in each_tab(lab):
        assert lab.status.count() == 1
        findings += lab.frame.locator("[data-plot]").evaluate_all(UNDESCRIBED)
        for scheme in ("light", "dark"):
            lab.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            findings += lab.page.evaluate(SERIOUS)
    assert sorted(set(findings)) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_nothing_spills_off_a_phone(served, visit, lesson):
    lab = visit(served, f"lesson={lesson}{UNDER_WAY.get(lesson, '')}", **PHONE)
    widths = {lab.page.evaluate("document.documentElement.scrollWidth") for _ in each_tab(lab)}
    assert widths == {390}


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_tab_key_reaches_every_control(served, visit, lesson):
    lab = visit(served, f"lesson={lesson}{UNDER_WAY.get(lesson, '')}")
    root = lab.frame.locator(".lab")
    root.evaluate("lab => lab.addEventListener('focusin', ({target}) => (target.reached = true))")
    for _ in each_tab(lab):
        lab.frame.get_by_role("link").first.focus()
        for _ in range(root.locator("a, button, input, select, textarea, summary").count() + 20):
            lab.page.keyboard.press("Tab")
        assert root.evaluate(UNREACHED) == []
