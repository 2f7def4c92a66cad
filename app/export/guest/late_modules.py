"""Lets an import wait for the modules that are downloaded after the page is interactive."""

import importlib
import sys
from collections.abc import Callable, Iterable


class LateModules:
    """An import hook that finds nothing itself: it puts the files where the others will look."""

    def __init__(self, names: Iterable[str], install: Callable[[], object]) -> None:
        self._names = frozenset(names)
        self._install = install

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._names:
            self._install()  # if this raises, the next import tries again
            self._names = frozenset()
            importlib.invalidate_caches()


def expect(names: Iterable[str], install: Callable[[], object]) -> None:
    """Call `install` before the first import of any of `names`."""
    sys.meta_path.insert(0, LateModules(names, install))
