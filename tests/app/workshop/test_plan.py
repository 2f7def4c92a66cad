"""The 60-minute plan of docs/workshop.md."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from centroid_lab.app.state import links
from tests.whole_site.visitor import Visitor

PAGE = (Path(__file__).parents[3] / "docs/workshop.md").read_text(encoding="utf-8")
ROWS = re.findall(
    r"^\| (\d+)–(\d+) \| \[(.+?)\]\(http://127.0.0.1:5006/(\S+)\)", PAGE, re.MULTILINE
)


def test_the_activities_fill_the_hour():
    assert (ROWS[0][0], ROWS[-1][1]) == ("0", "60")
    assert all(before[1] == after[0] for before, after in pairwise(ROWS))


@pytest.mark.parametrize("query", [row[3] for row in ROWS], ids=[row[2] for row in ROWS])
def test_each_link_opens_with_no_notice_and_every_field_takes_effect(query):
    fields = links.read_query(query)
    site = Visitor(fields).site
    assert site.notices == []
    taken = site.link_fields()[0]
    for name, text in fields.items():
        assert taken[name].replace(".0", "") == text.replace(".0", "")
    assert site.hidden - {""} <= site.lesson.hideable.keys()
