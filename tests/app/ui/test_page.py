import base64

import htpy as h
import pytest

from centroid_lab.app.ui.controls import button, number_box, text_box
from centroid_lab.app.ui.layout import fold
from centroid_lab.app.ui.page import UNEXPECTED, Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.uploads import file_picker


class Counter(Page):
    def __init__(self):
        super().__init__()
        self.count, self.text, self.builds, self.files, self.sent = 0, "", 0, [], []
        self.surface.send = self.sent.append
        self.prepare()

    def view(self):
        return [
            self.notices_view(),
            h.p[self.text],
            button("Add", self.add, enabled=self.count < 2),
            button("Fail", lambda: 1 / 0),
            number_box("Count", self.count, lambda count: setattr(self, "count", count), 0, 9),
            text_box("Text", self.text, lambda text: setattr(self, "text", text), limit=20),
            file_picker("Open", lambda *file: self.files.append(file), accept="", limit=4),
            part("kept", (self.count,), self.kept),
        ]

    def kept(self):
        self.builds += 1
        return [h.b[self.count], fold("More", lambda: button("Inner", self.add))]

    def add(self):
        self.count += 1

    def do(self, action, **details):
        self.receive({"action": action, "number": 1, **details})
        return self.sent[-1]["html"]


def test_a_part_is_built_and_sent_only_when_its_key_changes():
    page = Counter()
    assert (set(page.do("/Text", value="hello")), page.builds) == ({""}, 1)
    assert "<b>1</b>" in page.do("/Add")["kept"]


def test_only_controls_that_are_shown_and_enabled_act():
    page = Counter()
    page.do("kept/Inner")
    assert page.count == 0
    assert "Inner" in page.do("kept/fold More", value=True)["kept"]
    for action in ("kept/Inner", "/Add", "/Add"):
        page.do(action)
    assert page.count == 2


def test_a_learners_text_stays_text():
    html = Counter().do("/Text", value='"><b>&')[""]
    assert "<b>" not in html
    assert "&lt;b&gt;&amp;" in html


@pytest.mark.parametrize(
    ("action", "value", "notice"),
    [
        ("/Count", "12", "Count: it must be from 0 to 9."),
        ("/Count", "", "Count: it must be a number."),
        ("/Text", "x" * 21, "“Text” takes at most 20 characters."),
        ("/Fail", None, UNEXPECTED),
    ],
)
def test_a_failed_action_shows_a_notice_and_keeps_the_work(action, value, notice):
    page = Counter()
    page.do("/Add")
    assert notice in page.do(action, value=value)[""]
    assert page.count == 1
    assert notice not in page.do("/Add")[""]


@pytest.mark.parametrize(("ending", "files"), [(b"cd", [("a.csv", b"abcd")]), (b"cde", [])])
def test_chunks_make_a_file_unless_they_pass_the_limit(ending, files):
    page = Counter()
    for content, first in ((b"ab", True), (ending, False)):
        chunk = {"name": "a.csv", "size": 4, "first": first, "last": not first}
        page.do("/Open", chunk={**chunk, "content": base64.b64encode(content).decode()})
    assert page.files == files
    assert bool(page.notices) == (not files)
