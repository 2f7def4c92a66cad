"""Compiles Python with Pyodide's own interpreter, under Node, and rehearses the app's start."""

import json
from dataclasses import dataclass
from pathlib import Path

from centroid_lab.app.export import contents, help_text, lazy_packages
from centroid_lab.app.export.archive import Files, pack, unpack
from centroid_lab.app.export.cache import Cache, fingerprint
from centroid_lab.app.export.tools import run_tool

COMPILER = Path(__file__).parent / "guest" / "compiler.py"
NODE_SCRIPT = contents.ASSETS / "build.mjs"


@dataclass(frozen=True)
class Compiled:
    libraries: Files
    app: Files
    imported_by_home: frozenset[str]
    imported_by_lessons: frozenset[str]  # includes those of the home page


def _compile(pyodide: Path, sources: Files, folder: Path, function: str) -> None:
    (folder / "sources").write_bytes(pack(sources))
    task = ("compile", pyodide, folder / "sources", folder / "compiled", COMPILER, function)
    run_tool("node", NODE_SCRIPT, *task, purpose="compile the Python code")
    (folder / "sources").unlink()


def compile_everything(cache: Cache, pyodide: Path, wheels: list[Path]) -> Compiled:
    """Bytecode for the libraries and the app, each made again only when its sources change."""

    def compile_libraries(folder: Path) -> None:
        sources = lazy_packages.make_lazy(contents.library_sources(pyodide, wheels))
        _compile(pyodide, help_text.without_help_text(sources), folder, "compile_libraries")

    rules = (COMPILER, NODE_SCRIPT, contents.__file__, help_text.__file__, lazy_packages.__file__)
    recipe = fingerprint(pyodide, wheels, *(Path(rule).read_bytes() for rule in rules))
    doing = "Compiling the libraries to bytecode"
    libraries = cache.entry(f"libraries-{recipe}", compile_libraries, doing) / "compiled"
    app_sources = contents.app_sources()

    def compile_app(folder: Path) -> None:
        _compile(pyodide, app_sources, folder, "compile_app")
        task = ("rehearse", pyodide, libraries, folder / "compiled", folder / "imported.json")
        run_tool("node", NODE_SCRIPT, *task, purpose="start the app under Pyodide")

    name = f"app-{fingerprint(recipe, pack(app_sources))}"
    app = cache.entry(name, compile_app, "Compiling the app and trying it under Pyodide")
    imported = json.loads((app / "imported.json").read_bytes())
    return Compiled(
        unpack(libraries.read_bytes()),
        unpack((app / "compiled").read_bytes()),
        frozenset(imported["home"]),
        frozenset(imported["lessons"]),
    )
