"""The README and the docs, against the product."""

import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module

import pytest

from centroid_lab.app.cli import COMMANDS
from centroid_lab.app.state import links
from tests.documents import DOCUMENTS, ROOT, code_blocks
from tests.whole_site.visitor import Visitor


def examples(language):
    return [
        pytest.param(code, id=f"{document.stem}-{number}")
        for document in DOCUMENTS
        for number, code in enumerate(code_blocks(document, language), 1)
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_runs(code, tmp_path):
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("code", examples("sh"))
def test_a_shell_example_uses_options_and_modules_that_exist(code):
    for line in re.findall(r"(?m)(?:^|bin/)centroid-lab\b([^#>|&\n]*)", code.replace("\\\n", " ")):
        words = shlex.split(line)
        name = words.pop(0) if words and words[0] in COMMANDS else "serve"
        parser = ArgumentParser()
        import_module(f"centroid_lab.app.commands.{name}").add_arguments(parser)
        assert parser.parse_known_args(words)[1] == []
    for module in re.findall(r"python -m (tests[\w.]+)", code):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists()


def test_the_example_link_and_lesson_file_open_with_no_notice():
    (link,), (file,) = (code_blocks("docs/links.md", kind) for kind in ("text", "json"))
    for fields in (links.read_query(link.strip()), links.read_lesson_file(file.encode())):
        site = Visitor(fields).site
        assert (site.notices, site.lesson.state.data) == ([], fields["data"])


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.stem)
def test_each_file_that_a_document_points_to_exists(document):
    text = document.read_text(encoding="utf-8")
    linked = [document.parent / to for to in re.findall(r"\]\((?!http|\?|#)([^)#]+)", text)]
    named = [ROOT / to for to in re.findall(r"`((?:app|algorithms|assets|tests)/[\w./-]*)`", text)]
    assert [path for path in linked + named if not path.exists()] == []
