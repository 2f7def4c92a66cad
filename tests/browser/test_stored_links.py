"""Pyodide has another NumPy and 32-bit integers, and must show each link just as a server does."""

import pytest
from playwright.sync_api import expect

from centroid_lab.app.state import links
from tests.whole_site.test_stored_links import STORED
from tests.whole_site.visitor import Visitor


def test_the_export_shows_what_each_stored_link_always_did(exported, visit):
    lab = visit(exported)
    for link, stored in STORED.items():
        content = links.write_lesson_file(links.read_query(link)).encode()
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": content}
        lab.frame.get_by_label("Open lesson file").set_input_files(file)
        told = Visitor(links.read_query(link)).narration
        expect(lab.status).to_have_text(told, timeout=120_000)
        if "lesson=kmeans" in link:
            points = lab.settle().source("points")
            spread = [abs(points[axis]).sum() for axis in "xy"]
            assert spread == pytest.approx(stored["spread"], rel=1e-5)
