"""A cluster keeps its colour, marker and number in every view."""

from htpy import Node, span

# The first six are Okabe and Ito's colour-blind-safe set. Markers and numbers carry the rest.
COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a5fd6", "#a3a81e"),
    *("#b0305c", "#2fc0b4", "#96633a", "#f08fc8", "#4f7d2b", "#9aa2f5", "#f58b6c", "#22808f"),
    *("#a94dbb", "#7cc96b", "#566b9e", "#c9a66b"),
)
# Each marker, with the scale at which it looks as large as the circle.
MARKERS = {
    "circle": 1,
    "square": 0.88,
    "triangle": 1.2,
    "diamond": 1.45,
    "inverted_triangle": 1.2,
    "hex": 1.1,
    "plus": 1.1,
}
NEUTRAL = "#8791a1"  # a point with no cluster; it reads on light and dark
ACCENT = "#5b6ee8"


def colour(label: int) -> str:
    return NEUTRAL if label < 0 else COLOURS[label % len(COLOURS)]


def text_on(label: int) -> str:
    return _TEXT_ON[colour(label)]


def colour_style(label: int) -> str:
    """CSS that sets `--colour` to the cluster's, and `--on-colour` to readable text on it."""
    return f"--colour:{colour(label)};--on-colour:{text_on(label)}"


def chip(label: int) -> Node:
    """The cluster's number, counted from 1, on its colour."""
    return span(".chip", style=colour_style(label))[label + 1]


def _readable_on(background: str) -> str:
    channels = [value / 255 for value in bytes.fromhex(background[1:])]
    red, green, blue = (((value + 0.055) / 1.055) ** 2.4 for value in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#000" if luminance > 0.18 else "#fff"  # where WCAG contrast is equal for both


_TEXT_ON = {each: _readable_on(each) for each in (*COLOURS, NEUTRAL)}
