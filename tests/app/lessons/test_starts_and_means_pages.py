"""Random use of every control of two lessons, with no browser."""

import random
import re

import pytest

from centroid_lab.app.site.site import Site
from centroid_lab.app.state.jobs import Runner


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
    "query", [{"lesson": "starts", "n": "10", "k": "10"}, {"lesson": "beyond-means"}], ids=str
)
def test_any_order_of_actions_draws_and_can_be_linked(query, monkeypatch):
    monkeypatch.setattr("centroid_lab.app.ui.page.BackgroundRunner", lambda _: Runner())
    site, dice, tabs = Site(query), random.Random(0), set()
    for _ in range(160):
        site.rendering.render(site.lesson.view)
        html = "".join(site.rendering.html.values())
        assert html.count('role="status"') == 1
        name = dice.choice(re.findall(r'data-(?:action|pointer)="([^"&]*)"', html))
        try:
            site.rendering.handler(name)(value_for(html, name, dice))
        except ValueError as refusal:
            assert "All the centroids are placed" in str(refusal)  # noqa: PT017
        tabs.add(site.lesson.state.tab)
        if dice.random() < 0.05:
            fields, _ = site.link_fields()
            again = Site(fields)
            assert (again.notices, again.link_fields()[0]) == ([], fields)
    assert tabs == set(site.lesson.state.param.tab.objects)
