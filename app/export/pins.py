"""The exact versions that go into an export, whatever is installed beside the exporter."""

PYODIDE = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

# Pyodide imports `ws` when it runs under Node. It is not shipped.
NPM_PACKAGES = (f"pyodide@{PYODIDE}", "ws@8.23.4")

# The app's dependencies, then those of theirs that are imported in a browser.
WHEELS = {
    "bokeh": "3.9.2",
    "charset-normalizer": "3.5.3",
    "htpy": "26.5.1",
    "markdown-it-py": "4.4.0",
    "numpy": "2.6.0",
    "panel": "1.9.6",
    "param": "2.6.0",
    "python-calamine": "0.12.0",
    "segno": "1.6.6",
    "jinja2": "3.1.6",
    "linkify-it-py": "2.2.3",
    "mdurl": "0.1.2",
    "packaging": "26.4",
    "pyviz-comms": "3.0.6",
}

# These publish no wheel for Pyodide, but fall back on pure Python when their extensions are gone.
FALLBACK_PLATFORM = "manylinux_2_28_x86_64"
FALLBACK_WHEELS = {
    "markupsafe": "3.0.4",
    "pyyaml": "6.0.5",
    "rapidfuzz": "4.0.1",
}
