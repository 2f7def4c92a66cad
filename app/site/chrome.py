"""The header and footer around every lesson."""

from functools import partial
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.site.worksheet import WorksheetDialog
from centroid_lab.app.state.links import MAX_LESSON_FILE
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import row
from centroid_lab.app.ui.palette import COLOURS
from centroid_lab.app.ui.rendering import action, part
from centroid_lab.app.ui.uploads import file_picker

if TYPE_CHECKING:
    from centroid_lab.app.site.site import Site

LOGO = Markup(
    '<svg class="logo" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">'
    '<circle cx="7" cy="16" r="5.5" fill="{}"/><circle cx="13" cy="5.5" r="4.5" fill="{}"/>'
    '<circle cx="19" cy="16" r="4" fill="{}"/></svg>'
).format(*COLOURS)


def header(site: "Site") -> Node:
    current = site.settings.lesson

    def navigation() -> Node:
        return [
            h.span(".brand")[LOGO, "Centroid Lab"],
            h.nav(aria_label="Lessons")[
                [
                    _link(site, name, entry.title, aria_current=name == current and "page")
                    for name, entry in LESSONS.items()
                ]
            ],
        ]

    return h.header(".masthead")[
        part("header", current, navigation), h.div(".actions")[site.header_actions()]
    ]


def footer(site: "Site") -> Node:
    names = list(LESSONS)
    following = names[names.index(site.settings.lesson) + 1 :]

    def view() -> Node:
        return h.footer(".footer")[
            row(
                button(
                    "Save lesson file", site.save_lesson_file, icon="download", kind="quiet small"
                ),
                file_picker(
                    "Open lesson file",
                    lambda _, content: site.open_lesson_file(content),
                    accept=".json",
                    limit=MAX_LESSON_FILE,
                    kind="quiet small",
                ),
                button(
                    "Worksheet",
                    partial(site.open_dialog, WorksheetDialog),
                    icon="print",
                    kind="quiet small",
                ),
            ),
            [
                _link(
                    site,
                    name,
                    [h.small["Next lesson"], f"{LESSONS[name].question} →"],
                    class_="onward",
                )
                for name in following[:1]
            ],
        ]

    return part("footer", site.settings.lesson, view)


def _link(site: "Site", lesson: str, content: Node, **attributes: str | bool) -> Node:
    name = action(lesson, lambda _: site.go(lesson))
    return h.a(href=f"?lesson={lesson}", data_action=name, **attributes)[content]
