"""Starts the app in the worker, or rehearses that under Node to learn what it imports."""

import gc
import json
import os
import pkgutil
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from centroid_lab.app.export.guest.bridge import Bridge


class _WhenUsed:
    """Stands for an object that is not made until one of its attributes is wanted."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    def __getattr__(self, name: str) -> object:
        return getattr(self._make(), name)


def load_libraries() -> None:
    """Import what every lesson needs."""
    gc.disable()  # imports make many objects and little garbage
    # Addresses of Panel's stylesheets. The page answers them itself; see `bokeh.js`.
    os.environ["PANEL_CDN_ROOT"] = "https://panel.invalid/"
    os.environ["BOKEH_RESOURCES"] = "cdn"
    # `Bridge` stands in for Panel's own link to the page, which would import pandas.
    replaced = sys.modules["panel.io.pyodide"] = ModuleType("panel.io.pyodide")
    vars(replaced)["serve"] = None
    # Both compile a score of templates for whole HTML pages on import, and none is used here.
    environment = import_module("jinja2").Environment
    get_template = environment.get_template
    environment.get_template = lambda *given: _WhenUsed(partial(get_template, *given))
    for name in ("numpy.random", "bokeh.plotting", "panel.custom"):
        import_module(name)
    environment.get_template = get_template


def open_app(search: str, send: Callable[[str], object]) -> "Bridge":
    """Build the page that the address asks for."""
    from centroid_lab.app.export.guest.bridge import Bridge
    from centroid_lab.app.site import build_app
    from centroid_lab.app.state.links import read_query

    bridge = Bridge(lambda: build_app(read_query(search)), send)
    gc.freeze()
    gc.enable()
    return bridge


class _ImportLog(set[str]):
    """Notes every import, since one that is tried and fails also needs its file to be there."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self.add(name)


def rehearse() -> str:
    """Open the home page, then import every lesson. Tells what was loaded, as JSON."""
    imported = _ImportLog(sys.modules)
    sys.meta_path.insert(0, imported)
    load_libraries()
    open_app("", lambda _: None)
    after_home = sorted(imported)
    lessons = import_module("centroid_lab.app.lessons")
    for lesson in pkgutil.walk_packages(lessons.__path__, f"{lessons.__name__}."):
        import_module(lesson.name)
    import_module("lzma")  # inflates the late modules, so it cannot be one
    return json.dumps({"home": after_home, "lessons": sorted(imported)})
