import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import PHONE

TRAP = (0.15, 0.35), (0.25, 0.35), (0.4, 0.7), (0.78, 0.5)


def endings(lab):
    return lab.frame.get_by_role("button", name="Replay ending")


def error_on_screen(lab):
    points, centroids = lab.source("points"), lab.source("centroids")
    return sum(((points[axis] - centroids[axis][points["label"]]) ** 2).sum() for axis in "xy")


def test_a_learner_goes_through_every_tab(home, visit):
    lab = visit(home, "lesson=starts")
    expect(lab.status).to_contain_text("times the best")
    kinds = endings(lab).count()
    lab.frame.get_by_label("Group look-alikes").uncheck()
    expect(endings(lab).nth(kinds)).to_be_attached()
    names = endings(lab).all_inner_texts()
    assert sum(int(re.search(r"(\d+) start", name)[1]) for name in names) == 100
    endings(lab).first.click()
    expect(lab.status).to_contain_text("the best found")
    assert f"error {error_on_screen(lab):,.0f}" in names[0].splitlines()

    lab.press("Rules").press("Farthest first").press("Run to end")
    expect(lab.status).to_contain_text("the best found")
    expect(lab.frame.get_by_text("100 reach the best")).to_be_visible()

    lab.press("Trap it").click_plot(*TRAP).press("Run to end")
    expect(lab.status).to_contain_text("Trapped!")
    expect(lab.reload().frame.get_by_text("Challenges: 1 of 3 met")).to_be_visible()

    lab.press("Basins")
    expect(lab.status).to_contain_text("ending A")
    lab.click_plot((0.9, 0.1), plot="Basin map")
    expect(lab.status).to_contain_text("times the best")
    shares = lab.frame.locator(".starts-gallery").inner_text()
    lab.frame.get_by_role("button", name="Centroid 1 at").hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.spot(0.2, 0.35, "Basin map"), steps=4)
    lab.page.mouse.up()
    expect(lab.frame.locator(".starts-gallery")).not_to_have_text(shares, use_inner_text=True)
    expect(lab.status).to_contain_text("the best found")

    lab.press("Hard shapes")
    expect(lab.status).to_contain_text("is lower than the true groups")
    assert f"{error_on_screen(lab):,.0f}" in lab.status.inner_text()
    lab.press("Start on the true means").press("Run to end")
    expect(lab.status).to_contain_text("in the wrong group")


def test_the_challenge_and_the_map_work_by_keyboard(served, visit):
    lab = visit(served, "lesson=starts&tab=trap")
    keys = lab.page.keyboard
    lab.frame.get_by_role("button", name="Crosshair").focus()
    for key in ["Enter"] * 3 + ["Shift+ArrowLeft", "Enter"]:  # three in one place
        keys.press(key)
    lab.settle().button("Run to end").press("Enter")
    expect(lab.status).to_contain_text("Converged")
    assert len(lab.source("centroids")["x"]) == 4

    lab.button("Basins").press("Enter")
    expect(lab.status).to_contain_text("ending A")
    lab.frame.get_by_role("button", name="Centroid 4 at").focus()
    for key in ["Shift+ArrowRight"] * 3 + ["Shift+ArrowUp"] * 3:
        keys.press(key)
    expect(lab.status).to_contain_text("times the best")


def test_a_large_map_can_be_cancelled(served, visit):
    lab = visit(served, "lesson=starts&tab=basins&data=uniform&n=5000&k=10")
    expect(lab.press("Cancel").status).to_contain_text("Resume")
    expect(lab.button("Resume")).to_be_focused()
    expect(lab.press("Resume").frame.get_by_role("progressbar")).to_be_visible()
    lab.press("Cancel")


def test_every_tab_fits_a_phone_and_takes_taps(served, visit):
    lab = visit(served, "lesson=starts&tab=trap", **PHONE)
    for share in TRAP:
        lab.page.touchscreen.tap(*lab.spot(*share))
    lab.settle().button("Run to end").tap()
    expect(lab.status).to_contain_text("Trapped!")
    assert np.ptp(lab.source("points")["label"]) == 3
    for tab in "Endings", "Rules", "Basins", "Hard shapes":
        lab.button(tab).tap()
        expect(lab.settle().frame.get_by_role("progressbar")).to_have_count(0)
        assert lab.frame.evaluate("document.documentElement.scrollWidth") == 390
