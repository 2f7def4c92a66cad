"""The licence files of everything an export carries."""

import re
from pathlib import Path

from centroid_lab.app.export import pins
from centroid_lab.app.export.archive import read_zip
from centroid_lab.app.export.contents import ASSETS

LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")


def licence_text(wheels: list[Path]) -> str:
    """Every licence file, each under a heading that says whose it is."""
    # Pyodide's npm package names its licence but has no copy of it, nor of Python's.
    own_copies = {
        "Centroid Lab": "centroid-lab.txt",
        f"Pyodide {pins.PYODIDE}, unmodified; source: https://github.com/pyodide/pyodide": (
            "pyodide.txt"
        ),
        f"Python {pins.PYTHON}, as bytecode, with some modules left out": "python.txt",
    }
    texts = {title: (ASSETS / "licences" / name).read_bytes() for title, name in own_copies.items()}
    for wheel in wheels:
        texts |= read_zip(wheel, LICENCE_FILE.search)
    rule = "=" * 79
    return "\n".join(
        f"{rule}\n{title}\n{rule}\n\n{text.decode(errors='replace')}"
        for title, text in texts.items()
    )
