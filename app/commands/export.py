"""``centroid-lab export``: write a build that runs without a server."""

import argparse
import sys
from pathlib import Path

from centroid_lab.app.export.build import export
from centroid_lab.app.export.cache import Cache, default_folder
from centroid_lab.app.export.destination import is_single_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target",
        type=Path,
        metavar="DIR|NAME.html",
        help="a folder for any static host, or one file that also opens from disk",
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=default_folder(),
        metavar="DIR",
        help="where downloads and bytecode are kept between exports (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    target = arguments.target
    size = export(target, Cache(arguments.cache, lambda doing: print(doing, file=sys.stderr)))
    if is_single_file(target):
        advice = "Open it in a browser, or upload it to your course page."
    else:
        advice = "Upload the folder to any static host, or run `python -m http.server` in it."
    print(f"Wrote {target} ({size / 1e6:.1f} MB). {advice}")
