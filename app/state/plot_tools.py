"""What the pointer does on the first lesson's plot: place, drag, draw, erase and hover."""

import numpy as np

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.placement import next_point
from centroid_lab.app.state.playground import PlaygroundState

HOVER_RADIUS = 0.015  # of the plot's width


class PlotTools:
    def __init__(self, state: PlaygroundState, games: Games) -> None:
        self.state = state
        self.games = games
        self.tool = "place"  # or "draw" or "erase"
        self.dragged: tuple[int, Array] | None = None
        self._hovered: tuple[Array, int] | None = None
        self._brush_at = np.zeros(2)

    @property
    def hovered(self) -> int | None:
        """The row number of the point under the pointer."""
        if self._hovered and self._hovered[0] is self.state.points and not self.dragged:
            return self._hovered[1]
        return None

    def choose_data(self, name: str) -> None:
        self.state.choose_data(data=name)
        self._take_up_tool()

    def new_points(self) -> None:
        self.state.new_points()
        self._take_up_tool()

    def choose_game(self, game: str) -> None:
        self.games.choose(game)
        self._take_up_tool()

    def click(self, position: Array) -> None:
        state = self.state
        self._hovered = None
        if self.tool != "place":
            self._brush_at = position
            use = state.drawing.with_points if self.tool == "draw" else state.drawing.without_near
            drawing = use(position[None])
            state.remember()
            state.redraw(drawing)
        elif self.games.guess:
            self.games.next_question()
        elif self.games.asked is not None:
            self.games.predict(position)
        else:
            state.add_centroid(position)

    def stroke(self, path: Array) -> None:
        drawing = self.state.drawing
        places = drawing.along(np.vstack([self._brush_at, path]))
        if len(places) and self.tool != "place":
            self._brush_at = places[-1]
            self.state.redraw(
                (drawing.sprayed if self.tool == "draw" else drawing.without_near)(places)
            )

    def drag(self, index: int, position: Array) -> None:
        self.state.run.stop()
        if METHODS[self.state.method].takes_distances and len(self.state.points):
            position = self.state.points[self._gaps(position).argmin()]
        self.dragged = (index, position) if 0 <= index < self.state.run.k else None

    def drop(self, index: int, position: Array) -> None:
        self.dragged = None
        self.state.move_centroid(index, position)

    def nudge(self, index: int, heading: Array) -> None:
        """Move a centroid by keyboard. A medoid hops to the next point in that direction."""
        state = self.state
        if not 0 <= index < state.run.k or not heading.any():
            return
        origin = state.positions[index]
        if not METHODS[state.method].takes_distances:
            state.move_centroid(
                index, np.clip(origin + heading, *np.reshape(state.drawing.base.box, (2, 2)))
            )
            return
        if (hop := next_point(state.points, origin, heading, state.run.centers)) is not None:
            state.move_centroid(index, hop)

    def hover(self, position: Array | None) -> bool:
        """Whether the hovered point changed."""
        before, self._hovered = self.hovered, None
        if position is not None and self.state.run.k and self.tool == "place":
            gaps = self._gaps(position)
            if gaps.min() <= HOVER_RADIUS * self.state.drawing.width:
                self._hovered = self.state.points, int(gaps.argmin())
        return self.hovered != before

    def _take_up_tool(self) -> None:
        self.tool = "place" if len(self.state.points) else "draw"

    def _gaps(self, position: Array) -> Array:
        gaps: Array = np.hypot(*(self.state.points - position).T)
        return gaps
