"""What holds for every lesson, whatever the learner does and whatever a link says."""

import re
from random import Random

import pytest

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.state import links
from tests.whole_site.visitor import Visitor

BAD_VALUES = [
    "",
    "-1",
    "1e99",
    "nan",
    "1.5",
    "99999999999",
    "<script>x</script>",
    "1,,~",
    "[[",
    "٣",
]


def saved(visitor):
    linked, rest = visitor.site.link_fields()
    return linked | rest


@pytest.mark.parametrize("lesson", LESSONS)
def test_random_actions_raise_nothing_and_the_link_brings_the_work_back(lesson):
    random, visitor = Random(1), Visitor({"lesson": lesson})
    for turn in range(150):
        print(visitor.do_anything(random))
        assert "<b>x</b>" not in visitor.html
        if turn % 25 == 24:
            fields = links.read_lesson_file(links.write_lesson_file(saved(visitor)).encode())
            again = Visitor(links.read_query(links.write_query(fields)))
            assert again.site.notices == []
            assert saved(again) == fields


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_bad_field_opens_the_lesson_and_stays_text(lesson):
    random, visitor = Random(2), Visitor({"lesson": lesson})
    good = saved(visitor)
    for name in sorted(good.keys() - {"lesson"}):
        for bad in random.sample(BAD_VALUES, 3):
            print(name, bad)
            visitor.site.notices.clear()
            visitor.site.open(good | {name: bad})
            visitor.site.prepare()
            assert len(re.findall('role="status"', visitor.html)) == 1
            assert "<script>" not in visitor.html
            assert not re.search(
                r"could not convert|invalid literal|unpack", str(visitor.site.notices)
            )
