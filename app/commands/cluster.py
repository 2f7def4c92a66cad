"""``centroid-lab cluster``: the "Your data" lesson without a browser. It never imports Panel."""

import argparse
import csv
import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from centroid_lab.algorithms.work import finish
from centroid_lab.app.commands.cluster_matrix import from_matrix
from centroid_lab.app.commands.cluster_text import as_text
from centroid_lab.app.tables.clustering import Clustering, cluster
from centroid_lab.app.tables.columns import KINDS
from centroid_lab.app.tables.grid import SEPARATORS, WORKBOOK_SUFFIXES
from centroid_lab.app.tables.limits import MAX_BYTES, check_size
from centroid_lab.app.tables.numbers import DECIMALS
from centroid_lab.app.tables.prepare import prepare
from centroid_lab.app.tables.profiles import profiles
from centroid_lab.app.tables.recipe import CHOICES, Recipe
from centroid_lab.app.tables.table import Reading, read_table
from centroid_lab.app.wording import quote

_CHOICE_HELP = {
    "method": "kmedoids alternates; pam swaps",
    "distance": "any but the method's own needs pam or kmedoids",
    "scale": "how numbers are put on one scale",
    "encoding": "auto keeps categories as they are and picks a method for them",
    "outliers": "drop beyond 3 SD, trim the 5%% tails, or clip to them",
    "missing": "what happens to a row with a missing value",
    "collinear": "drop a column that follows an earlier one, from |r| = 0.9",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV or Excel; - reads text from standard input")
    add("-k", type=int, metavar="N", help="the number of clusters (default: suggested)")
    add("--columns", metavar="A,B", help="the columns to cluster (default: the measurements)")
    add("--matrix", action="store_true", help="FILE is a distance matrix")
    add("--seed", type=int, default=0, metavar="N", help="for the random starts (default: 0)")

    add = parser.add_argument_group("recipe").add_argument
    for name, about in _CHOICE_HELP.items():
        default = getattr(Recipe(), name)
        add(f"--{name}", choices=CHOICES[name], help=f"{about} (default: {default})")
    add("--fill", type=float, metavar="X", help="fill missing numbers with this fixed value")
    add("--pca", type=int, metavar="N", help="cluster the first N principal components")

    add = parser.add_argument_group("reading").add_argument
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest)")
    add("--separator", choices=SEPARATORS, help="between cells")
    add("--decimal", choices=DECIMALS, help="the decimal mark, where the file leaves it unclear")
    add("--header-row", type=int, metavar="N", help="the row of column names; 0 for none")
    add("--kind", action="append", metavar="COLUMN=KIND", help=f"one of {', '.join(KINDS)}")
    add("--order", action="append", metavar="COLUMN=A,B,C", help="a category's real order")

    add = parser.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print the result as JSON")
    add("--compare", action="store_true", help="also rank other scalings, distances and methods")
    add("--output", type=Path, metavar="CSV", help="write the table with a cluster column")
    add("--report", type=Path, metavar="HTML", help="write a one-file report")
    add("--script", type=Path, metavar="PY", help="write a script that reproduces the result")


def run(arguments: argparse.Namespace) -> None:
    _check_outputs(arguments)
    content = _read(arguments.file)
    result = (
        from_matrix(content, arguments) if arguments.matrix else _from_table(content, arguments)
    )
    if isinstance(sys.stdout, io.TextIOWrapper):  # any terminal can show any name, if not well
        sys.stdout.reconfigure(errors="replace")
    print(json.dumps(result, allow_nan=False) if arguments.json else "\n".join(as_text(result)))


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        check_size(Path(name).stat().st_size)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read {name}: {error.strerror}.") from None


