"""The first lesson's page."""

from collections.abc import Mapping
from typing import ClassVar

from htpy import Node, div

from centroid_lab.algorithms import METHODS
from centroid_lab.app.lessons.kmeans import overlays, panels
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.plots.canvas import Pointer
from centroid_lab.app.plots.cluster_plot import ClusterPlot
from centroid_lab.app.plots.elbow_plot import ElbowPlot
from centroid_lab.app.plots.scene import Scene, scene_of
from centroid_lab.app.state.games import Games
from centroid_lab.app.state.narration import center_noun, narrate
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.state.plot_tools import PlotTools
from centroid_lab.app.ui.layout import columns, fold, narration
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.stepping import step_controls
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import count


class KMeansLesson(Lesson[PlaygroundState]):
    hideable: ClassVar[Mapping[str, str]] = {
        "timeline": "Timeline and speed",
        "tools": "Brush and undo",
        "data": "Data sets",
        "elbow": "Elbow curve",
        "error": "Error by step",
        "method": "Method and start",
        "layers": "Legend and switches",
        "games": "Games",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = PlaygroundState(page.runner)
        self.games = Games(self.state)
        self.tools = PlotTools(self.state, self.games)
        self.plot = ClusterPlot()
        self.elbow_plot = ElbowPlot()

    def view(self) -> Node:
        if self.page.is_compact:
            return columns([self.stage(), self._folds()], self._side())
        return columns(self.stage(), [self._side(), self._folds()])

    def presented(self) -> tuple[Node, Node]:
        elbow = self.page.shows("elbow") and self._elbow(None, 150)
        return self.stage(), [elbow, panels.fresh_starts(self.state)]

    def stage(self) -> Node:
        """The narration, the plot and the controls beneath it."""
        state, tools, shows = self.state, self.tools, self.page.shows
        scene = self.scene()
        center = center_noun(state.method)
        clicking = {"place": f"places a {center}", "draw": "adds a point", "erase": "erases"}
        return [
            narration(self._narration(), done=state.run.converged),
            self.plot.view(
                scene,
                overlays.scale_bar(scene),
                overlays.game_marks(self.games, scene),
                overlays.distances(scene, tools.hovered),
                on_pointer=self._on_pointer,
                draggable=True,
                removable=True,
                hovers=state.run.k > 0,
                brush=None if tools.tool == "place" else tools.tool,
                crosshair="guesses" if self.games.asked is not None else clicking[tools.tool],
                axes=state.drawing.base.axes,
            ),
            step_controls(state.run, timeline=shows("timeline")),
            panels.game_controls(self.games),
            div(".under-plot")[
                shows("layers") and panels.legend(state), shows("tools") and panels.tool_bar(tools)
            ],
        ]

    def scene(self) -> Scene:
        state = self.state
        scene = scene_of(state.run, state.points, state.drawing.base.box, state.show)
        if self.tools.dragged and self.tools.dragged[0] < state.run.k:
            return scene.with_center_at(*self.tools.dragged)
        return scene if state.game == "none" else scene.without("marks")  # they are the answer

    def _side(self) -> Node:
        state, shows = self.state, self.page.shows
        return [
            self.introduction(f"Find the groups with {METHODS[state.method].title}", "kmeans"),
            shows("data") and panels.data_picker(self.tools),
            shows("elbow") and self._elbow(panels.elbow_options(state), 120),
            shows("error") and state.run.furthest > 0 and panels.error_card(state),
        ]

    def _elbow(self, options: Node, height: int) -> Node:
        state = self.state
        true_k = state.true_k if state.reveal else None
        return self.elbow_plot.view(
            state.elbow, state.run, state.show_best, options, true_k=true_k, height=height
        )

    def _folds(self) -> Node:
        state, shows = self.state, self.page.shows
        return div(".folds")[
            shows("text") and fold("Try this", lambda: prose("kmeans", "try")),
            shows("method") and fold("Method and start", lambda: panels.method_and_start(state)),
            shows("data") and fold("Data settings", lambda: panels.data_settings(state)),
            shows("games") and fold("Games", lambda: panels.game_picker(self.tools)),
            shows("text") and fold("The formulas", lambda: prose("kmeans", state.method)),
        ]

    def _narration(self) -> str:
        state, center = self.state, center_noun(self.state.method)
        if self.tools.dragged:
            return (
                f"Each point takes the colour of its nearest {center}. Let go to start from here."
            )
        tool, points = self.tools.tool, len(state.points)
        if not points:
            doing = "Drag" if tool == "draw" else "Choose Draw, then drag"
            told = f"The sheet is blank. {doing} on the plot to draw points."
        elif tool != "place" and (not state.run.cursor or state.game != "none"):
            told = f"{count(points, 'point')}. Drag to {tool} more, or choose Place to go on."
        elif state.is_choosing_start:
            told = f"Choosing a start: {state.rules[state.rule]}…"
        elif game := self.games.narrate():
            told = game + " Converged!" * state.run.converged
        elif state.run.k:
            told = narrate(state.run)
        elif METHODS[state.method].takes_distances:
            told = "Click a point to make it a medoid, one in each group you see."
        else:
            told = f"Click the plot to place a {center}, one for each group you see."
        return f"{state.remark} {told}" if state.remark and state.run.cursor <= 1 else told

    def _on_pointer(self, pointer: Pointer) -> bool:
        tools = self.tools
        match pointer.kind:
            case "click":
                tools.click(pointer.position)
            case "stroke":
                tools.stroke(pointer.path)
            case "drag":
                tools.drag(pointer.handle, pointer.position)
            case "drop":
                tools.drop(pointer.handle, pointer.position)
            case "nudge":
                tools.nudge(pointer.handle, pointer.position - pointer.path[0])
            case "remove":
                self.state.remove_centroid(pointer.handle)
            case _:
                return tools.hover(pointer.position if pointer.kind == "hover" else None)
        return True
