"""Turns the sources under a folder into bytecode, in place. Run as a script by `build.mjs`."""

import py_compile
from importlib.util import cache_from_source
from pathlib import Path


def _compile(root: str, source: Path, target: str, optimize: int) -> None:
    py_compile.compile(
        str(source),
        target,
        dfile=str(source).removeprefix(root),
        doraise=True,
        optimize=optimize,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )


def compile_libraries(root: str) -> None:
    """Libraries lose their sources and docstrings, which are most of their size."""
    for source in list(Path(root).rglob("*.py")):
        _compile(root, source, f"{source}c", optimize=2)
        source.unlink()


def compile_app(root: str) -> None:
    """The app keeps both, so a lesson can show its own code and a traceback has lines."""
    for source in list(Path(root).rglob("*.py")):
        # Python runs with -OO for the libraries' sake, so it looks under that level's name.
        _compile(root, source, cache_from_source(str(source), optimization=2), optimize=0)
