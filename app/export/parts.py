"""Gathers everything a visitor downloads, as compressed parts that the page inflates itself.

Compressing here makes the download small on any host, including those that compress nothing.
"""

import gzip
import json
import lzma
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from centroid_lab.app.export.archive import Files, pack, read_zip
from centroid_lab.app.export.bytecode import compile_everything
from centroid_lab.app.export.cache import Cache, fingerprint
from centroid_lab.app.export.contents import SITE_PACKAGES
from centroid_lab.app.export.split import module_name, split, without_spare_bytecode

RUNTIME = {"pyodide": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}

# In the order they run. Panel's script extends classes from the widgets and the tables.
SCRIPTS = (
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-gl.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "bokeh/server/static/js/bokeh-tables.min.js",
    "panel/dist/panel.min.js",
)
STYLESHEETS = (
    "panel/dist/css/loading.css",
    "panel/dist/bundled/theme/default.css",
    "panel/dist/bundled/theme/native.css",
)


@dataclass(frozen=True)
class Bundle:
    parts: Files  # compressed, in the order the page uses them
    settings: dict[str, Any]  # what the loader has to know about them


def from_wheels(wheels: list[Path], paths: tuple[str, ...]) -> Files:
    """Files by their last name. Taken from the shipped wheels, they match the shipped Python."""
    found: Files = {}
    for wheel in wheels:
        found |= read_zip(wheel, paths.__contains__)
    return {PurePosixPath(path).name: found[path] for path in paths}


def _compressed(cache: Cache, name: str, data: bytes) -> bytes:
    # xz is a third smaller, but only Python can inflate it: too slow for the parts that hold up
    # the start, and right for the one that most visits never open.
    kind = "xz" if name == "late" else "gzip"

    def compress(folder: Path) -> None:
        small = lzma.compress(data) if kind == "xz" else gzip.compress(data, mtime=0)
        (folder / "part").write_bytes(small)

    doing = f"Compressing part '{name}'" if len(data) > 3e6 else ""
    return (cache.entry(f"{kind}-{fingerprint(data)}", compress, doing) / "part").read_bytes()


def gather(cache: Cache, pyodide: Path, wheels: list[Path]) -> Bundle:
    compiled = compile_everything(cache, pyodide, wheels)
    first, late = split(compiled.libraries, compiled.imported_by_lessons)
    libraries = {path: data for path, data in first.items() if path.startswith(SITE_PACKAGES)}
    scripts = {n.partition(".")[0]: data for n, data in from_wheels(wheels, SCRIPTS).items()}
    stylesheets = {name: css.decode() for name, css in from_wheels(wheels, STYLESHEETS).items()}
    parts = {
        **{name: (pyodide / file).read_bytes() for name, file in RUNTIME.items()},
        "python": pack({path: data for path, data in first.items() if path not in libraries}),
        "libraries": pack(libraries),
        "app": pack(without_spare_bytecode(compiled.app, compiled.imported_by_home)),
        "late": pack(late),
        **scripts,
        "stylesheets": json.dumps(stylesheets).encode(),
    }
    settings = {
        "scripts": list(scripts),
        "lateModules": sorted(filter(None, map(module_name, late))),
        "lockInfo": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }
    return Bundle({name: _compressed(cache, name, data) for name, data in parts.items()}, settings)
