"""Gets the pinned versions through npm and pip, so their mirror and proxy settings apply."""

from collections.abc import Mapping
from pathlib import Path

from centroid_lab.app.export import pins
from centroid_lab.app.export.cache import Cache, fingerprint
from centroid_lab.app.export.tools import run_tool


def pyodide_folder(cache: Cache) -> Path:
    """The folder of the `pyodide` npm package."""

    def install(folder: Path) -> None:
        options = ("--ignore-scripts", "--no-audit", "--no-fund", "--prefix", str(folder))
        run_tool("npm", "install", *options, *pins.NPM_PACKAGES, purpose="download Pyodide")

    name = f"pyodide-{fingerprint(pins.NPM_PACKAGES)}"
    doing = f"Downloading Pyodide {pins.PYODIDE} with npm"
    return cache.entry(name, install, doing) / "node_modules" / "pyodide"


def wheels_for(cache: Cache, versions: Mapping[str, str], platform: str) -> list[Path]:
    """One wheel for each name in `versions`, built for Pyodide's Python on `platform`."""
    wanted = [f"{name}=={version}" for name, version in versions.items()]

    def download(folder: Path) -> None:
        target = ("--platform", platform, "--python-version", pins.PYTHON)
        options = ("--no-deps", "--only-binary=:all:", "--dest", str(folder))
        run_tool("pip", "download", *target, *options, *wanted, purpose="download the wheels")

    name = f"wheels-{fingerprint(wanted, platform, pins.PYTHON)}"
    doing = f"Downloading {len(wanted)} Python packages with pip"
    return sorted(cache.entry(name, download, doing).glob("*.whl"))


def pinned_wheels(cache: Cache) -> list[Path]:
    """Every wheel that goes into an export."""
    return [
        *wheels_for(cache, pins.WHEELS, pins.PLATFORM),
        *wheels_for(cache, pins.FALLBACK_WHEELS, pins.FALLBACK_PLATFORM),
    ]
