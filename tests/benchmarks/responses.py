"""From a click on any button of any lesson to the frame that shows Python's answer.

The buttons are picked at random, and work that they start is left running, as a learner would
leave it. Add ``exported`` to time that build instead of the served one.
"""

import sys
from random import Random

import numpy as np
from playwright.sync_api import sync_playwright

from centroid_lab.app.lessons.catalogue import LESSONS
from tests.browser.driver import Lab, launch_chromium
from tests.browser.servers import app_server, export_server

CLICKS = 40
LARGE = ["kmeans&n=5000&rule=random", "starts&n=5000", "choosing-k&n=5000&reveal=1"]
CLICK_TO_ANSWER = """(button) => new Promise((resolve) => {
  const lab = button.closest(".lab"), began = performance.now()
  const name = button.ariaLabel ?? button.textContent
  const painted = () => setTimeout(() => resolve([performance.now() - began, name]))
  const watcher = new MutationObserver(() => {
    if (lab.ariaBusy === "true") return
    watcher.disconnect()
    requestAnimationFrame(painted)
  })
  watcher.observe(lab, { attributeFilter: ["aria-busy"] })
  button.click()
})"""
PICK = """(main, [kind, which]) => {
  const usable = "button[data-action]:not([aria-disabled]), details:not([open]) > summary"
  const kinds = Map.groupBy(
    main.querySelectorAll(usable),
    (each) => each.dataset.action?.replace(/\\d+|'/g, "") ?? each.textContent)
  const buttons = [...kinds.values()][Math.floor(kind * kinds.size)]
  return buttons[Math.floor(which * buttons.length)]
}"""


def tell(case, timings):
    milliseconds = [each for each, _ in timings]
    middle, most = np.percentile(milliseconds, [50, 90])
    worst = "; ".join(f"{name[:22]} {each:.0f}" for each, name in sorted(timings)[:-4:-1])
    print(f"{case:<28} median {middle:4.0f} ms  90% {most:4.0f}  slowest: {worst}", flush=True)


def timed(lab, element):
    timing = element.evaluate(CLICK_TO_ANSWER)
    lab.page.wait_for_timeout(350)
    return timing


def main():
    host = export_server if "exported" in sys.argv else app_server
    with host() as address, sync_playwright() as playwright:
        lab = Lab(launch_chromium(playwright)).open(address)
        lab.page.wait_for_timeout(2_000)
        links = lab.frame.get_by_role("navigation").get_by_role("link").all()
        tell("opening each lesson", [timed(lab, link) for link in links[1:]])
        for case in ["kmeans&rule=random", *list(LESSONS)[1:], *LARGE]:
            lab.open(address, f"lesson={case}").page.wait_for_timeout(1_500)
            random, page = Random(0), lab.frame.locator("main")
            picks = ([random.random(), random.random()] for _ in range(CLICKS))
            tell(case, [timed(lab, page.evaluate_handle(PICK, pick)) for pick in picks])


if __name__ == "__main__":
    main()
