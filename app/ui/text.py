"""Lesson text, kept as Markdown in ``assets/text``."""

from functools import cache

from htpy import Node, div
from markdown_it import MarkdownIt
from markupsafe import Markup

from centroid_lab.assets import read_asset


@cache
def prose(lesson: str, section: str) -> Node:
    """The part of ``assets/text/<lesson>.md`` under the heading ``## <section>``."""
    sections = ("\n" + read_asset(f"text/{lesson}.md")).split("\n## ")
    texts = dict(each.split("\n", 1) for each in sections[1:])
    return Markup(div(".prose")[Markup(MarkdownIt().render(texts[section]))])
