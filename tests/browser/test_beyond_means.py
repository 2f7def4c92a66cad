import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE


def drag(lab, name, to, plot="Clustering plot"):
    lab.frame.get_by_role("button", name=name).first.hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.spot(*to, plot), steps=4)
    lab.page.mouse.up()
    lab.settle()


def groups(lab, method):
    return lab.frame.get_by_role("img", name=f"{method} groups").get_attribute("aria-label")


def step_to_the_end(lab):
    told = [lab.status.inner_text()]
    while "Converged" not in told[-1]:
        told.append(lab.step().status.inner_text())
        assert told[-1] != told[-2]
    return told[-1]


def test_a_learner_goes_through_every_tab(home, visit):
    lab = visit(home, "lesson=beyond-means")
    drag(lab, "Outlier at", (0.98, 0.02))
    expect(lab.status).to_contain_text("the mean by 2.8, the median by 0.7 and the medoid by 0.")
    points = lab.source("points")
    drag(lab, "Your centre at", (points["x"].mean() / 30, 1 - points["y"].mean() / 20))
    expect(lab.status).to_contain_text("no place beats it")
    lab.press("Absolute error")
    drag(lab, "Your centre at", (7 / 30, 1 - 8 / 20))
    expect(lab.status).to_contain_text("You found the median")

    lab.press("Side by side")
    assert "k-means 0, k-medians 118" in step_to_the_end(lab)
    drag(lab, "Centre 1 at", (0.5, 0.2), "k-medians plot")
    places = [
        lab.frame.get_by_role("button", name=f"{noun} 1 at").get_attribute("style")
        for noun in ("Centroid", "Centre", "Medoid")
    ]
    assert len(set(places)) == 1

    lab.press("Categories")
    step_to_the_end(lab)
    modes, means = groups(lab, "k-modes"), groups(lab, "k-means")
    expect(lab.press("Shuffle the codes").status).to_contain_text("nobody in k-modes")
    assert groups(lab, "k-modes") == modes
    assert groups(lab, "k-means") != means
    expect(lab.press("Change two minds").frame.get_by_text("mode is Coffee")).to_be_visible()
    means = groups(lab, "k-means")
    assert groups(lab.reload(), "k-means") == means


def test_the_median_can_be_found_by_keyboard(served, visit):
    lab = visit(served, "lesson=beyond-means&score=absolute")
    lab.frame.get_by_role("button", name="Your centre at").focus()
    for key in ["Shift+ArrowLeft"] * 3 + ["ArrowLeft"] * 2 + ["Shift+ArrowUp"] + ["ArrowUp"] * 2:
        lab.page.keyboard.press(key)
    expect(lab.status).to_contain_text("You found the median")
    lab.button("Side by side").press("Enter")
    lab.settle().page.keyboard.press("ArrowRight")
    expect(lab.status).to_contain_text("Each point joined")


def test_every_tab_fits_a_phone_and_takes_taps(served, visit):
    lab = visit(served, "lesson=beyond-means", **PHONE)
    lab.page.touchscreen.tap(*lab.spot(0.3, 0.3))
    expect(lab.status).to_contain_text("Your squared error")
    for tab in "Side by side", "Categories":
        lab.button(tab).tap()
        expect(lab.settle().button("Step:")).to_be_in_viewport()
        lab.button("Step:").tap()
        expect(lab.status).to_contain_text("joined")
        assert lab.frame.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("places", ["27,16~17,5", "7.5,8~7,8", "7,8.5~9,9", "1,1~7,7"])
def test_no_two_names_overlap_however_close_the_centres(served, visit, places):
    lab = visit(served, f"lesson=beyond-means&places={places}")
    names = lab.frame.get_by_text(re.compile("^(mean|median|medoid|outlier|your centre)$"))
    boxes = [name.bounding_box() for name in names.and_(lab.frame.locator(".mark > span")).all()]
    assert len(boxes) >= 3
    for one, other in combinations(boxes, 2):
        assert any(
            one[start] + one[size] <= other[start] or other[start] + other[size] <= one[start]
            for start, size in (("x", "width"), ("y", "height"))
        )


def test_the_three_plots_stay_level_on_a_tablet(served, visit):
    tablet = {"width": 768, "height": 1024}
    lab = visit(served, "lesson=beyond-means&tab=compare&step=99", viewport=tablet)
    tops = {lab.spot(0, 0, f"k-{name} plot")[1] for name in ("means", "medians", "medoids")}
    assert len(tops) == 1
