"""Which columns to cluster, and which method and distance suit them."""

from collections import defaultdict

import numpy as np

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.app.tables.columns import CATEGORY_KINDS, KINDS, Column
from centroid_lab.app.tables.recipe import CHOICES, Recipe
from centroid_lab.app.tables.table import Table
from centroid_lab.app.wording import listing, quote

OWN_DISTANCE = {"kmeans": "euclidean", "kmedians": "manhattan", "kmodes": "hamming"}
_GAPPY = 0.4  # a column missing this share of its values would cost too many rows
_FEW_CODES = 20  # k-modes takes whole numbers with no more distinct values as categories


def as_read(table: Table, recipe: Recipe) -> list[Column]:
    """Every column, with the user's corrections to its kind."""
    columns = {column.name: column for column in table.columns}
    for name, kind in recipe.kinds.items():
        columns[table.column(name).name] = table.column(name).read_as(kind)
    for name, order in recipe.orders.items():
        columns[table.column(name).name] = table.column(name).read_as("ordered", order)
    return list(columns.values())


def default_columns(columns: list[Column], recipe: Recipe) -> list[Column]:
    """The measurements; if there are none, or the recipe asks for them, the categories."""
    usable = [column for column in columns if column.kind in ("number", *CATEGORY_KINDS)]
    usable = [c for c in usable if c.kind == "number" or not c.names_groups] or usable
    if recipe.missing == "drop":
        usable = [column for column in usable if _missing_share(column) < _GAPPY] or usable
    numbers = [column for column in usable if column.kind == "number"]
    flags = [column for column in usable if column.kind == "flag"]
    if recipe.method == "kmodes" or recipe.distance == "hamming":
        return [c for c in usable if c.kind != "number" or _is_coded(c)] or usable
    if recipe.encoding != "auto" or recipe.distance == "gower":
        return usable
    if len(flags) >= 5 and len(flags) > 3 * (len(usable) - len(flags)):
        return flags  # a table of who bought or has what, with a few columns about the rows
    return numbers or usable


def choose_columns(
    table: Table, columns: list[Column], recipe: Recipe
) -> tuple[list[Column], list[str]]:
    """The columns to cluster, and notes on the others."""
    if recipe.columns is None:
        used = default_columns(columns, recipe)
    else:
        by_name = {column.name: column for column in columns}
        names = dict.fromkeys(table.column(name).name for name in recipe.columns)
        used = [_made_usable(by_name[name]) for name in names]
    notes = _notes_on_unused(columns, used) if recipe.columns is None else []
    if not used:
        spaced = len(columns) == 1 and len(columns[0].cells[0].split()) > 1
        hint = ["If each row is meant to be several cells, choose the separator."] * spaced
        problem = "There is no column to cluster." if notes else "Choose a column to cluster."
        raise ValueError(" ".join([problem, *notes, *hint]))
    for column in used:
        if column.doubt and column.kind == "number":
            raise ValueError(column.doubt)
    return used, [f"Clustered on {listing([quote(column.name) for column in used], 12)}.", *notes]


def choose_method(used: list[Column], recipe: Recipe) -> tuple[str, str, str]:
    """The method, its distance, and a sentence on why."""
    method, distance, why = recipe.method, recipe.distance, ""
    kinds = {column.kind for column in used}
    as_numbers = kinds in ({"number"}, {"flag"}) or recipe.encoding != "auto" or recipe.pca > 0
    if method == "auto" and distance != "auto":
        method = {own: name for name, own in OWN_DISTANCE.items()}.get(distance, "pam")
    elif method == "auto" and as_numbers:
        method = "kmeans"
    elif method == "auto" and "number" in kinds:
        method, why = "pam", ", because the columns mix numbers and categories"
    elif method == "auto":
        method, why = "kmodes", ", because categories have no mean"
    if distance == "auto":
        distance = OWN_DISTANCE.get(method, "euclidean" if as_numbers else "gower")
    title, names = METHODS[method].title, CHOICES["distance"]
    if distance != OWN_DISTANCE.get(method, distance):
        raise ValueError(
            f"{title} works only with {names[OWN_DISTANCE[method]]} distance. "
            f"For {names[distance]} distance, choose k-medoids (PAM)."
        )
    if distance == "jaccard" and ("number" in kinds or recipe.pca):
        raise ValueError("Jaccard distance compares sets: it takes no measurements and no PCA.")
    if recipe.pca and distance in ("gower", "hamming"):
        raise ValueError(f"PCA needs numbers, so it cannot go with {names[distance]} distance.")
    return method, distance, f"The method is {title} with {names[distance]} distance{why}."


def _made_usable(column: Column) -> Column:
    """A column that the user asked for by name is used, whatever it seemed to be."""
    if column.kind in ("number", *CATEGORY_KINDS):
        return column
    numeric = not column.numbers.unreadable and not np.isnan(column.numbers.values).all()
    return column.read_as("number" if numeric else "category")


def _missing_share(column: Column) -> float:
    gaps = np.isnan(column.numbers.values) if column.kind == "number" else column.codes < 0
    return float(gaps.mean())


def _is_coded(column: Column) -> bool:
    values = np.unique(column.numbers.values[~np.isnan(column.numbers.values)])
    return len(values) <= _FEW_CODES and bool((values == values.round()).all())


def why_unused(column: Column) -> str:
    """The reason that the defaults pass over a column; empty for an ordinary category."""
    if column.reason:
        return column.reason
    if column.kind not in ("number", *CATEGORY_KINDS):
        return f"it is read as “{KINDS[column.kind]}”"
    if (share := _missing_share(column)) >= _GAPPY:
        return f"{share:.0%} of it is missing"
    return "the other columns are of another kind" if column.kind == "number" else ""


def _notes_on_unused(columns: list[Column], used: list[Column]) -> list[str]:
    by_reason = defaultdict(list)
    for column in columns:
        if column not in used:
            by_reason[why_unused(column)].append(quote(column.name))
    categories = by_reason.pop("", [])
    notes = []
    for reason, names in by_reason.items():
        why = reason.replace("it ", "each ", len(names) > 1)
        notes.append(f"Left out {listing(names, len(names))}, as {why}.")
    if categories:
        notes.append(
            f"Categories kept for highlighting only: {listing(categories, len(categories))}."
        )
    return notes
