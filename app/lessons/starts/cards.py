"""The cards beside the challenge and beside the hard shapes."""

from htpy import Node, div, li, span, ul

from centroid_lab.app.lessons.starts.pieces import unfinished
from centroid_lab.app.plots.picture import picture
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.plots.thumbnails import data_tiles
from centroid_lab.app.state.starts.misfits import MISFITS
from centroid_lab.app.state.starts.state import StartsState
from centroid_lab.app.state.starts.trap import GOALS
from centroid_lab.app.ui.controls import button, choice, shuffle_button
from centroid_lab.app.ui.icons import icon
from centroid_lab.app.ui.layout import card, note
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import amount


def challenge_card(state: StartsState) -> Node:
    trap, wins = state.trap, state.trap.wins

    def goal_item(goal: str, wording: str) -> Node:
        bar = trap.bad_cost if goal == "trapped" else None
        return li(class_={"won": goal in wins})[
            span(".starts-tick")[goal in wins and [icon("check"), span(".unseen")["Done: "]]],
            div[wording, bar is not None and note(f"That is an error above {amount(bar)}.")],
        ]

    return card(
        f"Challenges: {len(wins)} of {len(GOALS)} met",
        ul(".starts-goals")[[goal_item(*pair) for pair in GOALS.items()]],
        trap.bad_cost is None and unfinished("Finding the best error", state.census),
        trap.seems_impossible and note("None of our starts ended that high: there may be no trap."),
        aside=button("Clear", trap.clear, kind="small", enabled=len(trap.start) > 0),
    )


def shapes_card(state: StartsState, shows_text: bool) -> Node:
    misfit, truth = state.misfit, state.misfit.truth

    def true_groups() -> Node:
        scene = Scene(truth.data.points, truth.data.box, truth.labels, layers={"colours"})
        return div(".starts-truth")[
            picture(scene, "The true groups", zoom=1.8, most_points=600),
            note(f"The true groups: error {amount(truth.cost)}"),
        ]

    return card(
        "Why more starts do not help",
        data_tiles(MISFITS, state.shape, state.choose_shape),
        div(".starts-why")[
            part("truth", truth, true_groups), shows_text and prose("starts", state.shape)
        ],
        choice(
            "What to show",
            {False: "Lowest error found", True: "Start on the true means"},
            misfit.is_from_truth,
            lambda from_truth: misfit.start_from_truth() if from_truth else misfit.open(),
        ),
        aside=shuffle_button("New points", state.new_points),
    )
