"""The controls that move a run's cursor, the same in every lesson."""

from typing import NamedTuple

from htpy import Node, div, span

from centroid_lab.app.state.narration import next_action
from centroid_lab.app.state.run import SPEEDS, Run
from centroid_lab.app.ui.controls import button, select, slider
from centroid_lab.app.ui.layout import progress
from centroid_lab.app.ui.rendering import expose


class Stepped(NamedTuple):
    """The run that a page's Step button drives, and the words for its parts."""

    run: Run
    item: str
    center: str  # given when the run leads several methods in step


def step_controls(
    run: Run, item: str = "point", *, timeline: bool = True, center: str = ""
) -> Node:
    """Step, Back, Play, Run to end and Reset, with the arrow keys and the space bar."""
    expose(Stepped(run, item, center))
    has_begun, has_start = run.cursor > 0, run.k > 0
    play = "Pause" if run.playing else "Play"
    return div(".stepping")[
        button(
            f"Step: {next_action(run, item, center)}",
            run.forward,
            kind="primary step",
            enabled=run.can_step,
            keys="ArrowRight",
            key="step",
        ),
        button("Back", run.back, icon="back", enabled=has_begun, keys="ArrowLeft"),
        div(".joined")[
            button("Reset", run.reset, icon="reset", kind="square", enabled=has_begun),
            button(
                play,
                run.toggle_play,
                icon=play.lower(),
                kind="square",
                enabled=has_start,
                keys="Space",
                key="play",
            ),
            button("Run to end", run.to_end, icon="end", kind="square", enabled=run.can_step),
        ],
        timeline and _timeline(run),
    ]


def _timeline(run: Run) -> Node:
    if run.seeking:
        return div(".timeline")[progress("Working", None, run.stop)]
    where = f"step {run.cursor}" if run.cursor else "start"
    return div(".timeline")[
        select(
            "Speed", {name: name for name in SPEEDS}, run.speed, run.set_speed, show_label=False
        ),
        slider("Timeline", run.cursor, run.go_to, 0, run.furthest, shown=where, show_label=False),
        span[where],
    ]
