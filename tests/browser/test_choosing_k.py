import re

import numpy as np
from playwright.sync_api import expect
from sklearn.metrics import silhouette_samples

from tests.browser.driver import PHONE

LESSON = "lesson=choosing-k"


def pick(lab, group, name):
    return lab.frame.get_by_role("group", name=group, exact=True).get_by_text(name, exact=True)


def places(source):
    return np.column_stack([source["x"], source["y"]])


def named_points(lab):
    """The rows of the points that the narration speaks of."""
    first, second = re.match(r"Points? (\d+)(?: and (\d+))?", lab.status.inner_text()).groups()
    return sorted(int(number) - 1 for number in (first, second) if number)


def checked(lab):
    return int(re.search(r"(\d+) of", lab.frame.locator(".progress").first.inner_text())[1])


def test_a_learner_guesses_and_goes_through_every_tab(home, visit):
    lab = visit(home, LESSON)
    expect(pick(lab, "Your guess", "3")).to_be_in_viewport(ratio=1)
    assert (lab.source("points")["label"] == -1).all()
    pick(lab, "Your guess", "3").click()
    expect(lab.status).to_contain_text("You guessed 3. The best-supported K is 4.")
    expect(lab.frame.get_by_role("img", name="Stability over")).to_be_in_viewport(ratio=1)
    lab.frame.get_by_role("button", name="K = 5: Error").click()
    assert len(set(lab.settle().source("points")["label"])) == 5

    lab.press("Look inside K = 5")
    expect(lab.frame.get_by_text("points flip")).to_be_visible()
    points = lab.source("points")
    lab.page.mouse.move(*lab.spot(0.5, 0.3, "Silhouette plot"))
    expect(lab.status).to_contain_text("has width")
    (row,) = named_points(lab)
    assert (places(lab.source("highlighted")) == places(points)[[row]]).all()
    width = silhouette_samples(places(points), points["label"])[row]
    expect(lab.status).to_contain_text(f"has width {width:.2f}")
    lab.page.mouse.move(*lab.spot(0.05, 0.95, "Consensus matrix"))
    expect(lab.status).to_contain_text("were together in 0%")
    assert (places(lab.source("highlighted")) == places(points)[named_points(lab)]).all()
    lab.click_plot((0.99, 0.9), plot="Consensus matrix")
    told = lab.status.inner_text()
    expect(lab.reload().status).to_have_text(told)

    lab.press("Stability").press("Try it on noise")
    expect(lab.status).to_contain_text("no clusters at all")
    assert np.count_nonzero(lab.source("points")["label"] < 0) == 60

    lab.press("Real or noise?")
    expect(lab.status).to_contain_text("Are they real")
    expect(lab.press("Just noise").status).to_contain_text("Right, it is noise")

    lab.press("K to N")
    expect(lab.status).to_contain_text("With 1 cluster")
    lab.frame.get_by_role("slider", name="K").press("End")
    expect(lab.status).to_contain_text("The error is 0")
    assert len(set(lab.source("points")["label"])) == 30


def test_a_long_sweep_streams_in_and_can_be_cancelled_and_resumed(home, visit):
    lab = visit(home, f"{LESSON}&n=1000&clusters=100&max_k=110&seed=7&guess=2")
    expect(lab.frame.get_by_role("button", name="K = 3: Error")).to_be_attached()
    expect(lab.press("Cancel").status).to_contain_text("no verdict yet")
    reached = checked(lab)
    lab.page.wait_for_timeout(1_000)
    assert checked(lab) == lab.frame.locator(".k-columns button").count() == reached < 110
    expect(lab.button("Resume")).to_be_focused()
    lab.press("Resume")
    expect(lab.frame.get_by_role("button", name=f"K = {reached + 1}: Error")).to_be_attached()
    lab.press("Noise").press("None")
    expect(lab.status).to_contain_text("You guessed no clusters. The verdict agrees.")


def test_another_visitor_gets_a_verdict_while_a_long_sweep_goes_on(served, visit):
    busy = visit(served, f"{LESSON}&n=20000&max_k=120&guess=2")
    expect(busy.frame.get_by_role("progressbar")).to_be_visible()
    other = visit(served, f"{LESSON}&seed=1")
    pick(other, "Your guess", "5").click()
    expect(other.status).to_contain_text("The verdict agrees")
    expect(busy.frame.get_by_text("random sample of 5,000 of the 20,000").first).to_be_visible()
    assert checked(busy.press("Cancel")) < 120


def test_the_keyboard_alone_will_do(served, visit):
    lab = visit(served, LESSON)
    keys = lab.page.keyboard
    pick(lab, "Your guess", "10").press("Enter")
    expect(pick(lab, "K", "10")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(lab.status).to_contain_text("At K = 10 the mean silhouette")
    lab.frame.get_by_role("button", name="picks a bar").press("ArrowDown")
    expect(lab.status).to_contain_text("has width")
    lab.frame.get_by_role("button", name="picks a pair").press("ArrowDown")
    expect(lab.status).to_contain_text("were together")
    flipper = lab.frame.get_by_role("button", name=re.compile(r"^Point \d")).first
    flipper.focus()
    expect(lab.status).to_contain_text(f"{flipper.inner_text()}, in cluster")

    lab.button("Real or noise?").press("Enter")
    expect(lab.status).to_contain_text("Are they real")
    lab.button("Real clusters").press("Enter")
    expect(lab.button("Next question")).to_be_focused()
    keys.press("Enter")
    expect(lab.button("Real clusters")).to_be_focused()


def test_a_finger_lights_points_that_are_in_sight(served, visit):
    lab = visit(served, LESSON, **PHONE)
    pick(lab, "Your guess", "4").tap()
    lab.button("Look inside K = 4").tap()
    expect(lab.frame.get_by_role("img", name="Consensus matrix")).to_be_visible()
    for plot, lit in (("Silhouette plot", 1), ("Consensus matrix", 2)):
        lab.page.touchscreen.tap(*lab.spot(0.7, 0.2, plot))
        expect(lab.frame.locator(".stage .ring.lit")).to_have_count(lit)
        assert len(lab.source("highlighted")["x"]) == lit
        expect(lab.frame.get_by_role("img", name="Clustering plot")).to_be_in_viewport(ratio=0.9)
