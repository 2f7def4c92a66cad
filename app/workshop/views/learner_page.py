"""A learner's page: a slim bar, and whatever the room is doing."""

from functools import partial

import htpy as h
from htpy import Node

from centroid_lab.app.site.chrome import LOGO
from centroid_lab.app.ui.controls import button, text_box
from centroid_lab.app.ui.layout import columns, narration
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.workshop.learner import Learner
from centroid_lab.app.workshop.mirror import mirrored
from centroid_lab.app.workshop.model.questions import Landing, Question
from centroid_lab.app.workshop.model.room import ACTIVITIES, Room
from centroid_lab.app.workshop.model.seat import MAX_NICKNAME
from centroid_lab.app.workshop.plot_copies import stencil
from centroid_lab.app.workshop.views import predicting
from centroid_lab.app.workshop.views.turn import turn_view


def learner_bar(learner: Learner) -> Node:
    room, seat, site = learner.room, learner.seat, learner.site
    doing = "On your own" if learner.is_exploring else ACTIVITIES[room.activity]
    is_watching = learner.frame is not None
    can_copy = bool(learner.frame and learner.frame.fields)

    def view() -> Node:
        return h.section(".room-bar.learner-bar", aria_label="Room")[
            h.span(".brand")[not learner.is_exploring and LOGO, h.span(".room-code")[room.code]],
            h.h1(".doing", aria_live="polite")[doing],
            is_watching and h.span(".note.watching")["This is the presenter’s screen."],
            can_copy and button("Try it myself", learner.explore, kind="small"),
            learner.is_exploring and button("Back to the presenter", learner.follow, kind="small"),
            h.div(".nickname")[
                text_box(
                    "Nickname",
                    seat.nickname,
                    partial(room.rename, seat),
                    limit=MAX_NICKNAME,
                    placeholder=seat.alias,
                ),
                not learner.is_exploring
                and button("Light or dark", site.toggle_theme, icon="moon", kind="square quiet"),
            ],
        ]

    if room.farewell:
        return h.section(".room-bar", aria_label="Room")[
            h.b(aria_live="polite")[room.farewell],
            button("Carry on by myself", site.leave_room, kind="primary small"),
        ]
    return [
        part("learner bar", (doing, is_watching, can_copy, seat.nickname), view),
        announcements(room),
    ]


def announcements(room: Room) -> Node:
    return h.div(".room-news", aria_live="polite")[
        room.replayed is not None
        and h.p(".prompt")["Replaying ", h.bdi[room.name_of(room.replayed.seat)], "’s run."],
        room.message and h.p(".prompt", dir="auto")[room.message],
    ]


def learner_content(learner: Learner) -> Node:
    room = learner.room
    if learner.attempt:
        return turn_view(learner.attempt, stencil().plot)
    if room.activity == "predict" and room.question:
        return _question(learner, room.question)
    if learner.frame:
        return mirrored(learner.frame)
    return h.div(".room-wait")[
        narration("The presenter has a file of their own open. It shows here if they choose.")
    ]


def _question(learner: Learner, question: Question) -> Node:
    seat, plot = learner.seat, stencil().plot
    if isinstance(question, Landing):
        own, guess = question.answers.get(seat), partial(learner.guess, question)
        picture = predicting.question_plot(plot, question, own, guess)
        ballot, how = None, "Click or tap your guess."
    else:
        picture, how = predicting.question_plot(plot, question), "Vote below."
        ballot = predicting.ballot(question, seat, partial(learner.vote, question))
    if question.is_revealed:
        told = predicting.own_outcome(question, seat)
    elif seat in question.answers:
        told = "Your answer is in. You can change it until the presenter reveals them all."
    else:
        told = f"{predicting.wording(question)} {how}"
    stage = [narration(told, done=question.is_revealed), picture]
    if question.is_revealed:
        return columns(stage, predicting.revealed(learner.room, question))
    return h.div(".stage.room-stage")[stage, ballot]
