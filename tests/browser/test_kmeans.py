import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.cluster import KMeans

from tests.browser.driver import PHONE

CORNERS = (0.2, 0.3), (0.45, 0.5), (0.8, 0.2), (0.7, 0.8)


def xy(lab, name):
    source = lab.source(name)
    return np.column_stack([source["x"], source["y"]])


def nearest(lab):
    gaps = xy(lab, "points")[:, None] - xy(lab, "centroids")
    return (gaps**2).sum(axis=2).argmin(axis=1)


def centroid(lab, number):
    return lab.frame.get_by_role("button", name=re.compile(rf"^\w+ {number} at"))


def elbow_done(lab):
    expect(lab.frame.locator(".verdict")).to_have_text(re.compile("Elbow at|No clear"))
    return lab.source("elbow")


def test_a_newcomer_clicks_steps_to_convergence_drags_and_reloads(home, visit):
    lab = visit(home)
    expect(lab.status).to_contain_text("Click the plot")
    lab.click_plot(*CORNERS)
    start, points = xy(lab, "centroids"), xy(lab, "points")
    assert start[0] == pytest.approx([-7 + 0.2 * 114, 73 - 0.3 * 76], abs=0.2)

    told = [lab.status.inner_text()]
    while "Converged" not in told[-1]:
        told.append(lab.step().status.inner_text())
        assert told[-1] != told[-2]
    peer = KMeans(4, init=start, n_init=1, tol=0).fit(points)
    assert (lab.source("points")["label"] == peer.labels_).all()
    assert xy(lab, "centroids") == pytest.approx(peer.cluster_centers_)
    assert lab.press("Back").status.inner_text() == told[-2]

    first_curve = elbow_done(lab)
    assert list(first_curve["k"]) == list(range(1, 11))
    assert first_curve["cost"][0] == pytest.approx(((points - points.mean(axis=0)) ** 2).sum())

    centroid(lab, 1).hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.spot(0.9, 0.6), steps=8)
    expect(lab.settle().status).to_contain_text("Let go")
    assert xy(lab, "centroids")[0] == pytest.approx([95.6, 27.4], abs=1)
    assert (lab.source("points")["label"] == nearest(lab)).all()
    lab.page.mouse.up()

    before = lab.step().status.inner_text(), xy(lab, "centroids").tolist()
    lab.reload()
    assert (lab.status.inner_text(), xy(lab, "centroids").tolist()) == before

    lab.press("New points")
    points = xy(lab, "points")
    total = ((points - points.mean(axis=0)) ** 2).sum()
    assert elbow_done(lab)["cost"][0] == pytest.approx(total)
    assert total != pytest.approx(first_curve["cost"][0])


def test_everything_a_newcomer_needs_fits_one_screen(served, visit):
    lab = visit(served)
    plots = [lab.frame.get_by_role("img", name=name) for name in ("Clustering plot", "Elbow curve")]
    for element in (*plots, lab.status, lab.button("Step:"), lab.button("New points")):
        expect(element).to_be_in_viewport(ratio=1)
    box = plots[0].bounding_box()
    assert box["width"] > 700
    assert box["width"] / box["height"] == pytest.approx(114 / 76, abs=0.005)


def test_quick_slow_and_slipping_clicks_all_count_up_to_twenty(served, visit):
    lab = visit(served)
    mouse = lab.page.mouse
    for spot in [lab.spot(0.08 * column, 0.2) for column in range(1, 11)]:
        mouse.click(*spot)
    mouse.click(*lab.spot(0.5, 0.5), delay=700)
    x, y = lab.spot(0.2, 0.5)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 9, y + 7)
    mouse.up()
    assert len(xy(lab.settle(), "centroids")) == 12
    lab.click_plot(*[(0.1 * column, 0.8) for column in range(1, 10)])
    assert len(xy(lab, "centroids")) == 20
    expect(lab.alert).to_contain_text("20 centroids is the most")


