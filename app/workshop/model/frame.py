"""One moment of the presenter's lesson, in a form that is the same for every follower."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Slot = tuple[str, str, str | None]  # a plot model's id, its property, and a column of its data


@dataclass(frozen=True, eq=False)
class Frame:
    parts: Mapping[str, str]  # HTML, by the name of its part
    fields: Mapping[str, str]  # the lesson's state; empty if it rests on the presenter's file
    plots: str = "[]"  # JSON that builds the plots as they were when they first appeared
    built_with: Mapping[Slot, str] = field(default_factory=dict)  # the values in `plots`
    values: Mapping[Slot, str] = field(default_factory=dict)  # the values now, each as JSON
