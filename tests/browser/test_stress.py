"""500 seeded actions in a real browser, without waiting for answers in between."""

from random import Random
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.state.links import read_query
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.ui.page import UNEXPECTED

BUTTONS = [
    *["Step:"] * 8,
    *("Back", "Back", "Run to end", "Reset", "Undo", "Undo", "Redo", "New points"),
    *("Place", "Place", "Place", "Draw", "Erase", "Rings", "Iris", "Blobs", "k-means++"),
]


def act(lab, random):
    def anywhere():
        return lab.spot(random.uniform(0.05, 0.95), random.uniform(0.05, 0.95))

    mouse, choice = lab.page.mouse, random.random()
    if choice < 0.2:
        mouse.click(*anywhere())
    elif choice < 0.32:
        destination = anywhere()
        handles = lab.frame.locator("[data-handle]").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect()).map((r) => [r.x+14, r.y+14])"
        )
        mouse.move(*(random.choice(handles) if handles else anywhere()))
        mouse.down()
        mouse.move(*destination, steps=3)
        mouse.up()
    elif choice < 0.37:
        lab.frame.get_by_role("combobox", name="Method").select_option(index=random.randrange(4))
    elif choice < 0.39:
        for name in (random.choice(list(LESSONS)), "kmeans"):
            lab.frame.get_by_role("link", name=LESSONS[name].title, exact=True).click()
            lab.settle()
    else:
        lab.button(random.choice(BUTTONS)).dispatch_event("click")


def test_the_picture_always_agrees_with_the_state_in_the_address(served, visit):
    random, lab = Random(0), visit(served, "n=120").unfold("Method and start")
    for turn in range(500):
        act(lab, random)
        if turn % 20 == 19:
            expect(lab.settle().frame.locator("progress")).to_have_count(0)
            state = PlaygroundState()
            state.load(Fields(read_query(urlsplit(lab.link()).query)))
            points, centroids = lab.source("points"), lab.source("centroids")
            assert np.array_equal([points["x"], points["y"]], state.points.T)
            assert np.array_equal([centroids["x"], centroids["y"]], state.positions.T)
            assert (points["label"] == (state.run.step.labels if state.run.step else -1)).all()
            left, _, right, _ = state.drawing.base.box
            shown = lab.frame.locator("[data-handle]").evaluate_all(
                "all => all.map((handle) => parseFloat(handle.style.left) / 100)"
            )
            assert np.allclose(shown, (state.positions[:, 0] - left) / (right - left), atol=1e-3)
            expect(lab.alert).not_to_contain_text(UNEXPECTED)
