import importlib.util
import os
import time

import pytest

from centroid_lab.app.cli import main
from centroid_lab.app.export.cache import UNUSED_DAYS, Cache
from centroid_lab.app.export.tools import run_tool


def test_a_missing_npm_is_named_with_where_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["export", str(tmp_path / "site"), "--cache", str(tmp_path / "cache")]) == 2
    assert "needs npm, which was not found. Install Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_missing_pip_is_named_with_how_to_add_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(ValueError, match=r"needs pip.*ensurepip"):
        run_tool("pip", "--version", purpose="say its version")


def test_a_failing_tool_is_quoted():
    script = "console.error('the disk is full'); process.exit(1)"
    with pytest.raises(ValueError, match=r"node could not compile\. It said:\nthe disk is full"):
        run_tool("node", "-e", script, purpose="compile")


def test_an_entry_is_built_and_announced_once(tmp_path):
    said, built = [], []
    cache = Cache(tmp_path, said.append)
    first = cache.entry("thing", built.append, "Building")
    assert cache.entry("thing", built.append, "Building") == first
    assert (said, len(built)) == (["Building"], 1)


def test_an_interrupted_build_leaves_nothing_to_be_mistaken_for_an_entry(tmp_path):
    def interrupted(folder):
        (folder / "half").write_text("ha")
        raise KeyboardInterrupt

    cache = Cache(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        cache.entry("thing", interrupted)
    assert list(cache.entries.iterdir()) == []


def test_of_two_exports_building_one_entry_the_first_to_finish_is_kept(tmp_path):
    cache = Cache(tmp_path)

    def overtaken(folder):
        cache.entry("thing", lambda other: (other / "by").write_text("quick"))
        (folder / "by").write_text("slow")

    assert (cache.entry("thing", overtaken) / "by").read_text() == "quick"


def test_only_entries_that_have_gone_unused_are_forgotten(tmp_path):
    cache = Cache(tmp_path)
    theirs = tmp_path / "photos"
    theirs.mkdir()
    old, used = (cache.entry(name, lambda _: None) for name in ("old", "used"))
    long_ago = time.time() - (UNUSED_DAYS + 1) * 24 * 3600
    for folder in (old, used, theirs):
        os.utime(folder, (long_ago, long_ago))
    cache.entry("used", lambda _: None)
    cache.forget_unused()
    assert [folder.exists() for folder in (old, used, theirs)] == [False, True, True]