def test_removing_drawing_and_erasing_can_be_undone_and_travel_in_the_link(served, visit):
    lab = visit(served).click_plot(*CORNERS)
    centroid(lab, 2).click()
    centroid(lab, 2).get_by_title("Remove").click()
    assert len(xy(lab.settle(), "centroids")) == 3
    assert len(xy(lab.press("Undo"), "centroids")) == 4

    def brush(tool, begin, end):
        lab.press(tool).page.mouse.move(*lab.spot(*begin))
        lab.page.mouse.down()
        lab.page.mouse.move(*lab.spot(*end), steps=12)
        lab.page.mouse.up()
        return xy(lab.settle(), "points")

    drawn = brush("Draw", (0.1, 0.9), (0.5, 0.9))
    assert len(drawn) > 330
    erased = brush("Erase", (0.7, 0.3), (0.85, 0.3))
    assert len(erased) < len(drawn) - 20
    total = ((erased - erased.mean(axis=0)) ** 2).sum()
    assert elbow_done(lab)["cost"][0] == pytest.approx(total)
    assert (xy(visit(lab.link()), "points") == erased).all()
    assert (xy(lab.press("Undo"), "points") == drawn).all()
    assert len(xy(lab.press("Undo"), "points")) == 300


def test_the_keyboard_alone_places_moves_steps_and_plays(served, visit):
    lab = visit(served)
    keys = lab.page.keyboard
    crosshair = lab.frame.get_by_role("button", name="Crosshair")
    for _ in range(25):
        keys.press("Tab")
        if crosshair.evaluate("element => element.matches(':focus')"):
            break
    for key in ("Enter", "Shift+ArrowRight", "Shift+ArrowUp", "Enter"):
        keys.press(key)
    assert xy(lab.settle(), "centroids") == pytest.approx(np.array([[50, 35], [61.4, 42.6]]))
    for key in ("Tab", "ArrowLeft", "ArrowLeft"):
        keys.press(key)
    assert xy(lab.settle(), "centroids")[0] == pytest.approx([45.44, 35])
    for key in ("Tab", "Tab", "ArrowRight"):
        keys.press(key)
    expect(lab.status).to_contain_text("moved to their cluster’s mean")
    keys.press("ArrowLeft")
    expect(lab.status).to_contain_text("joined")
    lab.frame.get_by_role("heading", level=1).click()
    keys.press("Space")
    expect(lab.status).to_contain_text("Converged!")
    expect(lab.button("Play")).to_be_visible()


def test_a_finger_places_and_drags_centroids_on_a_phone(served, visit):
    lab = visit(served, **PHONE)
    for share in CORNERS:
        lab.page.touchscreen.tap(*lab.spot(*share))
    assert len(xy(lab.settle(), "centroids")) == 4
    finger = lab.context.new_cdp_session(lab.page)
    path = [("touchStart", CORNERS[0]), ("touchMove", (0.2, 0.6)), ("touchMove", (0.2, 0.8))]
    for kind, share in path:
        x, y = lab.spot(*share)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(lab.status).to_contain_text("joined")
    assert xy(lab, "centroids")[0] == pytest.approx([15.8, 12.2], abs=1)
    lab.button("Run to end").tap()
    expect(lab.status).to_contain_text("Converged!")
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_elbow_hover_timeline_and_switches_explain_a_run(served, visit):
    lab = visit(served, "rule=random&k=4&step=99")
    lab.frame.get_by_label("Timeline").fill("1")
    expect(lab.status).to_contain_text("joined")
    x, y = xy(lab, "points")[0]
    lab.page.mouse.move(*lab.spot((x + 7) / 114, (73 - y) / 76))
    gaps = np.hypot(*(xy(lab, "centroids") - (x, y)).T)
    expect(lab.frame.get_by_role("tooltip")).to_contain_text(f"{gaps.max():.3g}")

    expect(lab.frame.locator(".cross")).to_have_count(4)
    lab.frame.get_by_label("Next: the mean").uncheck()
    expect(lab.frame.locator(".cross")).to_have_count(0)
    lab.frame.get_by_label("Compare with total line length").check()
    expect(lab.frame.get_by_text("the plain total can rise")).to_be_visible()

    lab.frame.get_by_label("Reveal true K").click()
    expect(lab.frame.get_by_text("true K = 4")).to_be_visible()
    lab.frame.get_by_label("Up to K = 30").check()
    assert len(elbow_done(lab.settle())["k"]) == 30
    lab.press("Show the best K = 6")
    assert len(xy(lab, "centroids")) == 6
    expect(lab.frame.get_by_text("equal to the best found for K = 6")).to_be_visible()
    lab.press("Noise")
    expect(lab.frame.locator(".verdict")).to_have_text("No clear elbow")


