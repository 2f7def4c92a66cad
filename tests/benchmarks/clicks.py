"""From a click to the painted plot, in real Chromium. Add ``exported`` to time that build too."""

import statistics
import sys

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import report
from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import app_server, export_server, free_port, running

# Done when a frame has filled at least half as many shapes as there are points, and has ended.
CLICK_TO_PAINT = """(button, points) => new Promise((resolve) => {
  const canvas = CanvasRenderingContext2D.prototype, fill = canvas.fill, began = performance.now()
  let shapes = 0
  canvas.fill = function (...details) {
    if (++shapes >= points / 2) {
      canvas.fill = fill
      setTimeout(() => resolve(performance.now() - began))
    }
    return fill.apply(this, details)
  }
  button.click()
})"""

CLICK_TO_ELBOW = """(button) => new Promise((resolve) => {
  const source = Bokeh.documents.at(-1).get_model_by_name("elbow")
  const before = source.data.cost[0], began = performance.now()
  const look = () => source.data.cost.length === 10 && source.data.cost[0] !== before
    ? setTimeout(() => resolve(performance.now() - began)) : requestAnimationFrame(look)
  button.click()
  look()
})"""


def timed(lab, name, script, argument=None):
    milliseconds = lab.button(name).evaluate(script, argument)
    lab.page.wait_for_timeout(450)  # past the glide
    return milliseconds / 1e3


def compare(browser, home, address, peer_address):
    for count, target in ((300, 3), (1_500, None), (5_000, 2)):
        ours = Lab(browser).open(address, f"data=uniform&n={count}&rule=partition&k=6&step=1")
        peer = Lab(browser)
        peer.page.goto(f"{peer_address}?n={count}")
        peer.page.wait_for_timeout(3_000)
        turns = [
            [timed(lab, "Step:", CLICK_TO_PAINT, count) for lab in (ours, peer)] for _ in range(12)
        ]
        medians = map(statistics.median, zip(*turns[2:], strict=True))
        report(f"Step, {home}, {count} points", *medians, target if home == "served" else None)
        peer.close()
        ours.open(address, f"n={count}").page.wait_for_timeout(1_500)
        elbow = statistics.median(timed(ours, "New points", CLICK_TO_ELBOW) for _ in range(7))
        print(f"New points to a whole elbow, {home}, {count} points: {elbow * 1e3:.0f} ms")
        ours.close()


def main():
    port = free_port()
    peer = [sys.executable, "-m", "tests.benchmarks.rebuilding_app", str(port)]
    with sync_playwright() as playwright, running(peer, port), app_server() as served:
        browser = launch_chromium(playwright)
        compare(browser, "served", served, f"http://127.0.0.1:{port}/")
        if "exported" in sys.argv:
            with export_server() as exported:
                compare(browser, "exported", exported, f"http://127.0.0.1:{port}/")


if __name__ == "__main__":
    main()
