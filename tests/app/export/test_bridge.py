"""The worker's half of the document, against a second Bokeh document that plays the page."""

import asyncio
import json

import numpy as np
import panel as pn
import pytest
from bokeh.document import Document
from bokeh.io.doc import curdoc, set_curdoc
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

from centroid_lab.app.export.guest.bridge import Bridge


@pytest.fixture(autouse=True)
def restore_current_document():
    before = curdoc()
    yield
    set_curdoc(before)


def connect():
    source = ColumnDataSource({"x": np.array([1.0, 2.0])}, name="points")
    plot = figure()
    plot.scatter("x", "x", source=source)
    sent = []
    bridge = Bridge(lambda: pn.pane.Bokeh(plot), sent.append)
    return bridge, plot, source, sent, Document.from_json(json.loads(sent.pop()))


def test_the_changes_of_one_callback_reach_the_page_in_one_message():
    async def scenario():
        _, plot, source, sent, page = connect()
        source.data = {"x": np.array([3.0, np.nan])}
        plot.line([0], [0], name="new")
        await asyncio.sleep(0)
        (message,) = sent
        for patch in json.loads(message):
            page.apply_json_patch(patch)
        return page

    page = asyncio.run(scenario())
    np.testing.assert_array_equal(page.get_model_by_name("points").data["x"], [3.0, np.nan])
    assert page.get_model_by_name("new") is not None


def test_a_change_from_the_page_is_applied_and_not_echoed():
    bridge, plot, _, sent, _ = connect()
    event = {"kind": "ModelChanged", "model": {"id": plot.id}, "attr": "width", "new": 123}
    bridge.receive(json.dumps({"events": [event]}))
    assert (plot.width, sent) == (123, [])
