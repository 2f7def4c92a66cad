"""The tab that clusters a survey by k-modes and, on its codes, by k-means."""

from functools import partial

import numpy as np
from htpy import Node, b, div, span

from centroid_lab.app.plots.answer_grid import answer_grid
from centroid_lab.app.state.beyond_means.state import BeyondMeansState
from centroid_lab.app.state.beyond_means.survey import PEOPLE, QUESTIONS
from centroid_lab.app.ui.controls import button, shuffle_button
from centroid_lab.app.ui.layout import card, narration, note, row
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.stepping import step_controls

_SUBTITLES = {
    "k-modes": "commonest answers, and % who gave each",
    "k-means": "the “average answer”",
}


def survey_stage(state: BeyondMeansState, page: Page) -> Node:
    survey = state.survey
    grids = [
        div(".beyond-panel")[
            div(".beyond-heading")[b[name], span(".note")[_SUBTITLES[name]]],
            part(name, (run.start, run.cursor), partial(answer_grid, survey, name, run)),
        ]
        for name, run in survey.lockstep.runs.items()
    ]
    return [
        narration(survey.narrate(), done=state.run.converged),
        div(".beyond-two")[grids],
        div(".beyond-controls")[
            step_controls(state.run, "row", timeline=page.shows("timeline"), center="centre"),
            shuffle_button("New start", state.new_start),
        ],
    ]


def survey_cards(state: BeyondMeansState) -> Node:
    survey = state.survey
    return [
        part("codes", survey.codes, partial(_codes_card, state)),
        part("drink", survey.codes, partial(_drink_card, state)),
    ]


def _codes_card(state: BeyondMeansState) -> Node:
    def coded(question: int, options: tuple[str, ...]) -> Node:
        codes = state.survey.codes[question, : len(options)]
        return [
            span(f".beyond-answer.a{answer}")[f"{codes[answer]} {options[answer]}"]
            for answer in codes.argsort()
        ]

    return card(
        "Answers and their codes",
        div(".beyond-codes")[
            [
                div[span(".note")[title], coded(question, options)]
                for question, (title, options) in enumerate(QUESTIONS.items())
            ]
        ],
        row(
            shuffle_button("Shuffle the codes", lambda: state.choose_codes(state.codes + 1)),
            button(
                "First codes",
                lambda: state.choose_codes(0),
                kind="quiet small",
                enabled=state.codes > 0,
            ),
        ),
        note(
            f"A made-up survey of {PEOPLE} people. ",
            state.codes > 0 and "A tick beside a row: the codes changed that person’s group.",
        ),
    )


def _drink_card(state: BeyondMeansState) -> Node:
    survey = state.survey
    drinks = survey.answers[:, -1]
    names, votes = QUESTIONS["Drink"], np.bincount(drinks, minlength=2)
    mode = int(votes.argmax())
    return card(
        "A 51/49 question",
        div(".beyond-split")[
            [
                span(f".beyond-answer.a{drink}", style=f"flex:{votes[drink]}")[
                    f"{name} {votes[drink]}"
                ]
                for drink, name in enumerate(names)
            ]
        ],
        note(
            "Everyone’s mode is ",
            b[names[mode]],
            f", which hides {votes[1 - mode]} people. The average, ",
            b[f"{survey.codes[-1, drinks].mean():.2f}"],
            ", is a drink that nobody chose.",
        ),
        aside=button(
            "Change two minds", lambda: state.choose_teas(PEOPLE - state.teas), kind="small"
        ),
    )
