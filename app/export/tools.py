"""Runs npm, pip and Node, and turns their failures into messages."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

NODE_ADVICE = "Install Node.js 20 or later, which includes npm, from https://nodejs.org"
ADVICE = {
    "node": NODE_ADVICE,
    "npm": NODE_ADVICE,
    "pip": "Add it with `python -m ensurepip` or `uv pip install pip`",
}
LINES_SHOWN = 15


def _command(tool: str) -> list[str]:
    if tool == "pip" and importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which(tool):
        return [path]
    raise ValueError(f"Exporting needs {tool}, which was not found. {ADVICE[tool]}, and try again.")


def run_tool(tool: str, *arguments: str | Path, purpose: str) -> None:
    """Run a tool quietly. If it fails, say what it was for and quote its last words."""
    result = subprocess.run(
        [*_command(tool), *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        last_words = "\n".join(result.stdout.strip().splitlines()[-LINES_SHOWN:])
        raise ValueError(f"{tool} could not {purpose}. It said:\n{last_words}")
