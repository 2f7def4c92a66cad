"""Uses the app as a learner does."""

import shutil
from urllib.parse import urlsplit

import numpy as np

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# In a notebook, Panel adds a document of its own, sometimes after ours.
_SOURCE = """name => Object.fromEntries(
  Object.entries(Bokeh.documents.map((each) => each.get_model_by_name(name)).findLast(Boolean).data)
    .map(([column, values]) => [column, Array.from(values)]))"""


def launch_chromium(playwright):
    """The Chromium on PATH, or else Playwright's own. With neither, this fails; it never skips."""
    names = "chromium", "chromium-browser", "google-chrome"
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=found, args=_QUIET)


class Lab:
    def __init__(self, browser, **options):
        self.problems = []
        self.context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}, **options}
        )
        self.context.set_default_timeout(60_000)
        self.context.on("request", self._check_request)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on(
            "console", lambda line: line.type == "error" and self.problems.append(line.text)
        )
        self.page = self.context.new_page()
        self.frame = self.page.main_frame  # a test of embedding points this at its frame

    def open(self, address, query=""):
        self.page.goto(f"{address}?{query}" if query else address)
        return self.ready()

    def reload(self):
        self.link()
        self.page.reload()
        return self.ready()

    def ready(self):
        ended = "html[data-ready], html[data-failed]"
        root = self.frame.wait_for_selector(ended, state="attached", timeout=180_000)
        assert root.get_attribute("data-failed") is None, self.problems
        return self.settle()

    def settle(self):
        """Wait until Python has answered everything that was sent."""
        self.frame.wait_for_selector(".lab[aria-busy=false]", state="attached")
        return self

    def close(self):
        self.context.close()

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=name != "Step:")

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def step(self):
        return self.press("Step:")

    def unfold(self, title):
        fold = self.frame.locator("summary", has_text=title)
        fold.click()
        fold.locator("xpath=..").locator(".stack > *").first.wait_for(state="attached")
        return self.settle()

    @property
    def status(self):
        return self.frame.get_by_role("status")

    @property
    def alert(self):
        return self.frame.get_by_role("alert")

    def spot(self, across, down, plot="Clustering plot"):
        """The page position that is these shares of the way across and down a plot."""
        element = self.frame.get_by_role("img", name=plot, exact=True)
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click_plot(self, *shares, plot="Clustering plot"):
        for share in shares:
            self.page.mouse.click(*self.spot(*share, plot))
        return self.settle()

    def source(self, name):
        """A Bokeh source's columns, as the browser has them."""
        columns = self.frame.evaluate(_SOURCE, name)
        return {column: np.array(values) for column, values in columns.items()}

    def link(self):
        self.settle().page.wait_for_timeout(300)  # the address is written a few times a second
        return self.frame.evaluate("location.href")

    def _check_request(self, request):
        parts = urlsplit(request.url)
        if parts.scheme.startswith(("http", "ws")) and parts.hostname not in (
            "127.0.0.1",
            "localhost",
        ):
            self.problems.append(f"A request left the machine: {request.url}")
