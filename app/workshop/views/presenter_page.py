"""The wall: the presenter's bar, the class board and the questions. The key is never drawn."""

from functools import partial

import htpy as h
from htpy import Node

from centroid_lab.algorithms import METHODS
from centroid_lab.app.state.placement import MAX_CENTROIDS
from centroid_lab.app.ui.controls import button, choice, select, switch
from centroid_lab.app.ui.layout import card, columns, narration, note, row
from centroid_lab.app.wording import count
from centroid_lab.app.workshop.model.questions import Landing, Question
from centroid_lab.app.workshop.model.room import ACTIVITIES
from centroid_lab.app.workshop.model.round import Round
from centroid_lab.app.workshop.presenter import Presenter
from centroid_lab.app.workshop.views import board, panels, predicting
from centroid_lab.app.workshop.views.learner_page import announcements


def presenter_bar(presenter: Presenter) -> Node:
    room, panel = presenter.room, presenter.panel
    return [
        h.section(".room-bar", aria_label="Room")[
            choice("Activity", ACTIVITIES, room.activity, presenter.choose),
            presenter.private_file is not None
            and switch("Show my data to the room", not presenter.is_private, presenter.show_file),
            h.div(".room-tools")[
                h.a(href=panels.join_link(presenter), target="_blank", rel="noopener")["Join link"],
                button(
                    f"Code {room.code}",
                    partial(presenter.toggle_panel, "invite"),
                    kind="small",
                    pressed="invite" in panel,
                    content=["Code ", h.span(".room-code")[room.code]],
                ),
                button(
                    count(room.present, "learner"),
                    partial(presenter.toggle_panel, "room"),
                    icon="people",
                    kind="small",
                    pressed=panel in ("room", "end"),
                    key="room",
                ),
            ],
            panels.open_panel(presenter),
        ],
        announcements(room),
    ]


def activity_view(presenter: Presenter) -> Node:
    """What takes the lesson's place in Your turn and Predict."""
    room = presenter.room
    if room.activity == "turn" and room.round:
        return _round(presenter, room.round)
    assert room.question
    return _question(presenter, room.question)


def _round(presenter: Presenter, round_: Round) -> Node:
    groups = round_.board(presenter.shows_first_tries)
    ks = {k: str(k) for k in range(2, min(MAX_CENTROIDS, round_.challenge.distinct) + 1)}
    again = partial(presenter.new_round, round_.k)
    cost_name = METHODS[round_.challenge.task.method].cost_name
    return h.div(".stack")[
        h.h1(".unseen")["Class board"],
        h.div(".board-head")[
            narration(board.summary(round_, groups, presenter.room.present)),
            row(
                any(len(tries) > 1 for tries in round_.tries.values())
                and choice(
                    "Which try",
                    {True: "First tries", False: "Latest"},
                    presenter.shows_first_tries,
                    partial(setattr, presenter, "shows_first_tries"),
                ),
                select("K", ks, round_.k, presenter.new_round),
                button("New round", again, kind="small"),
                button("New points", partial(again, True), icon="shuffle", kind="small"),
            ),
        ],
        board.board(presenter.room, round_, groups, presenter.replay),
        bool(groups)
        and note(
            "A ring is where a learner started, and its line leads to where it ended. "
            f"Pick a learner to replay their run for the room. The error is the {cost_name}; "
            "the best is the lowest that the class or a search found."
        ),
    ]


def _question(presenter: Presenter, question: Question) -> Node:
    room, is_landing = presenter.room, isinstance(question, Landing)
    answered = len(question.answers)
    everyone = max(answered, room.present)
    onward = partial(button, kind="primary", keys="ArrowRight PageDown", key="onward")
    if not question.is_revealed:
        main = onward("Reveal", presenter.reveal)
    elif is_landing:
        main = onward("Next question", presenter.ask_landing)
    else:
        main = onward("Vote on new points", partial(presenter.ask_vote, True))
    told = predicting.outcome(question) if question.is_revealed else predicting.wording(question)
    wall = columns(
        [
            narration(told, done=question.is_revealed),
            predicting.question_plot(presenter.plot, question),
        ],
        [
            h.div(".intro")[h.h1["Predict"]],
            choice(
                "Question",
                {True: "Where will it land?", False: "How many clusters?"},
                is_landing,
                lambda landing: presenter.ask_landing() if landing else presenter.ask_vote(),
            ),
            predicting.revealed(room, question)
            if question.is_revealed
            else card(
                "Answers so far",
                h.p(".head-count")[h.b[answered], f" of {everyone}"],
                h.progress(value=answered, max=max(everyone, 1), aria_label="Answers so far"),
                note("They stay secret until you reveal them."),
            ),
            main,
        ],
    )
    return h.div(".wall")[wall]
