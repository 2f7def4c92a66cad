"""``centroid-lab serve``: the lessons, on this computer."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from centroid_lab.app.server import options
from centroid_lab.app.server.serving import serve
from centroid_lab.app.state.links import MAX_LESSON_FILE
from centroid_lab.app.ui.surface import Surface
from centroid_lab.app.workshop.host import Workshop
from centroid_lab.app.workshop.page import build_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a table or a lesson file to open")
    options.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    file = arguments.file and _read(arguments.file)
    workshop = Workshop()

    def build(query: Mapping[str, str]) -> Surface:
        return build_page(query, workshop, None if query else file)

    serve(options.read_options(arguments), build)


def _read(path: Path) -> tuple[str, bytes]:
    if path.stat().st_size > MAX_LESSON_FILE:
        raise ValueError(f"{path.name} is too large: {path.stat().st_size / 1e6:,.0f} MB.")
    return path.name, path.read_bytes()
