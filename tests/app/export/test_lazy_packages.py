import importlib
import sys

import pytest

from centroid_lab.app.export.lazy_packages import lazy_source

INIT = """
from math import pi
from . import tools
from .bind import bind
from .heavy import Heavy as Renamed
from .needed import Needed
__all__ = ("Renamed", "pi")
"""
MODULES = {
    "tools": "",
    "unlisted": "",
    "bind": "def bind(): return 'called'",
    "heavy": "class Heavy: pass",
    "needed": "class Needed: pass",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sample"
    folder.mkdir()
    for name, source in {**MODULES, "__init__": lazy_source(INIT, ("Needed",))}.items():
        (folder / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("sample")
    for name in loaded():
        del sys.modules[name]


def loaded():
    return {name for name in sys.modules if name.partition(".")[0] == "sample"}


def test_a_module_is_imported_only_when_its_name_is_used(package):
    assert loaded() == {"sample", "sample.needed"}
    from sample import Renamed, pi

    assert (Renamed.__name__, round(pi, 2)) == ("Heavy", 3.14)
    assert loaded() == {"sample", "sample.needed", "sample.heavy"}


def test_submodules_are_attributes_whether_or_not_the_package_listed_them(package):
    assert package.tools.__name__ == "sample.tools"
    assert package.unlisted.__name__ == "sample.unlisted"
    assert not hasattr(package, "absent")


def test_importing_a_module_does_not_hide_the_function_of_the_same_name(package):
    importlib.import_module("sample.bind")
    assert package.bind() == "called"
