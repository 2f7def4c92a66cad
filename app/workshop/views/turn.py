"""Your turn, as a learner sees it."""

from htpy import Node, div

from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.scene import Scene, scene_of
from centroid_lab.app.state.narration import center_noun, narrate
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import narration
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.wording import amount, count
from centroid_lab.app.workshop.model.attempt import Attempt
from centroid_lab.app.workshop.views.board import standing

_LAYERS = frozenset({"colours", "centroids", "cells", "trails", "switched"})


def turn_view(attempt: Attempt, plot: ClusterPlot) -> Node:
    run, challenge = attempt.run, attempt.challenge
    points, box, method = challenge.points, challenge.box, challenge.task.method
    if attempt.missing:
        scene = Scene(points, box, None, attempt.start, method, _LAYERS)
    else:
        scene = scene_of(run, points, box, _LAYERS)

    def on_pointer(pointer: Pointer) -> bool:
        if pointer.kind == "click":
            attempt.add(pointer.position)
        elif pointer.kind in ("drop", "nudge"):
            attempt.move(pointer.handle, pointer.position)
        elif pointer.kind == "remove":
            attempt.remove(pointer.handle)
        return pointer.kind != "drag"

    return div(".stage.room-stage")[
        narration(_narration(attempt), done=run.converged),
        plot.view(
            scene,
            on_pointer=on_pointer,
            draggable=not run.cursor,  # what is handed in is a start, so only that can be edited
            removable=True,
            crosshair=f"places a {center_noun(method)}",
        ),
        div(".turn-controls")[
            step_controls(run, timeline=False),
            button("Try again", attempt.clear, icon="shuffle", enabled=len(attempt.start) > 0),
        ],
    ]


def _narration(attempt: Attempt) -> str:
    run, round_ = attempt.run, attempt.round
    center = center_noun(run.task.method)
    if attempt.missing == round_.k:
        return f"Click or tap the plot to place {count(round_.k, center)}, wherever you like."
    if attempt.missing:
        return f"Place {count(attempt.missing, 'more ' + center)}."
    if run.step is None or not run.converged:
        return narrate(run)
    return (
        f"Converged! Your error is {amount(run.step.cost)} ({standing(round_, run.step.cost)}). "
        "It is on the class board."
    )
