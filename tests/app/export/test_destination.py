import json

import pytest

from centroid_lab.app.cli import main
from centroid_lab.app.export import destination
from centroid_lab.app.export.page import SIGNATURE

PAGE = f"<!doctype html>{SIGNATURE}".encode()


def listing(folder):
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("existing", "target", "message"),
    [
        ("notes/week1.txt", "notes", "not empty and is not an export"),
        ("site/index.html", "site", "not empty and is not an export"),
        (f"site/{destination.RECORD}", "site", "not empty and is not an export"),
        ("lesson.html", "lesson.html", "exists and is not an export"),
        ("lesson.html/inside.txt", "lesson.html", "exists and is not an export"),
        ("marks.csv", "marks.csv", "is a file"),
    ],
)
def test_someone_elses_files_are_refused_before_anything_is_downloaded(
    tmp_path, capsys, existing, target, message
):
    theirs = tmp_path / existing
    theirs.parent.mkdir(exist_ok=True)
    theirs.write_text("mine")
    assert main(["export", str(tmp_path / target), "--cache", str(tmp_path / "cache")]) == 2
    assert message in capsys.readouterr().err
    assert listing(tmp_path) == {existing}
    assert theirs.read_text() == "mine"


def test_a_new_export_replaces_the_old_parts_and_keeps_what_the_teacher_added(tmp_path):
    destination.check(tmp_path)
    destination.write_folder(tmp_path, {"parts/old.bin": b"1", "index.html": PAGE})
    (tmp_path / "CNAME").write_text("lessons.example.org")
    (tmp_path / "parts" / "mine.txt").write_text("mine")
    destination.check(tmp_path)
    destination.write_folder(tmp_path, {"parts/new.bin": b"2", "index.html": PAGE})
    kept = {"CNAME", "parts/mine.txt", "parts/new.bin", "index.html", destination.RECORD}
    assert listing(tmp_path) == kept


def test_an_index_page_that_replaced_ours_is_not_overwritten(tmp_path):
    destination.write_folder(tmp_path, {"index.html": PAGE})
    (tmp_path / "index.html").write_text("<h1>My course</h1>")
    with pytest.raises(ValueError, match="not the exporter's"):
        destination.check(tmp_path)


def test_an_edited_record_deletes_nothing_outside_the_folder(tmp_path):
    (tmp_path / "site").mkdir()
    outside = tmp_path / "thesis.txt"
    outside.write_text("mine")
    record = {"files": ["../thesis.txt", str(outside)]}
    (tmp_path / "site" / destination.RECORD).write_text(json.dumps(record))
    destination.write_folder(tmp_path / "site", {"index.html": PAGE})
    assert outside.read_text() == "mine"


def test_an_earlier_single_file_is_replaced(tmp_path):
    path = tmp_path / "week 1" / "Lesson.HTML"
    destination.write_file(path, PAGE)
    destination.check(path)
    destination.write_file(path, PAGE + b"new")
    assert path.read_bytes().endswith(b"new")
    assert listing(tmp_path) == {"week 1/Lesson.HTML"}
