"""One visitor's page. Every action goes the same way: change the state, then draw it."""

import base64
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from htpy import Node, div, p

from centroid_lab.app.state.jobs import BackgroundRunner
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import progress
from centroid_lab.app.ui.rendering import Rendering
from centroid_lab.app.ui.surface import Surface
from centroid_lab.app.ui.uploads import Inbox
from centroid_lab.app.wording import shorten

_LOG = logging.getLogger("centroid_lab")
UNEXPECTED = "Something went wrong, and that action was not finished. Your work is kept."


class Page:
    """Subclasses give `view`, which builds the whole page from the state."""

    def __init__(self, owns_page: bool = False) -> None:
        self.runner = BackgroundRunner(self.later)
        self.rendering = Rendering()
        self.surface = Surface(self.receive, self.close, owns_page=owns_page)
        self.notices: list[str] = []
        self.hidden: frozenset[str] = frozenset()  # controls and charts that a teacher hid
        self.is_compact = False  # in a frame, where height is scarce
        self._commands: list[dict[str, Any]] = []
        self._inbox = Inbox()

    def view(self) -> Node:
        raise NotImplementedError

    def arrived(self, greeting: dict[str, Any]) -> None:
        """The browser has shown the page, and says where it is."""
        self.runner.wake()

    def go(self, lesson: str) -> None:
        """Turn to another lesson."""
        raise NotImplementedError

    def drawn(self) -> None:
        """Called after each rendering, before it is sent."""

    def close(self) -> None:
        self.runner.close()

    def shows(self, name: str) -> bool:
        return name not in self.hidden

    def notify(self, text: str) -> None:
        """Show a notice until it is dismissed, or the learner does something else."""
        if text not in self.notices:
            self.notices.append(text)

    def tell(self, command: str, **details: Any) -> None:
        """Run one of the `commands` of ``assets/scripts`` after the next drawing."""
        self._commands.append({"command": command, **details})

    def download(self, name: str, content: str | bytes, media_type: str) -> None:
        raw = content.encode() if isinstance(content, str) else content
        self.tell("download", name=name, type=media_type, content=base64.b64encode(raw).decode())

    def later(self, change: Callable[[], object]) -> None:
        """Make a change that no click of this visitor asked for, and draw it."""
        self.surface.batch_soon(partial(self._act, change))

    def receive(self, message: dict[str, Any]) -> None:
        self._act(partial(self._dispatch, message), answers=message.get("number"))

    def prepare(self) -> Surface:
        """Draw the page for the first time, and return what Panel shows."""
        self._draw()
        return self.surface

    def notices_view(self) -> Node:
        arriving = self._inbox.arriving
        return div(".notices", role="alert")[
            self.notices
            and div(".notice")[
                div[(p[text] for text in self.notices)],
                button("Dismiss", self.notices.clear, icon="close", kind="bare"),
            ],
            arriving
            and div(".notice.upload")[
                progress(f"Opening {shorten(arriving[0])}", arriving[1], self._cancel_upload)
            ],
        ]

    def _cancel_upload(self) -> None:
        self._inbox.clear()
        self.tell("stopUpload")

    def attempt(self, change: Callable[[], object]) -> object:
        """Make a change. If it fails, the learner is told why."""
        try:
            return change()
        except ValueError as error:
            self.notify(str(error))
        except Exception:
            _LOG.exception("An action failed")
            self.notify(UNEXPECTED)
        return True

    def _dispatch(self, message: dict[str, Any]) -> object:
        if "greeting" in message:
            self.rendering.parts.clear()  # whatever was sent before the greeting may be lost
            self.arrived(message["greeting"])
            return True
        handler = self.rendering.handler(message["action"])
        value = message.get("value")
        if "chunk" in message:
            value = self._inbox.add(message["chunk"])
        if handler is None or ("chunk" in message and value is None):
            return "chunk" in message  # which moves the progress bar, or ends it
        if message.get("passive"):
            return handler(value)
        had_notices = bool(self.notices)
        self.notices.clear()
        return handler(value) is not False or had_notices

    def _act(self, change: Callable[[], object], answers: int | None = None) -> None:
        html: dict[str, str] = {}
        try:
            if self.attempt(change) is not False or self._commands:
                html = self._draw()
        except Exception:
            _LOG.exception("Could not draw the page")
            self.tell("alert", text=UNEXPECTED)
        commands, self._commands = self._commands, []
        if html or commands or answers is not None:
            self.surface.send({"html": html, "commands": commands, "answers": answers})

    def _draw(self) -> dict[str, str]:
        html = self.rendering.render(self.view)
        self.surface.show_plots(self.rendering.plots)
        self.surface.first_html.clear()  # in place, so that Panel does not send it again
        self.surface.first_html.update(self.rendering.html)
        self.drawn()
        return html
