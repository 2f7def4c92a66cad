"""The survey as a coloured grid: a thin row for each person, under their group's centre."""

from functools import cache

import numpy as np
from htpy import Node, b, div, small, span
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.beyond_means.survey import PEOPLE, QUESTIONS, K, Survey
from centroid_lab.app.state.run import Run
from centroid_lab.app.ui.palette import chip
from centroid_lab.app.wording import count

_ROW, _CENTRE, _GAP = 2.6, 30, 5  # heights in pixels
_HEIGHT = PEOPLE * _ROW + K * (_CENTRE + _GAP)
_Cell = tuple[str, str, str]  # a CSS class, what the centre holds, and what that means


def answer_grid(survey: Survey, name: str, run: Run) -> Node:
    """Rows keep their place in the HTML and move by CSS, so that they glide to a new group."""
    answers = survey.answers
    if run.step is None:  # everyone waits, in the order asked, beneath the starting centres
        labels, order = np.full(PEOPLE, K - 1), np.arange(PEOPLE)
    else:
        labels = run.step.labels
        order = np.lexsort([*answers.T[::-1], labels])
    sizes = np.bincount(labels, minlength=K)
    tops = order.argsort() * _ROW + labels * (_CENTRE + _GAP) + _CENTRE + 1
    centre_tops = (sizes.cumsum() - sizes) * _ROW + np.arange(K) * (_CENTRE + _GAP)
    ticked = survey.regrouped.get(name, np.zeros(PEOPLE, bool)) & run.converged

    rows = "".join(
        f'<i class="{"ticked" * bool(tick)}" style="top:{top:.1f}px;{_stripes(*given)}"></i>'
        for given, top, tick in zip(answers.tolist(), tops, ticked, strict=True)
    )
    centres, told = [], []
    for group, (centre, top) in enumerate(zip(run.centers, centre_tops, strict=True)):
        members = answers[labels == group] if run.step else answers[:0]
        cells = [_cell(survey, question, code, members) for question, code in enumerate(centre)]
        centres.append(
            div(".beyond-centre", style=f"top:{top:.1f}px")[
                chip(group),
                [
                    span(f".beyond-answer.{kind}")[b[text], small[more]]
                    for kind, text, more in cells
                ],
            ]
        )
        size = f", {count(len(members), 'person', 'people')}" * bool(run.step)
        told.append(f"Group {group + 1}{size}: {', '.join(' '.join(c[1:]) for c in cells)}.")
    return div(".beyond-grid", role="img", aria_label=f"{name} groups. {' '.join(told)}")[
        div(".beyond-questions")[[span[title] for title in QUESTIONS]],
        div(".beyond-rows", style=f"height:{_HEIGHT:.0f}px;--row:{_ROW}px")[Markup(rows), centres],
    ]


def _cell(survey: Survey, question: int, code: float, members: Array) -> _Cell:
    """A real answer with the share of the group that gave it, or a number between two answers."""
    options = list(QUESTIONS.values())[question]
    code = round(float(code), 9)
    below = survey.answer_coded(question, int(code))
    if code.is_integer():
        share = f"{(members[:, question] == below).mean():.0%}" if len(members) else ""
        return f"a{below}", options[below], share
    above = survey.answer_coded(question, int(code) + 1)
    return "between", f"{code:.2f}", f"{options[below]}–{options[above]}"


@cache
def _stripes(*answers: int) -> str:
    width = 100 // len(answers)
    stops = (f"var(--a{answer}) 0 {width * (at + 1)}%" for at, answer in enumerate(answers))
    return f"background:linear-gradient(90deg,{','.join(stops)})"
