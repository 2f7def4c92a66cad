"""Line icons on a 24 by 24 grid."""

from functools import cache

from markupsafe import Markup

_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "play": "M8 5v14l11-7z",
    "pause": "M9 5v14M15 5v14",
    "end": "M6 6v12l9-6zM18 6v12",
    "reset": "M18 6v12l-9-6zM6 6v12",
    "undo": "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
    "redo": "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h3",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 13l4 4L19 7",
    "shuffle": "M20 12a8 8 0 11-2.6-5.9M20 4v4h-4",
    "centroid": "M12 5a7 7 0 100 14 7 7 0 000-14M12 12h.01",
    "brush": "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
    "eraser": "M9 19l-5-5L14 4l6 6-9 9zM9 9l6 6M11 19h9",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "share": "M12 14V4M8 7l4-4 4 4M8 11H5v9h14v-9h-3",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "moon": "M20 14A8 8 0 1110 4a7 7 0 0010 10z",
    "present": "M3 5h18v11H3zM12 16v4M8 20h8",
    "people": "M9 5a3 3 0 100 6 3 3 0 000-6M3 19a6 5 0 0112 0M16 5a3 3 0 010 6M18 15q3 1 3 4",
    "print": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "menu": "M4 7h16M4 12h16M4 17h16",
}


@cache
def icon(name: str) -> Markup:
    return Markup(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    ).format(_PATHS[name])
