"""Writes the export's HTML: the first picture, then the loader, then any inline parts."""

import base64
import json
from collections.abc import Iterator, Mapping
from typing import Any

import htpy as h
from markupsafe import Markup

from centroid_lab.app.export.archive import Files
from centroid_lab.app.export.cache import fingerprint
from centroid_lab.app.export.contents import ASSETS
from centroid_lab.app.export.parts import Bundle

# How `destination` knows a page that we wrote.
SIGNATURE = '<meta name="generator" content="centroid-lab export">'
LICENCES = "LICENCES.txt"
# The addresses whose page is shown before Python has loaded.
PICTURED: tuple[dict[str, str], ...] = ({}, {"embed": "1"})
CHUNK_BYTES = 2**18  # small enough that parsing one never stalls the page


def _joined(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def _loader(settings: Mapping[str, Any]) -> h.Element:
    code = _joined("parts.js", "early_clicks.js", "screen.js", "bokeh.js", "loader.js")
    worker = _joined("python.mjs", "worker.mjs")
    literal = json.dumps({**settings, "worker": worker}).replace("<", "\\u003c")
    return h.script[Markup(f'(() => {{\n"use strict";\n{code}\nmain({literal});\n}})();')]


def _notices() -> h.Node:
    return [
        h.div("#loading.load-notice")[
            h.h1["Centroid Lab"],
            h.p("#loading-words")["This lesson needs JavaScript."],
            h.progress(value=0, aria_labelledby="loading-words"),
        ],
        h.template("#load-failure")[
            h.div(".load-notice.load-failure", role="alert")[
                h.h1["The lesson could not run"],
                h.p,
                h.details[h.summary["Details"], h.pre],
                h.button["Try again"],
            ]
        ],
    ]


def _page(settings: Mapping[str, Any], head: h.Node = None, ending: h.Node = None) -> bytes:
    # Imported here because it brings in Panel, and a refused destination should not wait for that.
    from centroid_lab.app.site import Site, first_picture
    from centroid_lab.app.state.links import read_query, write_query

    pictures = [read_query(write_query(Site(query).link_fields()[0])) for query in PICTURED]
    page = h.html(lang="en-GB")[
        h.head[
            h.meta(charset="utf-8"),
            Markup(SIGNATURE),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title["Centroid Lab"],
            h.link(rel="icon", href="data:,"),
            h.style[Markup(_joined("loader.css"))],
            head,
        ],
        h.body[
            (h.template(".first-picture")[Markup(first_picture(query))] for query in PICTURED),
            h.div("#first-picture"),
            h.div("#app"),
            _notices(),
            _loader({**settings, "pictures": pictures}),
            ending,
        ],
    ]
    return str(page).encode()


def folder_files(bundle: Bundle, licences: str) -> Files:
    """The files of a folder export. Parts are named by content, so no cache mixes versions."""
    # Not ".gz": some hosts would inflate that on the way, and others would not.
    urls = {name: f"parts/{name}-{fingerprint(data)}.bin" for name, data in bundle.parts.items()}
    settings = {
        **bundle.settings,
        "parts": {name: {"url": url} for name, url in urls.items()},
        "bytesToStart": sum(len(data) for name, data in bundle.parts.items() if name != "late"),
    }
    return {
        **{urls[name]: data for name, data in bundle.parts.items()},
        LICENCES: licences.encode(),
        "index.html": _page(settings, head=h.link(rel="license", href=LICENCES)),
    }


def _chunks(name: str, data: bytes) -> Iterator[h.Element]:
    for start in range(0, len(data), CHUNK_BYTES):
        text = base64.b64encode(data[start : start + CHUNK_BYTES]).decode()
        last = json.dumps(start + CHUNK_BYTES >= len(data))
        yield h.script[Markup(f'centroidLabChunk("{name}","{text}",{last})')]


def single_file(bundle: Bundle, licences: str) -> bytes:
    """The whole export as one page, which starts Python while its end is still being read."""
    settings = {
        **bundle.settings,
        "parts": {name: {} for name in bundle.parts},
        "bytesToStart": sum(map(len, bundle.parts.values())),
    }
    chunks = [chunk for name, data in bundle.parts.items() for chunk in _chunks(name, data)]
    return _page(settings, ending=[chunks, h.template("#licences")[licences]])
