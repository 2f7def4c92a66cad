"""The pieces that every lesson is laid out from."""

from collections.abc import Callable, Iterable, Sequence

import htpy as h
from htpy import Node
from markupsafe import Markup

from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.rendering import fold_state


def columns(stage: Node, side: Node, kind: str = "") -> Node:
    """The picture and its controls, with a narrower column beside it (below it on a phone)."""
    return h.div(class_=f"columns {kind}")[h.div(".stage")[stage], h.div(".side")[side]]


def tabbed(tabs: Node, introduction: Node, stage: Node, side: Node, kind: str = "") -> Node:
    """`columns` for a lesson in parts."""
    return columns([tabs, stage], [introduction, side], kind)


def grid(*cells: Node, narrowest: int = 260) -> Node:
    """Equal columns, as many as fit with each at least `narrowest` pixels wide."""
    return h.div(".grid", style=f"--narrowest:{narrowest}px")[cells]


def row(*items: Node) -> Node:
    return h.div(".row")[items]


def stack(*items: Node) -> Node:
    return h.div(".stack")[items]


def card(title: Node, *content: Node, aside: Node = None) -> Node:
    return h.section(".card")[h.header[h.h2[title], aside], content]


def fold(title: str, content: Callable[[], Node], *, open_at_first: bool = False) -> Node:
    """A section whose content is built only while it is open."""
    is_open, toggled = fold_state(title, open_at_first)
    return h.details(".fold", open=is_open, data_action=toggled)[
        h.summary[title], h.div(".stack")[is_open and content()]
    ]


def dialog(title: str, close: Callable[[], object], *content: Node) -> Node:
    """A modal dialog, open for as long as it is in the view."""
    closer = button("Close", close, icon="close", kind="square quiet small", keys="Escape")
    return h.dialog(".dialog", aria_label=title, data_key=title)[
        h.header[h.h2[title], closer], h.div(".stack")[content]
    ]


def narration(text: Node, *, done: bool = False) -> Node:
    """What just happened, or what to do. Screen readers speak it. A page has exactly one."""
    return h.p(class_=["narration", {"done": done}], role="status", data_key="narration")[text]


def note(*text: Node) -> Node:
    return h.p(".note")[text]


def private(*content: Node) -> Node:
    """Shown as usual, but left out of the copy that a presenter's followers get."""
    return [Markup("<!--private-->"), content, Markup("<!--/private-->")]


def progress(label: str, share: float | None, cancel: Callable[[], object] | None = None) -> Node:
    """A bar for work under way; `share` is None when its length is unknown."""
    return h.div(".progress")[
        h.span[label],
        h.progress(value=None if share is None else f"{share:.3f}", aria_label=label),
        cancel and button("Cancel", cancel, kind="small"),
    ]


def stopped(label: str, resume: Callable[[], object]) -> Node:
    """Takes the place of a cancelled `progress`. Resume keeps the focus that Cancel had."""
    return h.div(".progress")[h.span[label], button("Resume", resume, kind="small", key="Cancel")]


def table(label: str, headings: Sequence[Node], rows: Iterable[Sequence[Node]]) -> Node:
    """A table that scrolls inside its frame when it is too wide or too long."""
    return h.div(".table", tabindex="0", role="region", aria_label=label)[
        h.table[
            h.thead[h.tr[[h.th(scope="col")[heading] for heading in headings]]],
            h.tbody[[h.tr[[h.td[cell] for cell in cells]] for cells in rows]],
        ]
    ]
