"""``centroid-lab cluster --matrix``: k-medoids on distances that the user supplies."""

import argparse
from typing import Any

from centroid_lab.algorithms import METHODS, best_fit, finish, suggest_k
from centroid_lab.app.tables.clustering import MAX_SUGGESTED_K
from centroid_lab.app.tables.grid import SEPARATORS, read_grid
from centroid_lab.app.tables.matrix import MAX_MATRIX_COLUMNS, read_matrix
from centroid_lab.app.tables.recipe import CHOICES
from centroid_lab.app.tables.safe_csv import write_csv

_TABLE_ONLY = "columns kind order fill pca decimal header_row compare report script"


def from_matrix(content: bytes, arguments: argparse.Namespace) -> dict[str, Any]:
    method = "pam" if arguments.method in (None, "auto") else arguments.method
    if not METHODS[method].takes_distances:
        raise ValueError(
            f"{METHODS[method].title} needs columns. For a matrix, use pam or kmedoids."
        )
    for name in (*CHOICES, *_TABLE_ONLY.split()):
        if name != "method" and getattr(arguments, name) not in (None, False, "none"):
            raise ValueError(f"--{name.replace('_', '-')} is for a table, not for --matrix.")
    grid = read_grid(
        content,
        arguments.file,
        sheet=arguments.sheet,
        separator=SEPARATORS.get(arguments.separator),
        max_columns=MAX_MATRIX_COLUMNS,
    )
    matrix = read_matrix(grid)
    k, notes = arguments.k, list(matrix.notes)
    if k is None:
        verdict = finish(suggest_k(matrix.distances, MAX_SUGGESTED_K, method, arguments.seed))
        k, notes = verdict.k or 1, [*notes, str(verdict)]
    fit = best_fit(matrix.distances, k, method, arguments.seed)
    assert fit.medoids is not None
    labels = fit.labels.tolist()
    if arguments.output:
        rows = zip(matrix.names, fit.labels + 1, strict=True)
        arguments.output.write_bytes(write_csv([("item", "cluster"), *rows]))
    clusters = [
        {"size": labels.count(label), "typical": matrix.names[medoid]}
        for label, medoid in enumerate(fit.medoids.tolist())
    ]
    result = {"k": k, "cost": fit.cost, "method": method, "columns": list(matrix.names)}
    return result | {"labels": labels, "notes": notes, "clusters": clusters}
