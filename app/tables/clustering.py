"""From prepared points to a cluster for every row, with K suggested if it is not given."""

from dataclasses import dataclass, replace

import numpy as np

from centroid_lab.algorithms.choosing_k.gap import EVIDENCE
from centroid_lab.algorithms.choosing_k.sampling import sample_rows
from centroid_lab.algorithms.choosing_k.survey import suggest_k
from centroid_lab.algorithms.choosing_k.verdict import Verdict
from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.search.best import best_fit_search, elbow_sweep
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Work, finish, pausing
from centroid_lab.app.tables.prepare import Prepared

MAX_K = 100
MAX_SUGGESTED_K = 10
MAX_MEDOID_ROWS = 5_000  # beyond this the distance matrix is too large, and samples are fitted
MEDOID_SAMPLE = 2_000
_MEDOID_SAMPLES = 4
_SUGGESTION_SAMPLE = 2_000
_SUGGESTION_VALUES = 200_000  # a wide table has a smaller sample
_SHUFFLES = 10


@dataclass(frozen=True, eq=False)
class Clustering:
    prepared: Prepared
    fit: Step  # labels, cost and medoids all refer to `prepared.rows`
    verdict: Verdict | None = None  # on K, if it was asked for
    sample_seed: int | None = None  # of the sample that the medoids came from, if they did

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def centers(self) -> Array:
        """The centres, or the medoids' points."""
        fit = self.fit
        return self.prepared.points[fit.medoids] if fit.centers is None else fit.centers

    @property
    def labels(self) -> Array:
        """A cluster from 0 for each of the table's data rows, or -1 if the row was left out."""
        labels = np.full(len(self.prepared.table), -1)
        labels[self.prepared.rows] = self.fit.labels
        return labels

    @property
    def notes(self) -> list[str]:
        """Every choice that was made, and every row left out."""
        notes = list(self.prepared.notes)
        if self.sample_seed is not None:
            notes.append(
                f"The medoids are the best from {_MEDOID_SAMPLES} random samples of "
                f"{MEDOID_SAMPLE:,} rows. Every row then joined its nearest medoid."
            )
        return notes + ([str(self.verdict)] if self.verdict else [])


def cluster(prepared: Prepared, k: int | None = None, seed: int = 0) -> Clustering:
    """The best clustering found. Without a K: the suggested one, or 1 if nothing suggests more."""
    verdict = finish(suggestion(prepared, seed)) if k is None else None
    if k is None:
        k = (verdict and verdict.k) or 1
    return replace(finish(fitting(prepared, k, seed)), verdict=verdict)


def suggestion(prepared: Prepared, seed: int = 0) -> Work[Verdict]:
    """Which K the rows support, if any."""
    count = len(prepared.rows)
    affordable = max(500, _SUGGESTION_VALUES // prepared.points.shape[1])
    part = prepared.subset(sample_of(count, min(_SUGGESTION_SAMPLE, affordable), seed))
    data = yield from pausing(method_input(part))
    placed = METHODS[part.method].takes_distances and part.distance in ("euclidean", "manhattan")
    points, metric = (part.points, part.distance) if placed else (None, "euclidean")
    search = suggest_k(data, MAX_SUGGESTED_K, part.method, seed, points=points, metric=metric)
    verdict = yield from pausing(search)
    if verdict.k and len(part.columns) > 1 and all(c.kind != "number" for c in part.columns):
        verdict = yield from pausing(_against_shuffles(part, verdict, verdict.k, seed))
    if len(part.rows) < count:
        note = f"K was judged on a random sample of {len(part.rows):,} rows."
        verdict = replace(verdict, reasons=(*verdict.reasons, note))
    yield verdict


def _against_shuffles(prepared: Prepared, verdict: Verdict, k: int, seed: int) -> Work[Verdict]:
    """The noise test for categories, whose rows sit in clumps even when answered at random.

    Shuffling each column by itself keeps its values, and breaks any link between the columns.
    """
    random, costs = np.random.RandomState(seed), []
    for values in [prepared.values] + [
        np.column_stack([random.permutation(column) for column in prepared.values.T])
        for _ in range(_SHUFFLES)
    ]:
        data = yield from pausing(method_input(prepared.with_values(values)))
        fits = yield from pausing(elbow_sweep(data, k, prepared.method, seed))
        costs.append(fits.costs[-1])
    real, *shuffled = costs
    error = np.std(shuffled, ddof=1) * np.sqrt(1 + 1 / _SHUFFLES)
    against = f"at K = {k} than it does with each column shuffled"
    if np.mean(shuffled) - real > EVIDENCE * error + 1e-9 * real:
        reason = f"The table clusters clearly better {against}."
        yield replace(verdict, reasons=(reason, *verdict.reasons[1:]))
    else:
        reason = f"The table clusters no better {against}, beyond what chance allows."
        yield Verdict(None, "No evidence of clusters.", (reason,))


def fitting(prepared: Prepared, k: int, seed: int = 0) -> Work[Clustering]:
    """`cluster` at a given K, in slices."""
    if k > MAX_K:
        raise ValueError(f"K can be at most {MAX_K} for a table, but it is {k:,}.")
    count = len(prepared.rows)
    if not METHODS[prepared.method].takes_distances or count <= MAX_MEDOID_ROWS:
        data = yield from pausing(method_input(prepared))
        fit = yield from pausing(best_fit_search(data, k, prepared.method, seed))
        yield Clustering(prepared, fit)
        return
    candidates = []
    for sample_seed in range(seed, seed + _MEDOID_SAMPLES):
        sample = sample_of(count, MEDOID_SAMPLE, sample_seed)
        matrix = yield from pausing(prepared.measure.matrix_work(sample))
        fit = yield from pausing(best_fit_search(matrix, k, prepared.method, seed))
        medoids = sample[fit.medoids]
        gaps = prepared.measure.between(None, medoids)
        cost = float(gaps.min(axis=1).sum())
        fit = replace(fit, labels=gaps.argmin(axis=1), cost=cost, medoids=medoids)
        candidates.append(Clustering(prepared, fit, sample_seed=sample_seed))
    yield min(candidates, key=lambda candidate: candidate.fit.cost)


def method_input(prepared: Prepared) -> Work[Array]:
    """What the method takes: the points, or their distance matrix."""
    if METHODS[prepared.method].takes_distances:
        yield from prepared.measure.matrix_work()
    else:
        yield prepared.points


def sample_of(count: int, size: int, seed: int = 0) -> Array:
    """Sorted positions of `size` rows out of `count`; all of them if there are no more."""
    return sample_rows(np.ones(count), size, seed)
