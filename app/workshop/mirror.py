"""Follow me. The presenter's lesson is drawn once, and followers get a copy of the drawing.

No follower computes anything, so every lesson can be followed, and a step costs a full room
little more than sending it.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

from htpy import Node, div, fieldset
from markupsafe import Markup

from centroid_lab.app.ui.rendering import Rendering, part
from centroid_lab.app.workshop.model.frame import Frame
from centroid_lab.app.workshop.plot_copies import Copier

_SHOWN = "shown"  # the name of the part that is copied
# Text is escaped, quotation marks included, so these match only real attributes and tags.
_LIVE = re.compile(r' (?:data-(?:action|pointer|hover)="|href="\?)[^"]*"')
_PRIVATE = re.compile(r"<!--private-->.*?<!--/private-->", re.DOTALL)
_DRAFT = re.compile(r"(<textarea[^>]*>)[^<]*")
_FOLD_TAG = re.compile(r"<(/?)(details|summary)\b")


def shown(content: Callable[[], Node]) -> Node:
    """Marks what a `Camera` copies."""
    return part(_SHOWN, object(), content)


class Camera:
    def __init__(self) -> None:
        self._copier = Copier()
        self._inert: dict[str, str] = {}

    def capture(self, rendering: Rendering, fields: Mapping[str, str]) -> Frame:
        family, known = list(rendering.parts[_SHOWN].family()), self._inert
        self._inert = {each.html: known.get(each.html) or _inert(each.html) for each in family}
        plots = self._copier.copy([plot for each in family for plot in each.plots])
        return Frame({each.name: self._inert[each.html] for each in family}, plots, fields)


def mirrored(frame: Frame) -> Node:
    """The frame's HTML. Its controls are disabled, and no handler stands behind them."""
    for name, html in frame.parts.items():
        part(name, html, partial(Markup, html))
    return fieldset(".mirror", disabled=True, aria_label="The presenter’s screen")[
        div(data_part=_SHOWN)
    ]


def _inert(html: str) -> str:
    """Without actions, drafts or private text, and with folds that follow the presenter's."""
    html = _DRAFT.sub(r"\1", _PRIVATE.sub("", html))
    plain = {"details": "div", "summary": "h2"}
    return _FOLD_TAG.sub(lambda tag: f"<{tag[1]}{plain[tag[2]]}", _LIVE.sub("", html))
