"""Where the values of any column, used or not, fall among the clusters."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.wording import quantity

MOST_GROUPS = 60
_FEW_NUMBERS = 8


@dataclass(frozen=True, eq=False)
class Groups:
    """A column's rows sorted into a few named groups."""

    names: tuple[str, ...]
    codes: Array  # each row's group

    def by_cluster(self, labels: Array, k: int) -> Array:
        """(groups, k): how many rows of each group are in each cluster."""
        counts = np.bincount(self.codes * k + labels, minlength=len(self.names) * k)
        return counts.reshape(-1, k)


def groups_of(column: Column, rows: Array) -> Groups:
    """A group for each value; for a measurement, four ranges with about as many rows in each."""
    values = column.numbers.values[rows]
    known = values[~np.isnan(values)]
    if column.kind == "number" and len(np.unique(known)) > _FEW_NUMBERS:
        cuts = np.unique(np.percentile(known, [25, 50, 75], method="lower"))
        codes = np.where(np.isnan(values), -1, np.searchsorted(cuts, values))
        ends = [
            quantity(cut, column.numbers.unit, np.diff(cuts).min(initial=np.inf)) for cut in cuts
        ]
        names = [f"over {low}, up to {high}" for low, high in pairwise(ends)]
        names = [f"up to {ends[0]}", *names, f"over {ends[-1]}"]
    else:
        codes, names = column.codes[rows], column.levels
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    shown = np.sort(
        np.argsort(-counts, kind="stable")[: min(MOST_GROUPS, np.count_nonzero(counts))]
    )
    position = np.full(len(names) + 1, len(shown))  # the last entry serves code -1
    position[shown], position[-1] = np.arange(len(shown)), len(shown) + 1
    present, codes = np.unique(position[codes], return_inverse=True)
    every = [*(names[code] for code in shown), "(all others)", "(missing)"]
    return Groups(tuple(every[group] for group in present), codes)
