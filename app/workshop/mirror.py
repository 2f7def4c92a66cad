"""Follow me. The presenter's lesson is drawn and serialised once, and followers get a copy.

No follower computes anything or holds a plot on the server, so every lesson can be followed, and
a step costs a full room little more than sending it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.model import Model
from bokeh.model.util import collect_models
from bokeh.models import ColumnDataSource, Plot
from htpy import Node, div, fieldset
from markupsafe import Markup

from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import Rendering, part
from centroid_lab.app.workshop.model.frame import Frame, Slot

SHOWN = "shown"  # the name of the part that is copied
# Text is escaped, quotation marks included, so these match only real attributes and tags.
_LIVE = re.compile(r' (?:data-(?:action|pointer|hover)="|href="\?)[^"]*"')
_FOLD_TAG = re.compile(r"<(/?)(details|summary)\b")


def shown(content: Callable[[], Node]) -> Node:
    """Marks what a `Camera` copies."""
    return part(SHOWN, object(), content)


class Camera:
    def __init__(self) -> None:
        self._frame = Frame({}, {})
        self._plots: list[Plot] = []
        self._models: list[Model] = []
        self._inert: dict[str, str] = {}
        self._columns: dict[Slot, tuple[object, str]] = {}

    def capture(self, rendering: Rendering, fields: Mapping[str, str]) -> Frame:
        """The latest rendering. If nothing in it changed, this is the same frame as before."""
        family, old = list(rendering.parts[SHOWN].family()), self._frame
        self._inert = {
            each.html: self._inert.get(each.html) or _inert(each.html) for each in family
        }
        parts = {each.name: self._inert[each.html] for each in family}
        plots = [plot for each in family for plot in each.plots]
        models = collect_models(plots)
        values = self._values(models)
        if plots != self._plots or models != self._models:
            self._plots, self._models = plots, models
            whole = json.dumps(Serializer(deferred=False).encode(plots))
            self._frame = Frame(parts, fields, whole, values, values)
        elif (parts, fields, values) != (old.parts, old.fields, old.values):
            self._frame = Frame(parts, fields, old.plots, old.built_with, values)
        return self._frame

    def _values(self, models: list[Model]) -> dict[Slot, str]:
        serializer = Serializer(references=set(models), deferred=False)
        known, self._columns = self._columns, {}
        values = {}
        for slot, value in _slots(models):
            if slot in known and known[slot][0] is value:
                values[slot] = known[slot][1]
            else:
                values[slot] = json.dumps(serializer.encode(value))
            if slot[2] is not None:  # a layer replaces its columns, and never edits them
                self._columns[slot] = value, values[slot]
        return values


class Mirror:
    """Shows frames on one follower's page. The browser's half is in ``workshop.js``."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._sent: Frame | None = None

    def view(self, frame: Frame) -> Node:
        for name, html in frame.parts.items():
            part(name, html, partial(Markup, html))
        return fieldset(".mirror", disabled=True, aria_label="The presenter’s screen")[
            div(data_part=SHOWN)
        ]

    def send_plots(self, frame: Frame | None) -> None:
        sent, self._sent = self._sent, frame
        if frame is None:
            if sent:
                self._page.tell("mirror", plots="[]", events="[]")
        elif sent is None or sent.plots is not frame.plots:
            events = _events(frame.built_with, frame.values)
            self._page.tell("mirror", plots=frame.plots, events=events)
        elif sent is not frame:
            self._page.tell("mirror", events=_events(sent.values, frame.values))

    def forget(self) -> None:
        """The browser may have lost what it was sent."""
        self._sent = None


def _inert(html: str) -> str:
    """Without actions, and with folds that open and close as the presenter's do."""
    plain = {"details": "div", "summary": "h2"}
    return _FOLD_TAG.sub(lambda tag: f"<{tag[1]}{plain[tag[2]]}", _LIVE.sub("", html))


def _slots(models: list[Model]) -> Iterator[tuple[Slot, Any]]:
    for model in models:
        for name, value in model.properties_with_values(include_defaults=False).items():
            if name == "data" and isinstance(model, ColumnDataSource):
                yield from (((model.id, name, key), column) for key, column in value.items())
            else:
                yield (model.id, name, None), value


def _events(old: Mapping[Slot, str], new: Mapping[Slot, str]) -> str:
    """The events of a Bokeh patch, joined from JSON that is already written."""
    events, columns = [], defaultdict(list)
    for (model, name, column), value in new.items():
        if old.get((model, name, column)) != value:
            target = f'"model":{{"id":"{model}"}},"attr":"{name}"'
            if column is None:
                events.append(f'{{"kind":"ModelChanged",{target},"new":{value}}}')
            else:
                columns[target].append(f"[{json.dumps(column)},{value}]")
    for target, entries in columns.items():
        data = f'{{"type":"map","entries":[{",".join(entries)}]}}'
        events.append(f'{{"kind":"ColumnDataChanged",{target},"cols":[],"data":{data}}}')
    return f"[{','.join(events)}]"
