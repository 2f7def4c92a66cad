"""Which files of Python, the wheels and the app are shipped.

A module is dropped only if it cannot work in a browser or serves something the app may not use
(a server, a test suite, a data-frame library, Panel's widgets and templates). One that merely goes
unused at start-up is kept and loaded later: see `split.py`.
"""

import re
from fnmatch import translate
from importlib import import_module
from pathlib import Path

from centroid_lab.app.export import pins
from centroid_lab.app.export.archive import Files, read_zip

STANDARD_LIBRARY = "lib/standard/"  # `python.mjs` puts this on Python's path
SITE_PACKAGES = f"lib/python{pins.PYTHON}/site-packages/"
APP = f"{SITE_PACKAGES}centroid_lab/"
ASSETS = Path(import_module("centroid_lab.assets").__path__[0]) / "export"


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(translate(pattern) for pattern in patterns.split()))


# Terminals, debuggers, other processes, servers, mail, and pure-Python twins of built-in modules.
DROPPED_FROM_PYTHON = _any_of("""
    _pyrepl/* cmd.py pdb.py bdb.py doctest.py pydoc.py pickletools.py optparse.py
    trace.py tracemalloc.py pstats.py modulefinder.py compileall.py symtable.py
    multiprocessing/* concurrent/interpreters/* asyncio/windows_* ctypes/macholib/* plistlib.py
    wsgiref/* xmlrpc/* socketserver.py http/server.py http/cookiejar.py logging/config.py
    logging/handlers.py imaplib.py poplib.py smtplib.py ftplib.py mailbox.py email/mime/*
    _pydatetime.py _pyio.py
""")
DROPPED_FROM_WHEELS = _any_of("""
    *.pyi *.pxd *.pyx *.h *.c *.a *.pc *.ts *.less *.md *.rst *-linux-gnu.so *.libs/* *.data/*
    */tests/* */testing/* *_tests.cpython-* */conftest.py */_pyinstaller/* */__pyinstaller/*
    numpy/f2py/* numpy/_core/include/* numpy/random/_examples/* numpy/linalg/lapack_lite.*
    bokeh/server/* bokeh/client/* bokeh/application/handlers/* bokeh/command/* bokeh/sphinxext/*
    bokeh/sampledata/* bokeh/_sri/* packaging/* pyviz_comms/*/static/*
    panel/dist/* panel/command/* panel/package-lock.json panel/compiler.py panel/auth.py
    panel/chat/* panel/pane/* panel/template/* panel/widgets/* panel/pipeline.py panel/interact.py
    panel/io/admin.py panel/io/application.py panel/io/compile.py panel/io/convert.py
    panel/io/django.py panel/io/fastapi.py panel/io/handlers.py panel/io/jupyter_* panel/io/rest.py
    panel/io/pyodide.py panel/io/reload.py panel/io/server.py
    panel/param.py numbergen/*
    *.dist-info/*
""")
# The exceptions: what Bokeh, a custom component and the Bokeh pane read or import.
KEPT_FROM_WHEELS = _any_of(f"""
    *.dist-info/METADATA bokeh/_sri/{pins.WHEELS["bokeh"]}.json panel/dist/assets/* panel/dist/css/*
    packaging/__init__.py packaging/_structures.py packaging/version.py
    panel/pane/__init__.py panel/pane/base.py panel/pane/image.py panel/pane/ipywidget.py
    panel/pane/markup.py panel/pane/plot.py
    panel/widgets/__init__.py panel/widgets/base.py panel/widgets/indicators.py
""")
DROPPED_FROM_APP = _any_of("""
    app/cli.py app/commands/* app/export/* app/server/* app/server.py app/workshop/* assets/export/*
    *__pycache__/* */.*
""")
KEPT_FROM_APP = _any_of("app/export/__init__.py app/export/guest/*.py")

# Bokeh asks narwhals whether a value is a data frame. With no such library here, none ever is.
STAND_INS = {
    "narwhals/__init__.py": b"",
    "narwhals/stable/__init__.py": b"",
    "narwhals/stable/v1.py": b"""
class dependencies:
    is_into_dataframe = is_into_series = staticmethod(lambda value: False)
""",
}


def kept_from_wheel(name: str) -> bool:
    return bool(KEPT_FROM_WHEELS.match(name)) or not DROPPED_FROM_WHEELS.match(name)


def library_sources(pyodide: Path, wheels: list[Path]) -> Files:
    """The standard library and the wheels, at their paths in Pyodide's file system."""
    standard = read_zip(pyodide / "python_stdlib.zip", lambda n: not DROPPED_FROM_PYTHON.match(n))
    files = {STANDARD_LIBRARY + name: data for name, data in standard.items()}
    files |= {SITE_PACKAGES + name: source for name, source in STAND_INS.items()}
    for wheel in wheels:
        for name, data in read_zip(wheel, kept_from_wheel).items():
            is_metadata = name.endswith(".dist-info/METADATA")
            files[SITE_PACKAGES + name] = data.split(b"\n\n")[0] if is_metadata else data
    return files


def app_sources() -> Files:
    """The app's own files, from wherever each of its three folders is imported."""
    files = {}
    for package in ("algorithms", "app", "assets"):
        folder = Path(import_module(f"centroid_lab.{package}").__path__[0])
        for path in folder.rglob("*"):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            if path.is_file() and (KEPT_FROM_APP.match(name) or not DROPPED_FROM_APP.match(name)):
                files[APP + name] = path.read_bytes()
    return files