def _check_outputs(arguments: argparse.Namespace) -> None:
    paths = [path for path in (arguments.output, arguments.report, arguments.script) if path]
    paths += [_data_path(arguments.script)] if arguments.script else []
    taken = [Path(arguments.file)]
    for path in paths:
        for other in taken:
            same_file = path.exists() and other.exists() and path.samefile(other)
            if same_file or path.resolve() == other.resolve():
                raise ValueError(f"Writing {path} would overwrite {other}. Choose another name.")
        if not path.parent.is_dir():
            raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
        taken.append(path)
    if arguments.output and arguments.output.suffix.lower() in WORKBOOK_SUFFIXES:
        raise ValueError("--output writes CSV, so give it a name that ends in .csv.")


def _data_path(script: Path) -> Path:
    return script.with_name(f"{script.stem}.data.csv")


def _from_table(content: bytes, arguments: argparse.Namespace) -> dict[str, Any]:
    reading = Reading(arguments.sheet, arguments.separator, arguments.decimal, arguments.header_row)
    table = read_table(content, Path(arguments.file).name, reading)
    clustering = cluster(prepare(table, _recipe(arguments)), arguments.k, arguments.seed)
    prepared = clustering.prepared
    names = [column.name for column in prepared.columns]
    result = {
        "k": clustering.k,
        "cost": clustering.fit.cost,
        "method": prepared.method,
        "columns": names,
        "labels": [None if label < 0 else label for label in clustering.labels.tolist()],
        "notes": clustering.notes,
        "left_out": {
            why: table.row_numbers[rows].tolist() for why, rows in prepared.left_out.items()
        },
        "clusters": [
            {
                "size": profile.size,
                "typical": profile.typical_name,
                "about": profile.sentence,
                "centre": {n: t.centre for n, t in zip(names, profile.traits, strict=True)},
            }
            for profile in profiles(clustering)
        ],
    }
    if arguments.compare:
        result["recipes"] = _ranked_recipes(clustering, arguments.seed)
    _write_take_aways(clustering, arguments)
    return result


def _recipe(arguments: argparse.Namespace) -> Recipe:
    given = {name: getattr(arguments, name) for name in (*CHOICES, "fill", "pca")}
    if arguments.fill is not None:
        if arguments.missing not in (None, "fixed"):
            raise ValueError(f"--fill cannot go with --missing {arguments.missing}.")
        given["missing"] = "fixed"
    return Recipe(
        None if arguments.columns is None else _listed(arguments.columns),
        dict(_pairs("--kind", arguments.kind)),
        {name: _listed(levels) for name, levels in _pairs("--order", arguments.order)},
        **{name: value for name, value in given.items() if value is not None},
    )


def _listed(text: str) -> tuple[str, ...]:
    """Names between commas. One that holds a comma goes in double quotation marks."""
    names = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(name.strip() for name in names if name.strip())


def _pairs(option: str, texts: list[str] | None) -> Iterable[tuple[str, str]]:
    for text in texts or []:
        name, _, value = text.rpartition("=")
        if not name or not value:
            raise ValueError(f"{option} takes a column, “=” and a value, not {quote(text)}.")
        yield name, value


def _ranked_recipes(clustering: Clustering, seed: int) -> list[dict[str, Any]]:
    from centroid_lab.app.tables.comparison import compare

    fields = "scale", "distance", "method", "k", "stability", "agreement", "silhouette", "cost"
    trials = finish(compare(clustering.prepared, seed=seed)).trials
    return [{field: getattr(trial, field) for field in fields} for trial in trials]


def _write_take_aways(clustering: Clustering, arguments: argparse.Namespace) -> None:
    if arguments.output:
        from centroid_lab.app.tables.labelled import labelled_csv

        arguments.output.write_bytes(labelled_csv(clustering))
    if arguments.report:
        from centroid_lab.app.ui.report import report

        arguments.report.write_bytes(finish(report(clustering)))
    if arguments.script:
        from centroid_lab.app.tables.script import script, script_data

        data = _data_path(arguments.script)
        data.write_bytes(script_data(clustering))
        arguments.script.write_text(script(clustering, data.name), encoding="utf-8")
