"""Each stated limit from both sides, in a process whose memory and processor time are capped."""

import io
import json
import os
import subprocess
import zipfile

import openpyxl
import pytest

from centroid_lab.app.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from tests.app.tables.test_grid import workbook
from tests.browser.servers import COMMAND

resource = pytest.importorskip("resource")
ACCEPTING = {resource.RLIMIT_AS: 1_500_000_000, resource.RLIMIT_CPU: 120}
REFUSING = {resource.RLIMIT_AS: 600_000_000, resource.RLIMIT_CPU: 20}


@pytest.fixture
def capped(tmp_path):
    def run(content, caps, name, options):
        def apply_caps():
            for kind, most in caps.items():
                resource.setrlimit(kind, (most, most))

        (tmp_path / name).write_bytes(content)
        return subprocess.run(
            [*COMMAND, "cluster", tmp_path / name, "--json", "-k", "2", *options],
            preexec_fn=apply_caps,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
            capture_output=True,
            text=True,
        )

    yield run
    for file in tmp_path.iterdir():
        file.unlink()


@pytest.fixture
def accepted(capped):
    def run(content, *options, name="a.csv"):
        done = capped(content, ACCEPTING, name, options)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return run


@pytest.fixture
def refused(capped):
    def run(content, *options, name="a.csv"):
        done = capped(content, REFUSING, name, options)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        return done.stderr

    return run


def table(rows, columns):
    lines = [",".join(f"c{at}" for at in range(columns))]
    lines += [",".join([f"{row % 2 * 50 + row % 7}.5"] * columns) for row in range(rows)]
    return "\n".join(lines).encode()


def test_rows(accepted, refused):
    labels = accepted(b"A title\n\n" + table(MAX_ROWS, 2) + b"\nTotal,1")["labels"]
    assert labels == labels[:2] * (MAX_ROWS // 2)
    assert "200,000 rows" in refused(table(MAX_ROWS + 1, 2))
    assert "200,000 rows" in refused(b"1\n" * (MAX_BYTES // 2))


def test_columns(accepted, refused):
    assert len(accepted(table(50, MAX_COLUMNS))["columns"]) == MAX_COLUMNS
    assert "the limit is 500" in refused(table(50, MAX_COLUMNS + 1))
    assert "the limit is 500" in refused(b"1," * (MAX_BYTES // 2))


def test_bytes(accepted, refused):
    content = table(180_000, 60)
    assert MAX_BYTES * 0.95 < len(content) < MAX_BYTES
    content += (b"\n" + b" " * 999) * ((MAX_BYTES - len(content)) // 1000)
    content = content.ljust(MAX_BYTES)
    assert len(accepted(content)["labels"]) == 180_000
    assert "50 MB" in refused(content + b" ")


def test_unpacked_bytes(accepted, refused):
    def padded_to(size):
        packed = io.BytesIO(workbook(A=[["x"], [1.5], [2], [9]]))
        with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            room = size - sum(member.file_size for member in archive.infolist())
            archive.writestr("xl/media/image1.bmp", bytes(room))
        return packed.getvalue()

    assert len(accepted(padded_to(MAX_UNPACKED_BYTES), name="a.xlsx")["labels"]) == 3
    assert "250 MB" in refused(padded_to(MAX_UNPACKED_BYTES + 1), name="a.xlsx")


def test_a_stray_cell_far_from_a_small_table_costs_no_gigabytes(accepted, refused):
    def with_stray(place, value):
        book, saved = openpyxl.load_workbook(io.BytesIO(small)), io.BytesIO()
        book.active[place].value, book.active[place].number_format = value, "0.0"
        book.save(saved)
        return saved.getvalue()

    small = workbook(A=[["x"], [1.5], [2], [9]])
    assert "row 150,000 and column 500" in refused(with_stray("SF150000", "x"), name="a.xlsx")
    assert len(accepted(with_stray("XFD1048576", None), name="a.xlsx")["labels"]) == 3
    assert "99%" in refused(table(0, MAX_COLUMNS) + b"\n1" * MAX_ROWS, "--header-row=1")


def test_one_hot_columns(accepted, refused):
    def levels(count):
        return "\n".join(["kind", *(f"k{row % count}x" for row in range(3_000))]).encode()

    assert accepted(levels(1_000), "--encoding=onehot")["k"] == 2
    assert "1,001 columns" in refused(levels(1_001), "--encoding=onehot")


def test_clusters(accepted, refused):
    content = "\n".join(["x", *(str(row * row) for row in range(200))]).encode()
    assert len(set(accepted(content, "-k", "100")["labels"])) == 100
    assert "at most 100" in refused(content, "-k", "101")


@pytest.mark.parametrize("rows", [5_000, 5_001])
def test_medoids_are_fitted_on_samples_only_past_the_limit(accepted, rows):
    result = accepted(table(rows, 2), "--method=pam")
    assert result["labels"] == (result["labels"][:2] * rows)[:rows]
    assert ("random samples" in str(result["notes"])) == (rows > 5_000)
