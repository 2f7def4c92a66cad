"""Whether the anything lesson stays responsive: its own time for an action, by number of items."""

import time
from statistics import median

import numpy as np

from centroid_lab.app.lessons.anything import AnythingLesson
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.ui.page import Page


def lesson_with(count):
    page = Page()
    page.runner = Runner()
    lesson = AnythingLesson(page)
    random = np.random.RandomState(0)
    sets = (random.choice(30, 8) + at % 6 * 20 for at in range(count))
    lesson.state.use_text("\n".join(" ".join(map(str, each)) for each in sets), "jaccard")
    lesson.state.begin(range(0, 36, 6))
    lesson.state.run.to_end()
    return page, lesson


def milliseconds(page, lesson, act):
    taken = []
    for turn in range(9):
        began = time.perf_counter()
        act(turn)
        page.rendering.render(lesson.view)
        taken.append(time.perf_counter() - began)
    return 1e3 * median(taken)


def measure(count):
    page, lesson = lesson_with(count)
    state = lesson.state
    regroup = milliseconds(page, lesson, lambda turn: state.run.go_to(1 + turn % 2))
    point = milliseconds(page, lesson, lambda turn: setattr(state, "pair", (turn, 20)))
    print(f"{count:>5,} items: regroup and redraw {regroup:6.1f} ms, show a pair {point:5.1f} ms")


if __name__ == "__main__":
    for count in (40, 2_000, 5_000):
        measure(count)
