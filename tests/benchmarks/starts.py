"""The gallery and the basin map, against a loop of scikit-learn runs and against half a second.

Run: python -m tests.benchmarks.starts
"""

import statistics

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.cluster import KMeans

from centroid_lab.algorithms import choose_start, choose_starts, finish, make_dataset
from centroid_lab.algorithms.basins import basin_map, tile_middles
from centroid_lab.algorithms.endings import try_starts
from centroid_lab.app.state.point_sets import SHAPE_BOX
from tests.benchmarks.timing import report, side_by_side
from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import app_server

CASES = [("blobs", 300, 4), ("uniform", 300, 4), ("uniform", 300, 10), ("blobs", 3_000, 4)]
SAMPLED = 17  # the peer runs one tile in this many, and its time is multiplied up
GOAL_MILLISECONDS = 500

# From a click on a button until the frame after its result has replaced the progress bar.
CLICK_TO_RESULT = """async (button) => {
  const frame = () => new Promise(requestAnimationFrame)
  const card = button.closest(".card")
  const pictures = () => card.querySelector(".starts-gallery")?.innerHTML
  const before = pictures()
  const began = performance.now()
  button.click()
  while (card.querySelector("progress") || [undefined, before].includes(pictures())) await frame()
  await frame()
  return performance.now() - began
}"""


def loop(points, starts):
    return [KMeans(len(start), init=start, n_init=1, tol=0).fit(points) for start in starts]


def compare(shape, n, k):
    points, name = make_dataset(shape, n).points, f"{shape}, {n:,} points, K={k}"
    starts = choose_starts(points, k, "random", 0, 100)
    ours, peer = side_by_side(
        lambda: finish(try_starts(points, k, "random", 0)), lambda: loop(points, starts), repeats=3
    )
    report(f"gallery: {name}", ours, peer)

    fixed = choose_start(points, k - 1, "random", 0)
    lasts = tile_middles(SHAPE_BOX, 64).reshape(-1, 2)[::SAMPLED]
    ours, peer = side_by_side(
        lambda: finish(basin_map(points, fixed, SHAPE_BOX)),
        lambda: loop(points, [np.vstack([fixed, last]) for last in lasts]),
        repeats=3,
    )
    report(f"basin map: {name}", ours, peer * 64**2 / len(lasts), note="peer sampled")


def on_the_page():
    with app_server() as address, sync_playwright() as playwright:
        lab = Lab(launch_chromium(playwright))
        for tab, button in ("endings", "New starts"), ("basins", "New centroids"):
            for data in "blobs", "uniform":
                lab.open(address, f"lesson=starts&tab={tab}&data={data}")
                lab.frame.wait_for_selector(".starts-gallery")
                times = [lab.button(button).evaluate(CLICK_TO_RESULT) for _ in range(7)]
                median = statistics.median(times)
                verdict = "met" if median <= GOAL_MILLISECONDS else "MISSED"
                print(
                    f"click to picture: {tab}, {data}, 300 points".ljust(46),
                    f"{median:6.0f} ms (worst {max(times):.0f})  {GOAL_MILLISECONDS} ms {verdict}",
                )


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
    on_the_page()
