import json
from random import Random

import numpy as np
import pytest

from centroid_lab.app.state import links
from tests.whole_site.visitor import Visitor


def opened(query):
    site = Visitor(links.read_query(query)).site
    return site, site.lesson.state


def test_a_bad_field_falls_back_with_a_notice_and_the_others_are_kept():
    site, state = opened("n=5001&seed=7&spread=wide&data=rings&start=1,2~3&step=-1")
    assert (state.n, state.seed, state.spread, state.data) == (300, 7, 1, "rings")
    assert site.notices == [
        "The setting “n” was not used: it must be from 10 to 5,000.",
        "The setting “spread” was not used: it must be a number.",
        "The setting “step” was not used: it must be from 0 to 2,000.",
        "The setting “start” was not used: it must be at most 30 pairs, such as 20,30~70,45.",
    ]


def test_a_link_from_a_later_version_says_so_and_opens_what_it_can():
    site, state = opened("v=2&n=50")
    assert (len(state.points), "newer" in site.notices[0]) == (50, True)


def test_own_points_are_in_the_lesson_file_and_never_in_the_link():
    site, state = opened("")
    points = 1.7e12 + np.array([[0, 0], [1, 0.5], [10, 1], [11, 0]])
    state.use_points(points)
    state.place_by_rule("farthest", 2)
    state.run.to_end()
    linked, rest = site.link_fields()
    assert set(rest) == {"points"}
    again = Visitor(linked | rest).site.lesson.state
    assert (again.points == points).all()
    assert again.run.step.cost == state.run.step.cost == pytest.approx(1.625)
    assert "lesson file" in Visitor(linked).site.notices[0]


def test_only_the_longest_fields_leave_a_link_that_is_too_long():
    kept, left_out = links.split_for_link({"n": "5", "a": "é" * 1_000, "b": "x" * 3_000})
    assert (len(links.write_query(kept)) <= links.MAX_LINK, "n" in kept) == (True, True)
    assert kept | left_out == {"n": "5", "a": "é" * 1_000, "b": "x" * 3_000}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_file_edited_by_hand_reads_like_a_saved_one(encoding):
    edited = {
        "format": "centroid-lab",
        "version": "1",
        "fields": {"n": 50, "reveal": True, "prompt": "é", "show": ["cells", "lines"], "k": None},
    }
    text = json.dumps(edited, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert links.read_lesson_file(text.encode(encoding)) == {
        "n": "50",
        "reveal": "1",
        "prompt": "é",
        "show": "cells,lines",
    }


def test_a_slip_in_a_lesson_file_is_named_by_its_line():
    with pytest.raises(ValueError, match="line 3, column 2"):
        links.read_lesson_file(b'{\n "version": 1\n "fields": {}}')


def test_a_damaged_lesson_file_gives_a_lesson_or_a_message():
    random, visitor = Random(0), Visitor({"rule": "random", "n": "20", "drawn": "AAABAAIAAwA"})
    whole = links.write_lesson_file(visitor.site.link_fields()[0]).encode()
    outcomes = []
    for _ in range(400):
        damaged = bytearray(whole)
        damaged[random.randrange(len(whole))] = random.choice(b'0159-,.~"{}[]x\xff')
        try:
            visitor.site.open_file("lesson.json", bytes(damaged))
            visitor.site.prepare()
            outcomes.append("opened")
        except ValueError as error:
            outcomes.append("refused" if "lesson file" in str(error) else str(error))
    assert set(outcomes) == {"opened", "refused"}
