"""Links of format version 1, with what each showed. They must show that in every later release."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.plots.lettering import Figure
from centroid_lab.app.state import links
from tests.whole_site.visitor import Visitor

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))


def shown(visitor):
    """The narration's numbers and, where there is a main plot, figures that depend on all of it."""
    found = {"told": re.findall(r"\d(?:[\d,.]*\d)?", visitor.narration)}
    parts = visitor.site.rendering.parts.values()
    figures = (each for part in parts for each in part.exposed if isinstance(each, Figure))
    for scene in (figure.scene for figure in figures if figure.is_main):
        found["spread"] = [float(f"{value:.6g}") for value in np.abs(scene.points).sum(axis=0)]
        found["sizes"] = np.bincount(scene.shown_labels() + 1).tolist()
    return found


@pytest.mark.parametrize("link", STORED)
def test_a_stored_link_shows_what_it_always_did(link):
    visitor = Visitor(links.read_query(link))
    assert visitor.site.notices == []
    assert shown(visitor) == STORED[link]


def test_every_lesson_has_a_stored_link():
    assert {links.read_query(link)["lesson"] for link in STORED} == set(LESSONS)
