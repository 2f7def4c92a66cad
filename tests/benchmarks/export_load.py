"""How soon the export shows its plot and takes clicks, beside the same app as plain wheels.

Every load is a first visit: a new browser context, with nothing cached.
"""

import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from centroid_lab.app.export.build import export
from centroid_lab.app.export.cache import Cache, default_folder
from tests.benchmarks.plain_wheels import write_plain_site
from tests.benchmarks.timing import report
from tests.browser.driver import launch_chromium
from tests.browser.servers import folder_server

REPEATS = 3
MEGABITS = 25
WATCH = """
window.longest = 0
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration)
}).observe({ type: "longtask" })
window.ready = new Promise((resolve) => {
  const options = { subtree: true, attributeFilter: ["data-ready"] }
  new MutationObserver(() => resolve(performance.now())).observe(document, options)
})
"""
TIMES = """async () => ({
  ready: await ready,
  paint: performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? NaN,
  longest,
})"""


def visit(browser, url, megabits=None):
    """Seconds to the first paint, to interactive, and of the longest freeze on the way."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        if megabits:
            speed = megabits * 1e6 / 8
            line = {"latency": 30, "downloadThroughput": speed, "uploadThroughput": speed}
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", {"offline": False, **line})
        page.goto(url)
        page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
        return {name: value / 1000 for name, value in page.evaluate(TIMES).items()}


def gzipped_megabytes(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / 1e6


def print_sizes(root):
    folder = list((root / "folder").rglob("*"))
    sizes = {
        "folder, until interactive": [p for p in folder if not p.name.startswith(("late", "LIC"))],
        "folder, every file": folder,
        "one file": [root / "lesson.html"],
    }
    for case, paths in sizes.items():
        size = gzipped_megabytes(paths)
        print(f"{case:<28} {size:5.2f} MB gzipped  target 12 {'met' if size <= 12 else 'MISSED'}")


def main():
    cache = Cache(default_folder())
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        export(root / "folder", cache)
        export(root / "lesson.html", cache)
        write_plain_site(root / "plain", cache)
        print_sizes(root)
        browser = launch_chromium(playwright)
        with folder_server(root) as host:
            urls = {
                "folder": f"{host}folder/",
                "one file, from disk": (root / "lesson.html").as_uri(),
                "plain wheels": f"{host}plain/",
            }
            visit(browser, urls["folder"])  # the browser's own first start is not the export's
            rounds = [{c: visit(browser, url) for c, url in urls.items()} for _ in range(REPEATS)]
            slow_line = visit(browser, urls["folder"], MEGABITS)
    medians = {
        case: {name: statistics.median(r[case][name] for r in rounds) for name in slow_line}
        for case in urls
    }
    plain = medians.pop("plain wheels")
    for case, times in medians.items():
        note = (
            f"first plot {times['paint']:.2f} s (target 1), longest freeze while loading "
            f"{times['longest']:.2f} s"
        )
        report(f"interactive: {case}", times["ready"], plain["ready"], target=2, note=note)
    print(
        f"folder at {MEGABITS} Mbit/s: first plot {slow_line['paint']:.2f} s, "
        f"interactive {slow_line['ready']:.1f} s"
    )


if __name__ == "__main__":
    main()
