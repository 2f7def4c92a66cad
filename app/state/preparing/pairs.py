"""Each pitfall, run twice through the same pipeline that clusters a learner's own file."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from centroid_lab.algorithms.collinearity import correlations
from centroid_lab.algorithms.matching import renumbering
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.preparing import samples
from centroid_lab.app.tables.clustering import cluster
from centroid_lab.app.tables.prepare import Prepared, prepare
from centroid_lab.app.tables.recipe import CHOICES, Recipe
from centroid_lab.app.tables.table import table_of
from centroid_lab.app.wording import amount, count

ENCODINGS = {"codes": "Label codes", "onehot": "One-hot", "ordered": "Ordered codes"}


@dataclass(frozen=True, eq=False)
class Side:
    title: str
    points: Array  # (rows, 2), in the units of `axes`
    labels: Array  # (rows,); -1 for a row that was dropped
    axes: tuple[str, str]
    shares: dict[str, float]  # each column's part of the variance that k-means sees


@dataclass(frozen=True, eq=False)
class Grid:
    """A small square table of numbers that explains a pair."""

    title: str
    names: tuple[str, ...]
    values: Array
    note: str


@dataclass(frozen=True, eq=False)
class Pair:
    before: Side
    after: Side  # its clusters are numbered to match `before` as well as they can
    levels: tuple[str, ...] = ()  # the names up the y axis, if that is a category
    grid: Grid | None = None

    @classmethod
    def matched(cls, before: Side, after: Side) -> "Pair":
        kept = after.labels >= 0
        numbers = renumbering(after.labels[kept], before.labels[kept])
        return cls(before, replace(after, labels=np.where(kept, numbers[after.labels], -1)))

    @property
    def changed(self) -> Array:
        return np.flatnonzero((self.after.labels >= 0) & (self.after.labels != self.before.labels))

    def narrate(self) -> str:
        kept = int((self.after.labels >= 0).sum())
        dropped = len(self.after.labels) - kept
        told = f"{len(self.changed)} of {kept} rows changed cluster"
        return told + (f"; {count(dropped, 'row')} dropped." if dropped else ".")


@lru_cache
def scaling(rule: str) -> Pair:
    def side(scale: str) -> Side:
        return _side(CHOICES["scale"][scale], samples.staff(), Recipe(scale=scale))

    return Pair.matched(side("none"), side(rule))


@lru_cache
def units(rule: str) -> Pair:
    before, after = (
        _side(f"Length in {name}", samples.parcels(unit), Recipe(scale=rule))
        for unit, name in (("m", "metres"), ("mm", "millimetres"))
    )
    return Pair.matched(before, after)


@lru_cache
def categories(category: str, encoding: str) -> Pair:
    columns, levels = samples.orders(category), samples.LEVELS[category]
    orders = {category: levels} if category == "risk" else {}
    rows = np.arange(samples.ROWS) % len(levels)
    jitter = np.random.RandomState(0).uniform(-0.22, 0.22, samples.ROWS)
    points = np.column_stack([columns["price"], rows + jitter])

    def encoded(how: str) -> tuple[Side, Prepared]:
        prepared = _prepared(columns, Recipe(scale="minmax", encoding=how, orders=orders))
        labels = cluster(prepared, 2 if orders else len(levels)).labels
        return Side(ENCODINGS[how], points, labels, ("price", category), {}), prepared

    (before, _), (after, prepared) = encoded("codes"), encoded(encoding)
    codes = prepared.points[: len(levels), 1:]  # the first rows hold each level once
    gaps = np.linalg.norm(codes[:, None] - codes, axis=2)
    if not orders:  # so that a cluster of blue things is drawn in blue
        like_colours = np.array([0, 2, 3, 1])[rows]
        before = replace(before, labels=renumbering(before.labels, like_colours)[before.labels])
    why = "The codes are scaled to run from 0 to 1."
    if encoding == "onehot":
        why = "Any two values differ by 1 in two columns, so they are √2 apart."
    grid = Grid(f"Distances with {ENCODINGS[encoding].lower()}", levels, gaps, why)
    return replace(Pair.matched(before, after), levels=levels, grid=grid)


@lru_cache
def outliers(rule: str) -> Pair:
    before = _side("Outliers kept", samples.shoppers(), Recipe())
    after = _side(CHOICES["outliers"][rule], samples.shoppers(), Recipe(outliers=rule))
    return Pair.matched(before, after)


@lru_cache
def missing(rule: str, fill: int) -> Pair:
    before = _side("Nothing missing", samples.staff(), Recipe())
    after = _side("", samples.staff_with_gaps(), Recipe(missing=rule, fill=fill))
    if rule == "drop":
        after = replace(after, points=before.points, title="Rows with gaps dropped")
    else:
        after = replace(after, title=f"Gaps filled with {amount(after.points[0, 1])}")
    return Pair.matched(before, after)


@lru_cache
def collinearity(rule: str) -> Pair:
    columns = samples.flats()
    titles = {"keep": "Area counted twice", "drop": "Area counted once"}
    before, after = (
        _side(titles[how], columns, Recipe(collinear=how), 2) for how in ("keep", rule)
    )
    values = correlations(np.column_stack(list(columns.values())))
    why = "At 1, two columns rise together exactly. At 0, there is no such trend."
    grid = Grid("Correlation", tuple(columns), values, why)
    return replace(Pair.matched(before, after), grid=grid)


def _prepared(columns: samples.Columns, recipe: Recipe) -> Prepared:
    table = table_of({name: values.tolist() for name, values in columns.items()})
    return prepare(table, replace(recipe, columns=tuple(columns), method="kmeans"))


def _side(title: str, columns: samples.Columns, recipe: Recipe, k: int = 3) -> Side:
    prepared = _prepared(columns, recipe)
    across, up = list(columns)[:2]
    points = np.column_stack([columns[across], columns[up]])
    points[prepared.rows] = prepared.values[:, :2]  # as clipped or filled
    variances = prepared.points.var(axis=0)
    shares = dict(zip(prepared.features, (variances / variances.sum()).tolist(), strict=True))
    return Side(title, points, cluster(prepared, k).labels, (across, up), shares)
