"""Divides the code into what the first page needs and what can arrive after it."""

from collections.abc import Collection
from pathlib import PurePosixPath

from centroid_lab.app.export.archive import Files
from centroid_lab.app.export.contents import SITE_PACKAGES, STANDARD_LIBRARY


def module_name(path: str) -> str | None:
    """The name under which a file is imported, or None if it holds data."""
    if not path.endswith((".pyc", ".so")):
        return None
    inside = path.removeprefix(SITE_PACKAGES).removeprefix(STANDARD_LIBRARY)
    return inside.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def split(files: Files, imported: Collection[str]) -> tuple[Files, Files]:
    """The files needed to import the modules in `imported`, and the rest.

    Reading a data file cannot wait for a download as an import can, so a data file travels with
    the package that holds it.
    """

    def needed(path: str) -> bool:
        packages = (f"{folder}/__init__.pyc" for folder in PurePosixPath(path).parents)
        owner = module_name(path) or module_name(next((p for p in packages if p in files), ""))
        return owner is None or owner in imported

    first = {path: data for path, data in files.items() if needed(path)}
    return first, {path: data for path, data in files.items() if path not in first}


def without_spare_bytecode(app: Files, imported: Collection[str]) -> Files:
    """The app with bytecode only for `imported`. The rest runs from its much smaller source."""

    def is_spare(path: str) -> bool:
        return (
            "__pycache__/" in path and module_name(path.replace("__pycache__/", "")) not in imported
        )

    return {path: data for path, data in app.items() if not is_spare(path)}
