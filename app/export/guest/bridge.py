"""Keeps a Bokeh document in the worker in step with its twin on the page, as a server would."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.io.doc import set_curdoc
from panel.io.state import state
from panel.viewable import Viewable

FROM_PAGE: Any = "page"


class Bridge:
    """Calls `send` with the whole document as JSON, and after that with JSON lists of patches."""

    def __init__(self, build: Callable[[], Viewable], send: Callable[[str], object]) -> None:
        self._send = send
        self._patches: list[str] = []
        self._document = document = Document()
        set_curdoc(document)
        document.add_root(build().get_root(document))
        # Otherwise Panel takes the page for one that is still loading, and drops held changes.
        state._loaded[document] = state._connected[document] = True
        send(serialize_json(document.to_json(deferred=False)))
        document.on_change(self._record)

    def receive(self, patch: str) -> None:
        """Apply a change or an event from the page."""
        self._document.apply_json_patch(json.loads(patch), setter=FROM_PAGE)
        self._flush()

    def _record(self, event: DocumentChangedEvent) -> None:
        if not isinstance(event, DocumentPatchedEvent) or event.setter is FROM_PAGE:
            return
        models = self._document.models
        serializer = Serializer(references=models.synced_references, deferred=False)
        patch = serialize_json({"events": [serializer.encode(event)]})
        models.flush_synced(lambda model: not serializer.has_ref(model))
        if not self._patches:
            asyncio.get_event_loop().call_soon(self._flush)
        self._patches.append(patch)

    def _flush(self) -> None:
        """Send one callback's changes together, so the page never paints half of them."""
        if self._patches:
            patches, self._patches = self._patches, []
            self._send(f"[{','.join(patches)}]")
