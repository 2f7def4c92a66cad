"""Many files as one run of bytes: the length of an index, the index as JSON, then the contents.

A zip compresses each file alone and has to be inflated by Python. This is compressed as a whole,
inflated by the browser, and its files are used where they lie (`assets/export/python.mjs`).
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZipFile

Files = dict[str, bytes]


def pack(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def unpack(data: bytes) -> Files:
    offset = 4 + int.from_bytes(data[:4], "little")
    files = {}
    for path, size in json.loads(data[4:offset]):
        files[path] = data[offset : offset + size]
        offset += size
    return files


def read_zip(path: Path, wanted: Callable[[str], object]) -> Files:
    """The files of a zip or wheel whose names are wanted."""
    with ZipFile(path) as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        return {name: archive.read(name) for name in names if wanted(name)}
