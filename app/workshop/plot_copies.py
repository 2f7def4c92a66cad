"""Bokeh plots that learners' browsers show, but that their pages do not hold on the server.

Building a plot for each of 100 learners stops the server for seconds. So one plot is serialised,
and each browser is sent the values that it lacks. The browser's half is in ``workshop.js``.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from bokeh.core.serialization import Serializer
from bokeh.model import Model
from bokeh.model.util import collect_models
from bokeh.models import ColumnDataSource, Plot

from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import Rendering
from centroid_lab.app.workshop.model.frame import PlotCopy, Slot


class Copier:
    def __init__(self) -> None:
        self._copy = PlotCopy()
        self._plots: list[Plot] = []
        self._models: list[Model] = []
        self._settings: list[object] = []
        self._properties: dict[Slot, str] = {}
        self._columns: dict[Slot, tuple[object, str]] = {}

    def copy(self, plots: list[Plot]) -> PlotCopy:
        """The plots as they are now. If nothing changed, this is the same copy as before."""
        is_new = plots != self._plots
        if is_new or not _identical(_settings(self._models), self._settings):
            models = collect_models(plots)
            is_new = is_new or models != self._models
            self._plots, self._models = plots, models
            self._properties = _properties(models)
            self._settings = _settings(models)
        values, old = self._properties | self._data(), self._copy
        if is_new:
            self._copy = PlotCopy(_written(plots), values, values)
        elif values != old.values:
            self._copy = PlotCopy(old.recipe, old.in_recipe, values)
        return self._copy

    def _data(self) -> dict[Slot, str]:
        """A layer replaces a column and never edits it, so only new ones need writing."""
        known, self._columns = self._columns, {}
        for source in self._models:
            for name, column in source.data.items() if isinstance(source, ColumnDataSource) else ():
                slot = source.id, "data", name
                is_known = slot in known and known[slot][0] is column
                self._columns[slot] = known[slot] if is_known else (column, _written(column))
        return {slot: text for slot, (_, text) in self._columns.items()}


class Stencil:
    """The plot that every learner's view draws on in turn, and takes a copy of straight after."""

    def __init__(self) -> None:
        self.plot = ClusterPlot()
        self._copier = Copier()
        self.copy()  # while it is empty, so that its recipe carries nobody's points

    def copy(self) -> PlotCopy:
        return self._copier.copy([self.plot.canvas.plot])


@cache
def stencil() -> Stencil:
    return Stencil()


class StencilRendering(Rendering):
    """Keeps the stencil out of the page's own document: a model can only be in one."""

    @property
    def plots(self) -> list[Plot]:
        return [plot for plot in super().plots if plot is not stencil().plot.canvas.plot]

    @property
    def has_stencil(self) -> bool:
        return stencil().plot.canvas.plot in super().plots


class PlotFeed:
    """Keeps one browser's copies up to date."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._sent: PlotCopy | None = None

    def send(self, copy: PlotCopy | None) -> None:
        sent, self._sent = self._sent, copy
        if copy is None:
            if sent:
                self._page.tell("copyPlots", recipe="[]", events="[]")
        elif sent is None or sent.recipe is not copy.recipe:
            events = _events(copy.in_recipe, copy.values)
            self._page.tell("copyPlots", recipe=copy.recipe, events=events)
        elif sent.values != copy.values:
            self._page.tell("copyPlots", events=_events(sent.values, copy.values))

    def forget(self) -> None:
        """The browser may have lost what it was sent."""
        self._sent = None


def _written(value: object, known: set[Model] | None = None) -> str:
    return json.dumps(Serializer(references=known or set(), deferred=False).encode(value))


def _properties(models: list[Model]) -> dict[Slot, str]:
    known = set(models)
    return {
        (model.id, name, None): _written(value, known)
        for model in models
        for name, value in model.properties_with_values(include_defaults=False).items()
        if name != "data"
    }


def _settings(models: list[Model]) -> list[object]:
    """All that was ever set on the models, read directly: Bokeh's own listing takes 10 ms."""
    return [
        item
        for model in models
        for name, value in model._property_values.items()
        if name != "data"
        for item in (value if isinstance(value, list) else (value,))
    ]


def _identical(these: list[object], those: list[object]) -> bool:
    return len(these) == len(those) and all(a is b for a, b in zip(these, those, strict=True))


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
