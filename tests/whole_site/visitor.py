"""A visitor without a browser: reads the page's HTML, and sends what its controls would."""

import re
from html.parser import HTMLParser

import pytest
from markupsafe import Markup

from centroid_lab.app.site import Site
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.ui import page

TYPED = ["", "cat\ncart\ndog\ndig", "<b>x</b>", "a, b\nb, c\nc", "=1+1", "x,y\n1,2\n3,4\n9,9", "7"]


class Immediate(Runner):
    def __init__(self, _deliver):
        super().__init__()

    def wake(self):
        pass


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "option":
            self.found[-1][1].setdefault("options", []).append(attributes["value"])
        elif {"data-action", "data-pointer"} & attributes.keys():
            self.found.append((tag, attributes))


class Visitor:
    """Work runs at once, and anything but a refusal in our own words fails the test."""

    def __init__(self, query):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(page, "BackgroundRunner", Immediate)
            self.site = Site(query)
        self.site.prepare()

    @property
    def html(self):
        return "".join(self.site.rendering.html.values())

    @property
    def narration(self):
        (told,) = re.findall(r'role="status"[^>]*>(.*?)</p>', self.html, re.DOTALL)
        return Markup(told).striptags()

    def send(self, action, value=None):
        try:
            self.site.rendering.handler(action)(value)
        except ValueError as error:
            if not is_a_sentence(str(error)):
                raise
        self.site.prepare()

    def do_anything(self, random):
        """Use one control of the lesson, picked at random."""
        controls = [
            (tag, attributes)
            for tag, attributes in Controls(self.html).found
            if tag != "a" and attributes.get("type") != "file" and "aria-disabled" not in attributes
        ]
        names = sorted({kind_of(attributes) for _, attributes in controls})
        name = random.choice(names)
        tag, attributes = random.choice([each for each in controls if kind_of(each[1]) == name])
        action = attributes.get("data-action") or attributes["data-pointer"]
        value = value_for(tag, attributes, random)
        self.send(action, value)
        return action, value


def kind_of(attributes):
    return re.sub(r"\d+|'", "", attributes.get("data-action") or attributes["data-pointer"])


def value_for(tag, attributes, random):
    if "data-pointer" in attributes:
        left, bottom, right, top = map(float, attributes["data-box"].split())
        path = [[random.uniform(left, right), random.uniform(bottom, top)] for _ in range(2)]
        kind = random.choice(["click", "click", "click", "drop", "nudge", "hover", "leave"])
        return {"kind": kind, "path": path, "handle": 0 if kind in ("drop", "nudge") else -1}
    if tag == "select":
        return random.choice(attributes["options"])
    if tag == "details" or attributes.get("type") == "checkbox":
        return random.random() < 0.7
    if attributes.get("type") in ("range", "number"):
        low, high = float(attributes["min"]), float(attributes["max"])
        return str(max(low, int(low + (min(high, low + 300) - low) * random.random() ** 2)))
    if tag == "textarea" or attributes.get("type") == "text":
        return random.choice(TYPED)
    return attributes.get("value", "")


def is_a_sentence(message):
    """NumPy's and Python's own messages are not."""
    return message[:1] != message[:1].lower() or (message[:1] in "“‘" and message.endswith("."))
