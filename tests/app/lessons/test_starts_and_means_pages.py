"""Random use of every control of two lessons, with no browser."""

import random
import re
from functools import partial

import pytest

from centroid_lab.app.site.site import Site
from centroid_lab.app.state.beyond_means import state as beyond_means
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.starts import state as starts


def value_for(html, name, dice):
    """What the browser might send for the control or plot with this action."""
    tags = re.findall(rf'<[^<]*data-(?:action|pointer)="{re.escape(name)}"[^>]*>', html)
    if not tags:
        return None
    tag = dice.choice(tags)
    fields = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
    if "data-box" in fields:
        x0, y0, x1, y1 = map(float, fields["data-box"].split())
        path = [[dice.uniform(x0, x1), dice.uniform(y0, y1)] for _ in range(2)]
        kind = dice.choice(["click", "click", "click", "drag", "drop", "nudge", "remove"])
        return {"kind": kind, "path": path, "handle": dice.randrange(-1, 5)}
    if fields.get("type") == "range":
        return dice.randint(int(fields["min"]), min(int(fields["max"]), 40))
    return fields.get("value", dice.randrange(2))


@pytest.mark.parametrize(
    "query",
    [{"lesson": "starts", "tab": tab, "n": "10", "k": "10"} for tab in starts.TABS]
    + [{"lesson": "beyond-means", "tab": tab} for tab in beyond_means.TABS],
    ids=lambda query: query["tab"],
)
def test_any_order_of_actions_draws_and_can_be_linked(query, monkeypatch):
    monkeypatch.setattr("centroid_lab.app.ui.page.BackgroundRunner", lambda _: Runner())
    site, dice = Site(query), random.Random(0)
    for turn in range(40):
        site.rendering.render(site.lesson.view)
        html = "".join(site.rendering.html.values())
        assert html.count('role="status"') == 1
        name = dice.choice(re.findall(r'data-(?:action|pointer)="([^"&]*)"', html))
        site.attempt(partial(site.rendering.handler(name), value_for(html, name, dice)))
        assert set(site.notices) <= {"All the centroids are placed. Drag one, or press Clear."}
        if turn % 20 == 19:
            fields, _ = site.link_fields()
            again = Site(fields)
            assert (again.notices, again.link_fields()[0]) == ([], fields)
