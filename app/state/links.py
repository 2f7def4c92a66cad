"""The two stored formats: the query of a link, and the lesson file."""

import json
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from centroid_lab.app.state.saved import as_text

VERSION = 1
MAX_LINK = 6_000  # characters; common web servers refuse a request line past 8,000
MAX_LESSON_FILE = 80_000_000  # bytes; room for the largest table, in base64
_FORMAT = "centroid-lab"


def write_query(fields: Mapping[str, str]) -> str:
    return urlencode({"v": VERSION, **fields}, safe=",:~")


def read_query(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def split_for_link(fields: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The fields that fit in a link, and the longest ones, which had to be left out."""
    kept, left_out = dict(fields), {}
    # Quoting makes a character at most 12 long, so short links need no exact count.
    while 12 * sum(map(len, kept.values())) > MAX_LINK and len(write_query(kept)) > MAX_LINK:
        longest = max(kept, key=lambda name: len(kept[name]))
        left_out[longest] = kept.pop(longest)
    return kept, left_out


def write_lesson_file(fields: Mapping[str, str]) -> str:
    return json.dumps({"format": _FORMAT, "version": VERSION, "fields": dict(fields)}, indent=1)


def read_lesson_file(content: bytes) -> dict[str, str]:
    if len(content) > MAX_LESSON_FILE:
        raise ValueError(f"A lesson file can be at most {MAX_LESSON_FILE // 10**6} MB.")
    try:
        saved = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"This is not a lesson file: it stops being JSON at {place}.") from None
    except (ValueError, RecursionError):
        raise ValueError("This is not a lesson file: it is not JSON text.") from None
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        raise ValueError("This JSON file is not a Centroid Lab lesson file.")
    if str(saved.get("version")) != str(VERSION):
        raise ValueError(
            f"This lesson file is not in format version {VERSION}. Update Centroid Lab to open it."
        )
    if not isinstance(saved.get("fields"), dict):
        raise ValueError("This lesson file has no “fields”.")
    # Someone editing the file by hand will write 300 for "300", and ["a", "b"] for "a,b".
    return {name: as_text(value) for name, value in saved["fields"].items() if value is not None}
