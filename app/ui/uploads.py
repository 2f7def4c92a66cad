"""Files arrive in chunks, because one large message would close the connection."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from htpy import Node, input, label, span

from centroid_lab.app.state.links import MAX_LESSON_FILE
from centroid_lab.app.ui.icons import icon
from centroid_lab.app.ui.rendering import action


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    content: bytes


class Inbox:
    """Holds the chunks of the one file that is on its way, in memory only."""

    def __init__(self) -> None:
        self._received = bytearray()
        self.arriving: tuple[str, float] | None = None  # its name, and the share that is here

    def clear(self) -> None:
        self._received, self.arriving = bytearray(), None

    def add(self, chunk: dict[str, Any]) -> Upload | None:
        """The whole file, once its last chunk is here."""
        if chunk["first"]:
            self.clear()
        elif self.arriving is None:  # the rest of a file that was cancelled
            return None
        self._received += base64.b64decode(chunk["content"])
        if not chunk["last"] and len(self._received) <= MAX_LESSON_FILE:
            self.arriving = str(chunk["name"]), len(self._received) / max(1, int(chunk["size"]))
            return None
        content = bytes(self._received)
        self.clear()
        return Upload(str(chunk["name"]), max(int(chunk["size"]), len(content)), content)


def file_picker(
    text: str, on_file: Callable[[str, bytes], object], *, accept: str, limit: int, kind: str = ""
) -> Node:
    """A button that opens a file. One past `limit` bytes is refused without being sent."""

    def receive(upload: Upload) -> None:
        if upload.size > limit:
            raise ValueError(
                f"{upload.name} is {upload.size / 1e6:,.1f} MB. The limit is {limit / 1e6:,.0f} MB."
            )
        on_file(upload.name, upload.content)

    return label(class_=["button", "file", kind])[
        icon("upload"),
        span[text],
        input(type="file", accept=accept, data_limit=limit, data_action=action(text, receive)),
    ]
