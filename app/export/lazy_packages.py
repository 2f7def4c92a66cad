"""Rewrites the `__init__` of packages that import far more than the app uses.

`import panel` defines every widget, pane and template. Rewritten, a package imports each of its
names on first use, so every name still works and only the used ones cost time.
"""

import ast

from centroid_lab.app.export.archive import Files
from centroid_lab.app.export.contents import SITE_PACKAGES

# Each package, and what it must still import at once. Panel's circular imports resolve only in this
# order, and `pn.panel(figure)` can choose the Bokeh pane only once that is defined.
LAZY_PACKAGES = {
    "panel": ("io", "reactive"),
    "panel/layout": (),
    "panel/models": (),
    "panel/pane": ("Bokeh",),
    "panel/theme": (),
    "panel/widgets": (),
}

# A class, not a module-level __getattr__, because importing the module `panel.depends` would
# otherwise hide the function of the same name.
LAZY_MODULE = """
import sys as _sys

class _LazyPackage(type(_sys)):
    def __getattr__(self, name):
        from importlib import import_module, util
        if name in _origins:
            module, attribute = _origins[name]
            value = import_module(module, __name__)
            value = getattr(value, attribute) if attribute else value
        elif name.isidentifier() and util.find_spec(f"{__name__}.{name}"):
            value = import_module(f".{name}", __name__)
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value
        return value

    def __setattr__(self, name, value):
        if not (isinstance(value, type(_sys)) and _origins.get(name, (None, None))[1]):
            globals()[name] = value

_sys.modules[__name__].__class__ = _LazyPackage
"""


def lazy_source(source: str, eager: tuple[str, ...]) -> str:
    """`source` with its relative imports put off until their names are used."""
    origins: dict[str, tuple[str, str | None]] = {}
    statements = []
    for statement in ast.parse(source).body:
        if not (isinstance(statement, ast.ImportFrom) and statement.level):
            statements.append(ast.unparse(statement))
            continue
        module = "." * statement.level + (statement.module or "")
        for alias in statement.names:
            origin = (module, alias.name) if statement.module else (module + alias.name, None)
            origins[alias.asname or alias.name] = origin
    uses = [f"_sys.modules[__name__].{name}" for name in eager]
    return "\n".join([*statements, f"_origins = {origins!r}", LAZY_MODULE, *uses])


def make_lazy(files: Files) -> Files:
    """`files` with each of `LAZY_PACKAGES` rewritten."""
    rewritten = dict(files)
    for package, eager in LAZY_PACKAGES.items():
        path = f"{SITE_PACKAGES}{package}/__init__.py"
        rewritten[path] = lazy_source(files[path].decode(), eager).encode()
    return rewritten
