"""A printable exercise, with its answer key on a second page."""

from functools import partial
from string import ascii_uppercase

import htpy as h
from htpy import Node
from markupsafe import Markup

from centroid_lab.algorithms.step import Array, Step
from centroid_lab.app.state.worksheet import GRID, SIZES, Exercise, exercise
from centroid_lab.app.ui.controls import button, choice
from centroid_lab.app.ui.layout import row
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount
from centroid_lab.assets import read_asset


class WorksheetDialog:
    title = "Worksheet"

    def __init__(self, page: Page) -> None:
        self._page = page
        self.size, self.number = 6, 1

    def view(self) -> Node:
        sizes = {size: str(size) for size in SIZES}
        return [
            row(
                h.span(".note")["Points"],
                choice("Points", sizes, self.size, partial(setattr, self, "size")),
                button(
                    "Another", partial(setattr, self, "number", self.number + 1), icon="shuffle"
                ),
                button("Print", self._print, icon="print", kind="primary"),
                button("Save as HTML", self._save, icon="download"),
            ),
            part("worksheet", (self.size, self.number), self._sheets),
        ]

    def _sheets(self) -> Node:
        found, name = exercise(self.size, self.number), f"sheet {self.size}-{self.number}"
        return [_sheet(found, name, has_answers=False), _sheet(found, name, has_answers=True)]

    def _document(self) -> str:
        style = h.style[Markup(read_asset("styles/worksheet.css"))]
        head = h.head[h.meta(charset="utf-8"), h.title["K-means by hand"], style]
        return str(h.html(lang="en")[head, h.body[self._sheets()]])

    def _print(self) -> None:
        self._page.tell("print", html=self._document())

    def _save(self) -> None:
        self._page.download("k-means-worksheet.html", self._document(), "text/html")


def _sheet(found: Exercise, name: str, has_answers: bool) -> Node:
    def answer(text: str) -> str:
        return text if has_answers else ""

    rounds = found.steps[::2]
    first, second = (ascii_uppercase[start] for start in found.start_rows)
    return h.section(".sheet")[
        h.h3[
            "Answer key" if has_answers else "K-means by hand", h.small[f" {name}, made-up points"]
        ],
        h.div(".brief")[
            _grid(found, found.steps[-1] if has_answers else None),
            h.ol[
                h.li[f"Centroid 1 starts on point {first}, and centroid 2 on point {second}."],
                h.li[
                    "Find each point’s squared distance to both: across² + up². "
                    "The smaller one names its cluster."
                ],
                h.li["Add up the smaller ones. That is the error."],
                h.li["Move each centroid to the mean of its cluster, and begin the next round."],
                h.li["Stop when no point switches. Why can the error never rise?"],
            ],
        ],
        h.table[
            h.tr[h.td, [h.th(colspan=3)[f"Round {number}"] for number in (1, 2, 3)]],
            [
                h.tr[
                    h.th[f"Centroid {index + 1}"],
                    [h.td(colspan=3)[answer(_pair(step.as_start[index]))] for step in rounds],
                ]
                for index in (0, 1)
            ],
            h.tr[h.th["Point"], [h.th[title] for title in ("to 1", "to 2", "cluster") * 3]],
            [
                h.tr[
                    h.th[f"{ascii_uppercase[index]} {_pair(point)}"],
                    [
                        h.td[answer(text)]
                        for step in rounds
                        for text in _working(found, step, index)
                    ],
                ]
                for index, point in enumerate(found.points)
            ],
            h.tr[h.th["Error"], [h.td(colspan=3)[answer(amount(step.cost, 6))] for step in rounds]],
        ],
    ]


def _working(found: Exercise, step: Step, index: int) -> list[str]:
    squares = found.squared_distances(step)[:, index]
    return [*(amount(square, 6) for square in squares), str(step.labels[index] + 1)]


def _grid(found: Exercise, ending: Step | None) -> Markup:
    """Squared paper with the points. The key fills cluster 2, and marks the final centroids."""
    lines = "".join(f"M{n} 0V{-GRID}M0 {-n}H{GRID}" for n in range(GRID + 1))
    marks = [f'<path class="rule" d="{lines}"/>']
    for n in range(0, GRID + 1, 2):
        marks.append(f'<text x="{n}" y=".7">{n}</text><text x="-.5" y="{0.15 - n}">{n}</text>')
    for index, (x, y) in enumerate(found.points):
        fill = "#fff" if ending and ending.labels[index] == 0 else "#000"
        marks.append(f'<circle cx="{x}" cy="{-y}" r=".16" fill="{fill}"/>')
        marks.append(f'<text x="{x + 0.38}" y="{-y - 0.22}">{ascii_uppercase[index]}</text>')
    for x, y in ending.as_start if ending else ():
        marks.append(f'<path class="mean" d="M{x - 0.25} {-y - 0.25}l.5 .5m0 -.5l-.5 .5"/>')
    return Markup(
        f'<svg viewBox="-1 {-GRID - 1} {GRID + 2} {GRID + 2}" role="img" '
        f'aria-label="The points on squared paper">{"".join(marks)}</svg>'
    )


def _pair(point: Array) -> str:
    return f"({point[0]:g}, {point[1]:g})"
