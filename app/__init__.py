"""The web app and the command line."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """`Playground` is imported on demand, so that the command line can start without Panel."""
    if name == "Playground":
        return import_module("centroid_lab.app.site.playground").Playground
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
