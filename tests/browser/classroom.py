"""A presenter and learners, each in a browser profile of their own."""

import csv
import io
import json

from playwright.sync_api import expect

# Four blobs. From the first start k-means finds them; from the second it is trapped.
BLOBS = "data=blobs&seed=3&clusters=4"
SPREAD = (0.2, 0.35), (0.45, 0.65), (0.7, 0.7), (0.8, 0.25)
BUNCHED = (0.15, 0.3), (0.25, 0.4), (0.6, 0.7), (0.8, 0.25)
_PLOTS = """places => places.map((place) => {
  const plot = Bokeh.documents.at(-1).get_model_by_id(place.dataset.plot)
  const plain = (each) => (each?.length === undefined || each.trim ? each : Array.from(each, plain))
  return plot && {
    isShown: place.firstElementChild?.clientWidth === place.clientWidth,
    box: [plot.x_range.start, plot.x_range.end, plot.y_range.start, plot.y_range.end],
    data: plot.renderers.map(({ data_source }) =>
      JSON.stringify(Object.entries(data_source.data).sort().map(([, column]) => plain(column)))),
  }
})"""


class Classroom:
    def __init__(self, visit, address, query=BLOBS):
        self._visit, self.address = visit, address
        self.presenter = visit(address, query).press("Start workshop")
        self.link = self.presenter.frame.get_by_role("link", name="Join link").get_attribute("href")
        self.code = self.presenter.frame.locator(".invitation .room-code").inner_text()
        self.presenter.press("Close")

    def join(self, nickname="", **options):
        learner = self._visit(self.link, **options)
        if nickname:
            fill(learner, "Nickname", nickname)
        return learner

    def open_settings(self):
        self.presenter.frame.locator(".room-tools > button").last.click()
        return self.presenter.settle()

    def close(self):
        """So that the tests of one server stay under its limit of rooms."""
        if self.presenter.frame.locator(".room-tools").count():
            self.presenter.page.keyboard.press("Escape")
            self.presenter.settle()
            self.open_settings().press("End workshop").press("Yes, end it")

    @property
    def key(self):
        kept = self.presenter.page.evaluate("localStorage['centroid-lab rooms']")
        return json.loads(kept)[f"key {self.code}"]

    def results(self):
        text = saved(self.open_settings(), "Save results").decode("utf-8-sig")
        self.presenter.press("Close")
        return list(csv.DictReader(io.StringIO(text)))


def fill(lab, label, text):
    box = lab.frame.get_by_label(label)
    box.fill(text)
    box.blur()
    lab.settle()


def saved(lab, button):
    with lab.page.expect_download() as download:
        lab.press(button)
    return download.value.path().read_bytes()


def play(learner, start):
    expect(learner.status).to_contain_text("to place")
    learner.click_plot(*start).press("Run to end")
    expect(learner.status).to_contain_text("Converged")


def picture(lab):
    """The narration, and the data and axes of every plot on screen."""
    return lab.status.inner_text(), lab.frame.locator("[data-plot]").evaluate_all(_PLOTS)


def expect_same_picture(learner, presenter):
    for _ in range(150):
        if picture(learner) == picture(presenter):
            return
        learner.page.wait_for_timeout(200)
    assert picture(learner) == picture(presenter)
