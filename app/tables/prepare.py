"""The one pipeline from a table to the points that are clustered."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from centroid_lab.algorithms.distances import measure
from centroid_lab.algorithms.distances.measure import Measure
from centroid_lab.algorithms.distances.mixed import gower
from centroid_lab.algorithms.principal_components import pca
from centroid_lab.algorithms.scaling import scale
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.cleaning import clean
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.selection import as_read, choose_columns, choose_method
from centroid_lab.app.tables.table import Table
from centroid_lab.app.wording import count, listing, quote

MAX_FEATURES = 1_000  # after one-hot encoding
MAX_VALUES = 50_000_000

_SCALED = {
    "none": "Numbers are not scaled, so a column with bigger numbers has a bigger say.",
    "standard": "Numbers are standardised: minus the mean, over the population SD.",
    "minmax": "Numbers are scaled to run from 0 to 1.",
    "robust": "Numbers are scaled robustly: minus the median, over the interquartile range.",
}
_ENCODED = {
    "onehot": "One 0/1 column for each value of {}.",
    "codes": "Label codes, which invent an alphabetical order, for {}.",
    "ordered": "Codes in their real order for {}.",
    "flag": "Yes and no count as 1 and 0, unscaled, in {}.",
}


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    recipe: Recipe
    chosen: tuple[Column, ...]  # the columns chosen
    columns: tuple[Column, ...]  # those used: the same, less any dropped as collinear
    rows: Array  # (n,): the rows used, as positions among the table's data rows
    values: Array  # (n, columns): cleaned numbers in their own units, and categories' codes
    points: Array  # (n, features): what the method sees
    features: tuple[str, ...]
    method: str
    distance: str
    notes: tuple[str, ...]
    left_out: dict[str, Array]  # why -> positions among the table's data rows

    @property
    def has_coordinates(self) -> bool:
        """False where `points` holds categories' codes, which are not places."""
        return self.distance not in ("gower", "hamming")

    @cached_property
    def measure(self) -> Measure:
        """The distance between any of the rows."""
        if self.distance == "gower":
            kinds = [
                c.kind if c.kind in ("number", "ordered") else "category" for c in self.columns
            ]
            return gower(self.points, kinds)
        return measure(self.points, self.distance)

    def subset(self, positions: Array) -> "Prepared":
        """Some of the rows, with the scaling that all of them gave."""
        rows, values, points = self.rows[positions], self.values[positions], self.points[positions]
        return replace(self, rows=rows, values=values, points=points)

    def without(self, place: int) -> "Prepared":
        """The same rows, method and distance, with one column fewer."""
        columns = self.columns[:place] + self.columns[place + 1 :]
        return replace(self, columns=columns, values=np.delete(self.values, place, 1))._encoded()

    def with_values(self, values: Array) -> "Prepared":
        return replace(self, values=values)._encoded()

    def varied(self, scaling: str, method: str, distance: str) -> "Prepared":
        """The same rows and columns under another scaling, method and distance."""
        recipe = replace(self.recipe, scale=scaling, method=method, distance=distance)
        return replace(self, recipe=recipe, method=method, distance=distance)._encoded()

    def _encoded(self) -> "Prepared":
        points, features = encode(self.columns, self.values, self.recipe, self.distance)
        if 0 < self.recipe.pca <= min(points.shape):
            points, features, _ = _reduce(points, self.recipe.pca)
        return replace(self, points=points, features=features)


def prepare(table: Table, recipe: Recipe | None = None) -> Prepared:
    """Choose columns, clean, encode, scale and reduce, in that order, noting every choice."""
    recipe = recipe or Recipe()
    used, column_notes = choose_columns(table, as_read(table, recipe), recipe)
    method, distance, method_note = choose_method(used, recipe)
    if distance == "hamming":  # it only asks whether two values are the same
        used = [c.read_as("category") if c.kind == "number" else c for c in used]
    cleaned = clean(table, used, recipe)
    columns = tuple(cleaned.columns)
    points, features = encode(columns, cleaned.values, recipe, distance)
    notes = [*table.notes, *column_notes, *cleaned.notes, *_describe(columns, recipe, distance)]
    if recipe.pca:
        points, features, note = _reduce(points, recipe.pca)
        notes.append(note)
    return Prepared(
        table,
        recipe,
        tuple(used),
        columns,
        cleaned.rows,
        cleaned.values,
        points,
        features,
        method,
        distance,
        (*notes, method_note),
        cleaned.left_out,
    )


def encoding_of(column: Column, recipe: Recipe, distance: str) -> str:
    """How the column becomes features: "number", "flag", "onehot", "codes" or "ordered"."""
    if column.kind in ("number", "flag"):
        return column.kind
    if distance == "jaccard":
        return "onehot"
    if recipe.encoding in ("onehot", "codes") and distance != "gower":
        return recipe.encoding
    return "ordered" if column.kind == "ordered" else "onehot"


def label_codes(column: Column) -> Array:
    """Each level's place in the alphabet; or in number order, for levels that are numbers."""
    if not column.order:
        return np.arange(len(column.levels))
    return np.argsort(np.argsort([level.casefold() for level in column.levels]))


def encode(
    columns: tuple[Column, ...], values: Array, recipe: Recipe, distance: str
) -> tuple[Array, tuple[str, ...]]:
    """Cleaned values as scaled numbers, and a name for each of the columns that this makes."""
    if distance in ("gower", "hamming"):
        return values, tuple(column.name for column in columns)
    encodings = [encoding_of(column, recipe, distance) for column in columns]
    _check_size(columns, encodings, len(values))
    blocks, features = [], []
    for column, encoding, cells in zip(columns, encodings, values.T, strict=True):
        if encoding == "onehot":
            blocks.append(cells[:, None] == np.arange(len(column.levels)))
            features += [f"{column.name} = {level}" for level in column.levels]
            continue
        if encoding == "codes":
            cells = label_codes(column)[cells.astype(np.intp)]
        blocks.append(cells if encoding == "flag" else scale(cells, recipe.scale))
        features.append(column.name)
    return np.column_stack(blocks).astype(float, copy=False), tuple(features)


def _check_size(columns: tuple[Column, ...], encodings: list[str], rows: int) -> None:
    widths = [
        len(c.levels) if how == "onehot" else 1 for c, how in zip(columns, encodings, strict=True)
    ]
    if sum(widths) > min(MAX_FEATURES, MAX_VALUES / rows):
        raise ValueError(
            f"One-hot encoding would make {sum(widths):,} columns, which is too many. Leave out "
            f"{quote(columns[int(np.argmax(widths))].name)}, or keep categories as categories."
        )


def _reduce(points: Array, kept: int) -> tuple[Array, tuple[str, ...], str]:
    components = pca(points, kept)
    note = (
        f"PCA reduced {count(points.shape[1], 'column')} to {kept}, keeping "
        f"{components.shares.sum():.0%} of the variance."
    )
    return components.project(points), tuple(f"PC{i + 1}" for i in range(kept)), note


def _describe(columns: tuple[Column, ...], recipe: Recipe, distance: str) -> list[str]:
    if distance == "hamming":
        return []
    if distance == "gower":
        return ["Gower distance gives every column a gap from 0 to 1, so needs no other scaling."]
    names: dict[str, list[str]] = {}
    for column in columns:
        names.setdefault(encoding_of(column, recipe, distance), []).append(quote(column.name))
    notes = [_ENCODED[how].format(listing(names[how], 4)) for how in names if how != "number"]
    return notes + [_SCALED[recipe.scale]] * bool(names.keys() - {"flag", "onehot"})
