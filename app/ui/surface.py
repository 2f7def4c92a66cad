"""The one Panel component: it shows HTML and Bokeh plots, and carries messages both ways."""

from collections.abc import Callable
from typing import Any, ClassVar

import panel as pn
import param
from bokeh.document import Document
from bokeh.models import Plot
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.viewable import Children

from centroid_lab.assets import read_folder


class Surface(JSComponent):
    """The browser's half is in ``assets/scripts``."""

    first_html = param.Dict(default={}, doc="Shown on arrival; changes follow as messages.")
    owns_page = param.Boolean(default=False, doc="False inside someone else's page or notebook.")
    plots = Children()

    _esm = read_folder("scripts")
    _render_policy = "manual"
    _stylesheets: ClassVar[list[str]] = [read_folder("styles")]

    def __init__(
        self,
        on_message: Callable[[Any], None],
        on_close: Callable[[], None],
        **values: Any,
    ) -> None:
        JSComponent.__init__(self, margin=0, sizing_mode="stretch_width", **values)
        self._on_message = on_message
        self._on_close = on_close
        self._document: Document | None = None
        self._comm: Any = None
        self._panes: dict[Plot, pn.pane.Bokeh] = {}

    def show_plots(self, plots: list[Plot]) -> None:
        if set(plots) != self._panes.keys():
            self._panes = {plot: self._panes.get(plot) or pn.pane.Bokeh(plot) for plot in plots}
            self.plots = list(self._panes.values())

    def send(self, message: dict[str, Any]) -> None:
        self._send_msg(message)

    def batch(self, change: Callable[[], None]) -> None:
        """Make the change, and send all that it does to the browser as one patch."""
        with set_curdoc(self._document), pn.io.hold(self._document, comm=self._comm):
            change()

    def batch_soon(self, change: Callable[[], None]) -> None:
        """Like `batch`, from outside a click. A server first needs this visitor's lock."""
        if self._document and self._document.session_context and not self._comm:
            self._document.add_next_tick_callback(lambda: self.batch(change))
        else:
            self.batch(change)

    def _get_model(
        self, doc: Document, root: Any = None, parent: Any = None, comm: Any = None
    ) -> Any:
        self._document, self._comm = doc, comm
        return super()._get_model(doc, root, parent, comm)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self._document = self._comm = None
            self._on_close()

    def _handle_msg(self, data: Any) -> None:
        self.batch(lambda: self._on_message(data))
