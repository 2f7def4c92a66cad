"""The code blocks of the README and the docs, so that tests run what readers copy."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def code_blocks(document, language, heading=None):
    tokens = MarkdownIt().parse((ROOT / document).read_text(encoding="utf-8"))
    found, under = [], None
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "heading_open":
            under = following.content
        if token.type == "fence" and token.info == language and heading in (None, under):
            found.append(token.content)
    return found
