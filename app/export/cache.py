"""Keeps what is slow to fetch or build, under names that say what it was made from."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

UNUSED_DAYS = 30


def default_folder() -> Path:
    """Where the cache lives unless `--cache` says otherwise."""
    if chosen := os.environ.get("CENTROID_LAB_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "centroid-lab"


def fingerprint(*ingredients: object) -> str:
    """A short name that changes when any ingredient does."""
    digest = hashlib.sha256()
    for ingredient in ingredients:
        data = ingredient if isinstance(ingredient, bytes) else repr(ingredient).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Cache:
    """A folder of finished entries. An interrupted or failed build leaves none behind."""

    folder: Path
    say: Callable[[str], None] = lambda _: None

    @property
    def entries(self) -> Path:
        return self.folder.resolve() / "export-entries"

    def entry(self, name: str, fill: Callable[[Path], object], doing: str = "") -> Path:
        """The entry's folder, which `fill` is asked to fill if it is not there yet."""
        entry = self.entries / name
        if not entry.is_dir():
            if doing:
                self.say(doing)
            self.entries.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.entries, prefix="unfinished-") as scratch:
                draft = Path(scratch) / name
                draft.mkdir()
                fill(draft)
                try:
                    draft.rename(entry)
                except OSError:
                    if not entry.is_dir():  # otherwise another export finished it first
                        raise
        os.utime(entry)
        return entry

    def forget_unused(self) -> None:
        """Delete the entries that no export has asked for lately."""
        for entry in self.entries.glob("*"):
            if time.time() - entry.stat().st_mtime > UNUSED_DAYS * 24 * 3600:
                shutil.rmtree(entry, ignore_errors=True)