def test_both_games_can_be_won(served, visit):
    lab = visit(served, "rule=random&k=4&step=2")
    landing = xy(lab, "centroids")
    lab.press("Back").unfold("Games").press("Predict")
    asked = int(re.search(r"centroid (\d)", lab.status.inner_text())[1])
    expect(lab.frame.locator(".cross")).to_have_count(0)
    x, y = landing[asked - 1]
    expect(lab.click_plot(((x + 7) / 114, (73 - y) / 76)).status).to_contain_text("Spot on!")

    elbow_done(lab)
    best = xy(lab.press("Show the best K = 4"), "centroids")
    lab.press("Hole in one").click_plot(*CORNERS).press("Check")
    expect(lab.status).to_contain_text("Not quite")
    lab.press("Clear").click_plot(*[((x + 7) / 114, (73 - y) / 76) for x, y in best])
    expect(lab.press("Check").status).to_contain_text("Hole in one!")


def test_every_method_steps_to_convergence_with_its_own_centres(home, visit):
    lab = visit(home).click_plot((0.1, 0.1), (0.2, 0.3), (0.3, 0.2)).unfold("Method and start")
    points = xy(lab, "points")
    menu = lab.frame.get_by_role("combobox", name="Method")
    menu.select_option(label="k-medians")
    expect(lab.press("Run to end").status).to_contain_text("Converged!")
    labels = lab.source("points")["label"]
    assert xy(lab, "centroids")[1] == pytest.approx(np.median(points[labels == 1], axis=0))
    for title in ("k-medoids (alternating)", "k-medoids (PAM)"):
        menu.select_option(label=title)
        lab.settle().step().step()
        assert all(center in points.tolist() for center in xy(lab, "centroids").tolist())
    expect(lab.status).to_contain_text(re.compile(r"Swapped .* a gain of"))
    expect(lab.frame.locator(".outgoing")).to_be_visible()
    expect(lab.press("Run to end").status).to_contain_text("No other swap helps. Converged!")


def test_a_lesson_file_is_saved_and_opened_and_a_bad_one_loses_nothing(home, visit, tmp_path):
    lab = visit(home, "data=penguins&n=banana&rule=farthest&k=3&step=4")
    expect(lab.alert).to_contain_text("“n” was not used")
    told = lab.status.inner_text()
    with lab.page.expect_download() as download:
        lab.press("Save lesson file")
    download.value.save_as(tmp_path / "saved.json")
    assert json.loads((tmp_path / "saved.json").read_text())["version"] == 1
    lab.press("New points").frame.get_by_label("Open lesson file").set_input_files(
        tmp_path / "saved.json"
    )
    expect(lab.status).to_have_text(told)
    (tmp_path / "bad.json").write_text("{")
    lab.frame.get_by_label("Open lesson file").set_input_files(tmp_path / "bad.json")
    expect(lab.alert).to_contain_text("not a lesson file")
    expect(lab.status).to_have_text(told)
    assert len(xy(lab, "points")) == 342


def test_a_drawing_too_large_for_the_address_survives_a_reload(served, visit):
    lab = visit(served, "data=blank").press("Draw")
    lab.page.mouse.move(*lab.spot(0.05, 0.1))
    lab.page.mouse.down()
    for turn in range(14):
        lab.page.mouse.move(*lab.spot(0.95 - 0.9 * (turn % 2), 0.1 + 0.06 * turn), steps=2)
    lab.page.mouse.up()
    drawn = xy(lab.settle(), "points")
    assert len(drawn) > 1_400
    assert "partial=1" in lab.link()
    assert (xy(lab.reload(), "points") == drawn).all()
    expect(lab.alert).to_be_empty()


def test_the_named_sources_are_those_of_the_lesson_on_screen(home, visit):
    lab = visit(home, "n=50")
    for lesson, size in (("Starts", 300), ("K-means", 50), ("Your data", 342), ("K-means", 50)):
        lab.frame.get_by_role("link", name=lesson, exact=True).click()
        expect(lab.settle().frame.locator("progress")).to_have_count(0)
        assert len(xy(lab, "points")) == size
    assert len(xy(lab.click_plot(*CORNERS), "centroids")) == 4


def test_a_click_is_marked_until_python_answers(served, visit):
    lab = visit(served)
    marked = "button => (button.click(), button.hasAttribute('data-pending'))"
    assert lab.button("Rings").evaluate(marked)
    expect(lab.settle().frame.locator("[data-pending]")).to_have_count(0)
