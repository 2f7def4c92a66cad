"""Every check at every K in one sweep, all sharing the same fits."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_k, check_points
from centroid_lab.algorithms.choosing_k.findings import Findings
from centroid_lab.algorithms.choosing_k.noise_test import NoiseTest, Space, Stepper
from centroid_lab.algorithms.choosing_k.sampling import part_of, sample_rows
from centroid_lab.algorithms.choosing_k.separation import (
    MatrixRows,
    calinski_harabasz,
    cluster_sums,
    is_scorable,
    pseudo_f,
    widths,
)
from centroid_lab.algorithms.choosing_k.stability import Stability, stability_sweep
from centroid_lab.algorithms.choosing_k.verdict import Verdict, best_of, verdict
from centroid_lab.algorithms.distances import Metric, measure
from centroid_lab.algorithms.keep_apart import KeepApart
from centroid_lab.algorithms.problem import Problem, pose
from centroid_lab.algorithms.search.best import Elbow, Pairs, elbow_sweep
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Work, pausing

SAMPLE_ABOVE = 5_000
SUBSAMPLE = 0.8
_MATRIX_UP_TO = 2_000  # beyond this many rows, distances are measured again for each K, not kept
_METRICS = {"kmeans": "euclidean", "kmedians": "manhattan", "kmodes": "hamming"}


def survey(
    data: ArrayLike,
    max_k: int = 10,
    method: str = "kmeans",
    seed: int = 0,
    *,
    runs: int = 50,
    references: int = 10,
    weights: ArrayLike | None = None,
    keep_apart: Pairs | None = None,
    points: ArrayLike | None = None,
    metric: Metric = "euclidean",
) -> Work[Findings]:
    """The checks for K = 1 to `max_k`, one K longer each time. `verdict` weighs them up.

    `runs=0` leaves out stability, and `references=0` the gap. With a distance matrix, the gap
    needs the `points` and the `metric` that the distances came from.
    """
    problem = pose(data, method, weights)
    last_k = problem.distinct(check_k(max_k))
    space = _space(problem, method, points, metric, seed)
    rows = sample_rows(np.ones(len(problem.data)), SAMPLE_ABOVE, seed)
    part = part_of(problem, rows)
    fits = Stepper(elbow_sweep(data, last_k, method, seed, weights=weights, keep_apart=keep_apart))
    scorer = _Scorer(problem, rows, space, (yield from pausing(_matrix_rows(part, method))))
    noise = None
    if space is not None and references != 0:
        noise = NoiseTest(space, problem.weights, last_k, _check_references(references))
    notes = _notes(len(problem.data), len(rows), noise)
    pairs = _pairs_among(KeepApart(keep_apart, len(problem.data)).pairs, rows)
    ks = range(1, part.distinct(last_k) + 1)
    stabilities = [
        stability_sweep(part.data, ks, method, runs, seed, share, part.weights, pairs, quick=True)
        for share in ((None, SUBSAMPLE) if runs != 0 else ())
    ]
    steady: list[Stability | None] = [None, None]
    for k in range(1, last_k + 1):
        elbow = _first(k, (yield from pausing(fits.reach(k if k < last_k else np.inf))))
        scores = []
        for fit in elbow.fits:
            scores.append((yield from pausing(scorer.scores(fit))))
        gap = None if noise is None else (yield from pausing(noise.up_to(elbow.costs)))
        for index, sweep in enumerate(stabilities):
            for partial in sweep:
                if partial is not None:
                    steady[index] = partial
                    break
                yield None
        yield Findings(
            elbow=elbow,
            silhouettes=np.array([score.silhouette for score in scores]),
            calinski_harabasz=np.array([score.calinski_harabasz for score in scores]),
            rows=rows,
            widths=tuple(score.widths for score in scores),
            last_k=last_k,
            gap=gap,
            starts=steady[0],
            subsamples=steady[1],
            notes=notes,
        )


def suggest_k(
    data: ArrayLike,
    max_k: int = 10,
    method: str = "kmeans",
    seed: int = 0,
    *,
    sample: int = 2_000,
    weights: ArrayLike | None = None,
    points: ArrayLike | None = None,
    metric: Metric = "euclidean",
) -> Work[Verdict]:
    """Just the verdict, quickly: from a sample, with no stability and no more gap than needed."""
    problem = pose(data, method, weights)
    space = _space(problem, method, points, metric, seed)
    rows = sample_rows(problem.weights, check_k(sample, name="The sample size"), seed)
    part = part_of(problem, rows)
    space = space and replace(space, points=space.points[rows])
    checks = survey(
        part.data,
        max_k,
        method,
        seed,
        runs=0,
        references=0,
        weights=part.weights,
        points=None if space is None else space.points,
    )
    findings = yield from pausing(checks)
    best = best_of(findings.silhouettes)
    if space is not None and best is not None:
        # If the data already beats noise at the K that will be named, larger Ks cannot matter.
        for last_k in sorted({best, findings.last_k}):
            noise = NoiseTest(space, part.weights, last_k, references=10)
            gap = yield from pausing(noise.up_to(findings.elbow.costs[:last_k]))
            findings = replace(findings, gap=gap)
            if gap.finds_clusters:
                break
    said = verdict(findings)
    if len(rows) < np.count_nonzero(problem.weights):
        note = f"K was judged on a sample of {len(rows):,} of the {len(problem.data):,} rows."
        said = replace(said, reasons=(*said.reasons, note))
    yield said


@dataclass(frozen=True, eq=False)
class _Scores:
    widths: Array | None = None
    silhouette: float = np.nan
    calinski_harabasz: float = np.nan


class _Scorer:
    """Scores each fit once, though a sweep may come back with a better fit for an earlier K."""

    def __init__(
        self, problem: Problem, rows: Array, space: Space | None, matrix_rows: MatrixRows
    ) -> None:
        self._weights, self._rows, self._space = problem.weights, rows, space
        self._matrix_rows = matrix_rows
        self._known: dict[Step, _Scores] = {}

    def scores(self, fit: Step) -> Work[_Scores]:
        if fit not in self._known:
            self._known[fit] = yield from pausing(self._measure(fit))
        yield self._known[fit]

    def _measure(self, fit: Step) -> Work[_Scores]:
        labels, weights = fit.labels[self._rows], self._weights[self._rows]
        if not is_scorable(labels, weights):
            yield _Scores()
            return
        sums = yield from pausing(cluster_sums(self._matrix_rows, labels, weights))
        each = widths(sums, labels, weights)
        each.flags.writeable = False
        if self._space is not None:
            ratio = calinski_harabasz(self._space.points, fit.labels, self._weights)
        else:
            squares = cluster_sums(lambda rows: self._matrix_rows(rows) ** 2.0, labels, weights)
            ratio = pseudo_f((yield from pausing(squares)), labels, weights)
        mean = float(np.average(each, weights=weights))
        yield _Scores(each, mean, ratio if fit.cost > 0 and np.isfinite(ratio) else np.nan)


def _matrix_rows(part: Problem, method: str) -> Work[MatrixRows]:
    if part.method.takes_distances:
        yield part.data.__getitem__
        return
    measured, every = measure(part.data, _METRICS[method]), np.arange(len(part.data))
    if len(every) > _MATRIX_UP_TO:
        yield lambda rows: measured.tile(rows, every)
    else:
        yield (yield from pausing(measured.matrix_work())).__getitem__


def _space(
    problem: Problem, method: str, points: ArrayLike | None, metric: Metric, seed: int
) -> Space | None:
    """The data's coordinates, which categories and bare distances lack."""
    if not problem.method.takes_distances:
        return None if method == "kmodes" else Space(problem.data, method, metric, seed)
    if points is None:
        return None
    table = check_points(points)
    if len(table) != len(problem.data):
        raise ValueError(f"Give one point for each of the matrix's {len(problem.data)} rows.")
    return Space(table, method, metric, seed)


def _first(k: int, elbow: Elbow) -> Elbow:
    """The curve as far as k, where a sweep has run ahead."""
    if len(elbow.ks) <= k:
        return elbow
    return Elbow(elbow.ks[:k], elbow.costs[:k], None, elbow.fits[:k])


def _pairs_among(pairs: Array, rows: Array) -> Array:
    """The pairs that lie wholly within the sorted rows, numbered along those rows."""
    return np.searchsorted(rows, pairs[np.isin(pairs, rows).all(axis=1)])


def _check_references(references: int) -> int:
    if not 2 <= check_k(references, name="The number of references") <= 100:
        raise ValueError("The gap needs from 2 to 100 references, or 0 to leave it out.")
    return references


def _notes(n: int, sampled: int, noise: NoiseTest | None) -> tuple[str, ...]:
    notes = []
    if sampled < n:
        notes.append(
            f"Silhouette, stability and consensus use a random sample of {sampled:,} "
            f"of the {n:,} points."
        )
    if noise is not None and noise.sampled:
        notes.append(f"The gap uses a random sample of {len(noise.rows):,} of the {n:,} points.")
    return tuple(notes)
