"""How much each column affects a clustering."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.matching import changed
from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.tables.clustering import Clustering, method_input, sample_of
from centroid_lab.app.tables.prepare import Prepared

SAMPLE = 1_000
_IDLE_SEPARATION = 0.1
_IDLE_MOVED = 0.05


@dataclass(frozen=True)
class Influence:
    column: str
    separation: float  # the share of the column's variation that lies between clusters
    moved: float  # the share of rows that change cluster when the run goes on without it

    @property
    def idle(self) -> bool:
        """Both tests are needed: of two copies of a column, neither is missed."""
        return self.separation < _IDLE_SEPARATION and self.moved < _IDLE_MOVED


def influences(clustering: Clustering) -> Work[tuple[Influence, ...]]:
    """One for each column used. Empty if there is one column or one cluster."""
    whole, labels = clustering.prepared, clustering.fit.labels
    if len(whole.columns) < 2 or clustering.k < 2:
        yield ()
        return
    firsts = np.unique(labels, return_index=True)[1]  # so that the sample has every cluster
    sample = np.union1d(sample_of(len(labels), SAMPLE), firsts)
    part = whole.subset(sample)
    # A sample settles a little differently even with every column, so that is the baseline.
    settled = yield from pausing(_carry_on(part, labels[sample]))
    found = []
    for place, column in enumerate(whole.columns):
        after = yield from pausing(_carry_on(part.without(place), labels[sample]))
        separation = _separation(whole.values[:, place], labels, column.kind == "category")
        found.append(Influence(column.name, separation, float(changed(after, settled).mean())))
    yield tuple(found)


def _carry_on(prepared: Prepared, labels: Array) -> Work[Array]:
    """Run on from these clusters, so that a change is the column's doing and not a new start's."""
    method = METHODS[prepared.method]
    data = yield from pausing(method_input(prepared))
    firsts = np.unique(labels, return_index=True)[1]
    start = firsts if method.takes_distances else data[firsts]
    start = method.update(data, labels, start, np.ones(len(labels)))
    for step in method.run(data, start):
        yield step.labels


def _separation(values: Array, labels: Array, categorical: bool) -> float:
    sizes = np.bincount(labels)
    if categorical:  # the same ratio, summed over a 0/1 column for each value
        codes = values.astype(np.int64)
        cells, counts = np.unique(codes * len(sizes) + labels, return_counts=True)
        baseline = np.square(np.bincount(codes.astype(np.intp)) / len(codes)).sum()
        between = (counts / sizes[cells % len(sizes)] * counts).sum() / len(codes) - baseline
        total = 1 - baseline
    else:
        offsets = values - values.mean()
        between, total = (np.bincount(labels, offsets) ** 2 / sizes).sum(), offsets @ offsets
    return float(np.clip(between / total, 0, 1)) if np.ptp(values) > 0 and total > 0 else 0.0
