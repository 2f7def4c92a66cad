"""The first lesson alone, for a notebook or another Panel app."""

import panel as pn
from numpy.typing import ArrayLike
from panel.viewable import Viewer

from centroid_lab.app.site.site import Site
from centroid_lab.app.state.playground import PlaygroundState
from centroid_lab.app.ui.surface import Surface


class Playground(Viewer):
    """``Playground()`` has made-up blobs; ``Playground(points)`` has your (n, 2) points.

    ``.state.run.step`` is the step on screen, with its labels, centres and cost.
    """

    def __init__(self, points: ArrayLike | None = None) -> None:
        Viewer.__init__(self)
        if pn.state.curdoc is None and not pn.extension._loaded:  # in a notebook, spare them this
            pn.extension(inline=True)
        self._site = Site({"embed": "1"}, owns_page=False)
        self.state: PlaygroundState = self._site.lesson.state
        if points is not None:
            self.state.use_points(points)

    def __panel__(self) -> Surface:
        return self._site.prepare()
