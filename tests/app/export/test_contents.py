import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from centroid_lab.app.export import contents, pins
from centroid_lab.app.export.archive import pack, unpack
from centroid_lab.app.export.contents import SITE_PACKAGES, STANDARD_LIBRARY
from centroid_lab.app.export.guest.late_modules import LateModules
from centroid_lab.app.export.split import module_name, split

ROOT = Path(__file__).parents[3]
PINNED = pins.WHEELS | pins.FALLBACK_WHEELS


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.name != "ifaddr":  # for rooms, which are not exported
            assert PINNED[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_shipped_copy_of_our_licence_is_current():
    shipped = contents.ASSETS / "licences" / "centroid-lab.txt"
    assert shipped.read_text() == (ROOT / "LICENSE").read_text()


def imports_in(source):
    """Every module that the source might import, even from inside a function."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def is_shipped(module):
    top = module.partition(".")[0]
    path = module.replace(".", "/") + ".py"
    if top in sys.stdlib_module_names:
        return not contents.DROPPED_FROM_PYTHON.match(path)
    is_pinned = any(canonicalize_name(name) in PINNED for name in packages_distributions()[top])
    return is_pinned and (path.split("/")[-1][0].isupper() or contents.kept_from_wheel(path))


def test_nothing_that_the_shipped_app_imports_has_been_dropped():
    sources = [data for path, data in contents.app_sources().items() if path.endswith(".py")]
    modules = {name for source in sources for name in imports_in(source)}
    outside = {name for name in modules if not name.startswith("centroid_lab")}
    assert "numpy" in outside
    assert sorted(name for name in outside if not is_shipped(name)) == []


def test_an_archive_gives_back_its_files_and_ignores_their_order():
    files = {"b/é.txt": b"\x00\xff", "a/empty": b"", "c": b"three"}
    assert unpack(pack(files)) == files
    assert pack(files) == pack(dict(reversed(files.items())))


@pytest.mark.parametrize(
    ("path", "name"),
    [
        (f"{STANDARD_LIBRARY}encodings/cp1252.pyc", "encodings.cp1252"),
        (f"{SITE_PACKAGES}segno/__init__.pyc", "segno"),
        (
            f"{SITE_PACKAGES}numpy/random/mtrand.cpython-314-wasm32-emscripten.so",
            "numpy.random.mtrand",
        ),
        (f"{SITE_PACKAGES}bokeh/LICENSE.txt", None),
    ],
)
def test_a_file_is_named_as_python_imports_it(path, name):
    assert module_name(path) == name


def test_data_files_travel_with_their_package_and_no_file_is_lost():
    early = ["a/__init__.pyc", "a/data/table.json", "a-1.dist-info/METADATA"]
    later = ["a/rare.pyc", "a/extra/__init__.pyc", "a/extra/style.css", "b.pyc"]
    first, late = split({SITE_PACKAGES + name: b"" for name in early + later}, {"a"})
    assert list(first) == [SITE_PACKAGES + name for name in early]
    assert list(late) == [SITE_PACKAGES + name for name in later]


def test_late_modules_are_installed_once_and_again_only_after_a_failure():
    attempts = []

    def install():
        attempts.append(1)
        if len(attempts) == 1:
            raise OSError("offline")

    hook = LateModules(["segno", "xml"], install)
    hook.find_spec("pandas")
    assert attempts == []
    with pytest.raises(OSError, match="offline"):
        hook.find_spec("segno")
    hook.find_spec("segno")
    hook.find_spec("xml")
    assert len(attempts) == 2
