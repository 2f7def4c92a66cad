"""A link as a QR code."""

from functools import lru_cache

from htpy import Node, div
from markupsafe import Markup

MAX_QR = 1_200  # characters; a denser code is hard for a phone to read from a screen


@lru_cache(maxsize=64)
def qr_code(link: str, label: str) -> Node:
    """Always dark on white, with its quiet border, as cameras need. It fills its container."""
    import segno  # here, so that the exported build can load it late

    code = segno.make(link, error="l", micro=False)
    svg = code.svg_inline(omitsize=True, border=4, light="#fff", svgclass=None, lineclass=None)
    return Markup(div(".qr", role="img", aria_label=label)[Markup(svg)])
