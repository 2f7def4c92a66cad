"""Turns a view into HTML, and remembers which Python function each control calls."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bokeh.models import Plot
from htpy import Node, div, fragment

Handler = Callable[[Any], object]
Shown = TypeVar("Shown")


@dataclass
class _Part:
    name: str
    key: object
    html: str = ""
    handlers: dict[str, Handler] = field(default_factory=dict)
    plots: list[Plot] = field(default_factory=list)
    exposed: list[object] = field(default_factory=list)
    children: list["_Part"] = field(default_factory=list)
    folds: dict[str, bool] = field(default_factory=dict)  # as it saw them

    def family(self) -> Iterator["_Part"]:
        yield self
        for child in self.children:
            yield from child.family()


class Rendering:
    """One page's HTML. Only the controls of the latest rendering can be called."""

    def __init__(self) -> None:
        self.parts: dict[str, _Part] = {}
        self.folds: dict[str, bool] = {}
        self.building = _Part("", None)

    def render(self, view: Callable[[], Node]) -> dict[str, str]:
        """Build the view anew, and return the HTML of the parts that changed."""
        token = _CURRENT.set(self)
        try:
            root = self.build("", None, view)
        finally:
            _CURRENT.reset(token)
        before, self.parts = self.parts, {each.name: each for each in root.family()}
        return {
            name: each.html
            for name, each in self.parts.items()
            if name not in before or before[name].html != each.html
        }

    def build(self, name: str, key: object, view: Callable[[], Node]) -> _Part:
        built = _Part(name, key)
        outer, self.building = self.building, built
        try:
            built.html = str(fragment[view()])
        finally:
            self.building = outer
        return built

    def is_fresh(self, kept: _Part, key: object) -> bool:
        return _same(kept.key, key) and all(
            self.folds.get(title, was_open) == was_open
            for each in kept.family()
            for title, was_open in each.folds.items()
        )

    @property
    def html(self) -> dict[str, str]:
        return {name: each.html for name, each in self.parts.items()}

    @property
    def plots(self) -> list[Plot]:
        return [plot for each in self.parts.values() for plot in each.plots]

    def handler(self, name: str) -> Handler | None:
        return next((p.handlers[name] for p in self.parts.values() if name in p.handlers), None)


_CURRENT: ContextVar[Rendering] = ContextVar("rendering")


def action(key: str, handler: Handler) -> str:
    """Register a handler and return the name to put in `data-action`.

    The name must not change between renderings, or a click already on its way is lost.
    A handler that returns False changed nothing, and the page is not redrawn.
    """
    building = _CURRENT.get().building
    name = f"{building.name}/{key}"
    while name in building.handlers:
        name += "'"
    building.handlers[name] = handler
    return name


def part(name: str, key: object, view: Callable[[], Node]) -> Node:
    """A piece of the page that is built and sent again only when `key` changes.

    `key` is a tuple of all that the piece shows: scalars compare by value, the rest by identity.
    """
    rendering = _CURRENT.get()
    kept = rendering.parts.get(name)
    if not (kept and rendering.is_fresh(kept, key)):
        kept = rendering.build(name, key, view)
    rendering.building.children.append(kept)
    return div(data_part=name)


def plot_slot(plot: Plot) -> str:
    """Put a Bokeh plot on the page, and return the name to put in `data-plot`."""
    _CURRENT.get().building.plots.append(plot)
    return str(plot.id)


def expose(value: object) -> None:
    """Say that the page shows this run or scene, for the parts of it that are not the lesson's."""
    _CURRENT.get().building.exposed.append(value)


def exposed(kind: type[Shown]) -> list[Shown]:
    """All of this kind that the part being built has exposed so far."""
    values = (value for each in _CURRENT.get().building.family() for value in each.exposed)
    return [value for value in values if isinstance(value, kind)]


def fold_state(title: str, open_at_first: bool) -> tuple[bool, str]:
    """Whether a fold is open, and the action that records the learner opening or closing it."""
    rendering = _CURRENT.get()
    is_open = rendering.building.folds[title] = rendering.folds.get(title, open_at_first)
    return is_open, action(f"fold {title}", lambda now: rendering.folds.update({title: bool(now)}))


def _same(old: object, new: object) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    scalar = (str, int, float, frozenset)
    return old is new or (isinstance(old, scalar) and isinstance(new, scalar) and old == new)
