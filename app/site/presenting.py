"""The projected view: the picture, large, beside the algorithm with its current line lit."""

from collections.abc import Callable
from typing import Any

from htpy import Node, div, h1, li, ol

from centroid_lab.algorithms import METHODS
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.state.narration import center_noun
from centroid_lab.app.state.run import Run
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.rendering import exposed
from centroid_lab.app.ui.stepping import Stepped


def projected(lesson: Lesson[Any]) -> Node:
    picture, beside = lesson.presented()
    stepped = next(iter(exposed(Stepped)), None)
    return div(class_=["projected", {"with-code": stepped is not None}])[
        div(".stack")[picture], stepped and div(".beside")[pseudocode(*stepped), beside]
    ]


def exit_button(leave: Callable[[], object]) -> Node:
    return div(".leave")[button("Stop presenting", leave, kind="quiet small", keys="Escape")]


def pseudocode(run: Run, item: str, shared_center: str) -> Node:
    """The lit line is the one that made the picture on screen."""
    method, center = METHODS[run.task.method], shared_center or center_noun(run.task.method)
    if run.task.method == "pam":
        lines = {
            "assign": f"give each {item} to its nearest medoid",
            "loop": "repeat:",
            "swap": f"swap a medoid for the {item} that cuts the error most",
            "end": "until no swap helps",
        }
    else:
        goal = "most central member" if method.takes_distances else method.center_name
        lines = {
            "loop": "repeat:",
            "assign": f"give each {item} to its nearest {center}",
            "update": f"move each {center} to its cluster’s {'middle' if shared_center else goal}",
            "end": f"until no {item} switches",
        }
    lines = {"start": f"place K {center}s", **lines}
    lit = "start" if run.step is None else "end" if run.converged else run.step.phase
    names = list(lines)
    in_loop = names[names.index("loop") + 1 : -1]
    return div(".pseudocode")[
        h1["Each method" if shared_center else method.title],
        ol(aria_label="The algorithm")[
            [
                li(class_={"indented": name in in_loop}, aria_current=name == lit and "step")[text]
                for name, text in lines.items()
            ]
        ],
    ]
