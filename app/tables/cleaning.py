"""Missing values, outliers and repeated columns: what happens to the values before scaling."""

from dataclasses import dataclass, field

import numpy as np

from centroid_lab.algorithms.collinearity import repeated_columns
from centroid_lab.algorithms.outliers import beyond_sd, clip_tails, in_tails
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.tables.recipe import Recipe
from centroid_lab.app.tables.table import Table
from centroid_lab.app.wording import count, listing, quantity, quote, rows_named

COLLINEAR = 0.9  # |r| from which one column is taken to repeat another
_CODES_FOR_MISSING = (-99, -999, -9999)
_FILL_INSTEAD = (
    "Fill missing values instead: with the median, or with a fixed 0 if a blank means none."
)
_FAR_OUT = 6  # standard deviations at which a kept outlier is pointed out


@dataclass
class Cleaning:
    """The chosen columns on their way to being clustered, with a record of each change."""

    table: Table
    columns: list[Column]
    rows: Array  # positions among the table's data rows
    values: Array  # (rows, columns): numbers in their own units, and categories' codes
    notes: list[str] = field(default_factory=list)
    left_out: dict[str, Array] = field(default_factory=dict)  # why -> positions

    @property
    def numeric(self) -> Array:
        return np.flatnonzero([column.kind == "number" for column in self.columns])

    def name_rows(self, rows: Array) -> str:
        return rows_named(self.table.row_numbers[rows].tolist())

    def drop_rows(self, unwanted: Array, why: str, advice: str = "Change that choice.") -> None:
        """`advice` is given if most rows go."""
        if unwanted.all():
            raise ValueError(f"No rows are left, as every one has {why}. {advice}")
        if unwanted.any():
            gone = self.left_out[why] = self.rows[unwanted]
            self.notes.append(
                f"Left out {count(len(gone), 'row')} with {why}: {self.name_rows(gone)}."
                + f" That is most of the table. {advice}" * bool(unwanted.mean() > 0.5)
            )
            self.rows, self.values = self.rows[~unwanted], self.values[~unwanted]


def clean(table: Table, columns: list[Column], recipe: Recipe) -> Cleaning:
    """Deal with missing values, then outliers, then repeated columns."""
    values = np.column_stack([_values_of(column) for column in columns])
    work = Cleaning(table, columns, np.arange(len(table)), values)
    _report_reading(work)
    _treat_missing(work, recipe)
    if len(work.numeric):
        _treat_outliers(work, recipe.outliers)
        _treat_repeats(work, recipe.collinear)
    return work


def commonest_code(column: Column) -> int:
    return int(np.bincount(column.codes[column.codes >= 0]).argmax())


def _values_of(column: Column) -> Array:
    if column.kind == "number":
        values = column.numbers.values
    else:
        values = np.where(column.codes < 0, np.nan, column.codes)
    if np.isnan(values).all():
        lacks = "numbers" if column.kind == "number" else "values"
        raise ValueError(f"{quote(column.name)} has no {lacks}. Leave that column out.")
    return values


def _report_reading(work: Cleaning) -> None:
    numeric = [work.columns[place] for place in work.numeric]
    if examples := [column.numbers.example for column in numeric if column.numbers.example]:
        work.notes.append(f"Read {listing(examples[:3])}, and the like.")
    for column in numeric:
        lowest = np.nanmin(column.numbers.values)
        if lowest in _CODES_FOR_MISSING:
            work.notes.append(
                f"{quote(column.name)} holds {lowest:.0f}, which was used as a number. If it "
                "stands for “missing”, blank those cells."
            )
    for column in work.columns:
        if rows := column.unreadable:
            unit = column.numbers.unit
            wanted = (
                "yes or no" if column.kind == "flag" else "a number" + f" in {unit}" * bool(unit)
            )
            work.notes.append(
                f"In {quote(column.name)}, {count(len(rows), 'cell')} could not be read as "
                f"{wanted}, such as {quote(column.cells[rows[0]])}, and counted as missing: "
                f"{work.name_rows(np.array(rows))}."
            )
        if column.kind != "number" and column.merged:
            cell, level = map(quote, column.merged)
            work.notes.append(f"In {quote(column.name)}, {cell} counts as {level}, and the like.")


def _treat_missing(work: Cleaning, recipe: Recipe) -> None:
    gaps = np.isnan(work.values)
    gappy = np.flatnonzero(gaps.any(axis=0))
    if recipe.missing == "drop":
        names = listing([quote(work.columns[place].name) for place in gappy], 5)
        holed = np.asarray(gaps.any(axis=1))
        work.drop_rows(holed, f"a missing value (in {names})", _FILL_INSTEAD)
        return
    for place in gappy:
        column, holes = work.columns[place], gaps[:, place]
        known = work.values[~holes, place]
        if column.kind == "number":
            fills = {"fixed": recipe.fill, "mean": known.mean(), "median": np.median(known)}
            value = float(fills[recipe.missing])
            what = f"{quantity(value)} (the {recipe.missing.replace('fixed', 'fixed value')})"
        else:
            value = commonest_code(column)
            what = f"{quote(column.levels[value])} (the commonest value)"
        work.values[holes, place] = value
        work.notes.append(
            f"Filled {quote(column.name)} with {what} in {work.name_rows(work.rows[holes])}."
        )


def _treat_outliers(work: Cleaning, rule: str) -> None:
    points = work.values[:, work.numeric]
    if rule == "drop":
        work.drop_rows(beyond_sd(points), "a value over 3 SD from its column's mean")
    elif rule == "trim":
        work.drop_rows(in_tails(points), "a value in the top or bottom 5% of a column")
    elif rule == "clip":
        work.values[:, work.numeric] = clip_tails(points)
        moved = count(int(in_tails(points).sum()), "row")
        work.notes.append(f"Clipped values in {moved} to the 5th and 95th percentiles.")
    elif (far := beyond_sd(points, _FAR_OUT)).any():
        work.notes.append(
            f"Kept {work.name_rows(work.rows[far])}, with a value over {_FAR_OUT} SD from its "
            "column's mean. Such a row can take a cluster for itself; check that it is no slip."
        )


def _treat_repeats(work: Cleaning, rule: str) -> None:
    places = work.numeric
    repeats = repeated_columns(work.values[:, places], COLLINEAR)
    names = [quote(work.columns[place].name) for place in places]
    pairs = [f"{names[copy]} follows {names[first]} (r = {r:.2f})" for copy, first, r in repeats]
    if repeats and rule == "drop":
        work.notes.append(f"Dropped as collinear: {listing(pairs)}.")
        kept = np.setdiff1d(np.arange(len(work.columns)), [places[copy] for copy, _, _ in repeats])
        work.columns, work.values = [work.columns[place] for place in kept], work.values[:, kept]
    elif repeats and len(work.columns) > 2:
        work.notes.append(f"Kept though collinear, so counted twice: {listing(pairs, 4)}.")
