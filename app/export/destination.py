"""Puts an export in its place, replacing an earlier export and nothing else."""

import json
from pathlib import Path

from centroid_lab.app.export.archive import Files
from centroid_lab.app.export.page import SIGNATURE

# Lists the files that the exporter wrote. No leading dot, since uploads tend to skip those.
RECORD = "centroid-lab-export.json"


def is_single_file(target: Path) -> bool:
    return target.suffix.lower() in (".html", ".htm")


def _is_our_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as page:
        return SIGNATURE.encode() in page.read(1024)


def _recorded_files(folder: Path) -> set[Path] | None:
    """The files of the export that is in `folder`, or None if there is none."""
    try:
        names = set(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
    # Matched against what is there, so an edited record cannot point outside the folder.
    present = (*folder.glob("*"), *folder.glob("parts/*"))
    return {path for path in present if path.relative_to(folder).as_posix() in names}


def check(target: Path) -> None:
    """Refuse a target where exporting would replace something that the exporter did not write."""
    if not target.exists():
        return
    if is_single_file(target):
        if not _is_our_page(target):
            raise ValueError(f"{target} exists and is not an export. Choose another name.")
    elif not target.is_dir():
        raise ValueError(f"{target} is a file. Name a folder, or a file that ends in .html.")
    elif any(target.iterdir()) and _recorded_files(target) is None:
        raise ValueError(f"{target} is not empty and is not an export. Choose a new folder.")
    elif (target / "index.html").exists() and not _is_our_page(target / "index.html"):
        raise ValueError(f"{target / 'index.html'} is not the exporter's. Choose a new folder.")


def write_file(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that an interruption leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_folder(folder: Path, files: Files) -> None:
    """Write `files` in order and delete the earlier export's. Files that others added stay."""
    stale = (_recorded_files(folder) or set()) - {folder / name for name in files}

    def record(names: list[str]) -> None:
        write_file(folder / RECORD, json.dumps({"files": sorted(names)}, indent=1).encode())

    # First, so that the next export recognises the folder even if this one is interrupted.
    record([*files, *(path.relative_to(folder).as_posix() for path in stale)])
    for name, data in files.items():
        write_file(folder / name, data)
    for path in stale:
        path.unlink()
    record(list(files))
