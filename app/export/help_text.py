"""Stops Bokeh from composing, as it is imported, signatures and docstrings for `help()`.

That is a fifth of the time Python takes to start the app, and nobody can call `help()` here.
"""

from centroid_lab.app.export.archive import Files
from centroid_lab.app.export.contents import SITE_PACKAGES

EDITS = (
    ("bokeh/model/model.py", b'if cls.__module__.startswith("bokeh.models"):', b"if False:"),
    # Of all that this lists, `figure.scatter(x, y)` and its kin use only the positional names.
    (
        "bokeh/plotting/_decorators.py",
        b"glyphclass.parameters()",
        b"[(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD),) for name in glyphclass._args]",
    ),
    (
        "bokeh/plotting/_decorators.py",
        b"generate_docstring(glyphclass, parameters, func.__doc__)",
        b"None",
    ),
)


def without_help_text(files: Files) -> Files:
    edited = dict(files)
    for name, old, new in EDITS:
        path = SITE_PACKAGES + name
        assert old in edited[path], f"{name} has changed with its pinned version; review EDITS"
        edited[path] = edited[path].replace(old, new)
    return edited
