"""The points that a whole room works on, copied from the presenter's first lesson."""

from collections.abc import Mapping
from dataclasses import dataclass

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.placement import write_positions
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import Task

_POINT_FIELDS = ("data", "n", "seed", "clusters", "spread", "drawn", "erased", "method")


@dataclass(frozen=True, eq=False)
class Challenge:
    points: Array
    box: Box
    task: Task
    distinct: int
    true_k: int | None
    fields: Mapping[str, str]  # those that bring back these points and this method

    @classmethod
    def of(cls, state: PlaygroundState) -> "Challenge":
        drawing = state.drawing
        if drawing.distinct < 2:
            raise ValueError("The room needs at least two different points. Choose a data set.")
        fields = {name: text for name, text in state.save().items() if name in _POINT_FIELDS}
        return cls(
            state.points,
            drawing.base.box,
            state.run.task,
            drawing.distinct,
            state.true_k,
            {"lesson": "kmeans", **fields, **state.attachments()},
        )

    def fields_at(self, start: Array, step: int) -> dict[str, str]:
        """The first lesson's state for a run on these points."""
        return {**self.fields, "start": write_positions(start), "step": str(step)}
