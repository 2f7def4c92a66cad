"""``centroid-lab serve``: the lessons, on this computer."""

import argparse
from pathlib import Path

import panel as pn

from centroid_lab.app.site import build_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a table or a lesson file to open")
    parser.add_argument("--port", type=int, default=5006)
    parser.add_argument("--no-browser", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    file = arguments.file and (arguments.file.name, arguments.file.read_bytes())

    def visit() -> pn.viewable.Viewable:
        query = {name: values[-1].decode() for name, values in pn.state.session_args.items()}
        return build_app(query, None if "v" in query else file)

    pn.serve(
        {"/": visit},
        address="127.0.0.1",
        port=arguments.port,
        websocket_origin=[f"{host}:{arguments.port}" for host in ("127.0.0.1", "localhost")],
        show=not arguments.no_browser,
        title="Centroid Lab",
        location=False,
    )
