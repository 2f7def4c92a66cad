"""Lesson text, styles, scripts and sample data."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def read_asset(name: str) -> str:
    """The text of one file below this folder, such as ``"data/iris.csv"``."""
    return (FOLDER / name).read_text(encoding="utf-8")


def read_folder(name: str) -> str:
    """The files of one folder, joined in order of name."""
    return "\n".join(
        read_asset(f"{name}/{path.name}") for path in sorted((FOLDER / name).iterdir())
    )
