"""One moment of a page, in a form that any number of browsers can be sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Slot = tuple[str, str, str | None]  # a plot model's id, its property, and a column of its data


@dataclass(frozen=True, eq=False)
class PlotCopy:
    recipe: str = "[]"  # JSON that builds the plots as they were when they first appeared
    in_recipe: Mapping[Slot, str] = field(default_factory=dict)  # their values then, as JSON
    values: Mapping[Slot, str] = field(default_factory=dict)  # and now


@dataclass(frozen=True)
class Frame:
    """The presenter's lesson."""

    parts: Mapping[str, str]  # HTML, by the name of its part
    plots: PlotCopy
    fields: Mapping[str, str]  # the lesson's state; empty if it rests on the presenter's file
