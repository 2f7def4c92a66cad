"""Many recipes tried on the same rows, and ranked by measures that are fair to all of them."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from centroid_lab.algorithms.choosing_k.agreement import adjusted_rand
from centroid_lab.algorithms.choosing_k.separation import is_scorable, silhouette
from centroid_lab.algorithms.choosing_k.stability import stability_sweep
from centroid_lab.algorithms.search.best import elbow_sweep
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.tables.clustering import method_input, sample_of
from centroid_lab.app.tables.prepare import Prepared

SAMPLE = 500
MAX_K = 6
RUNS = 10
SUBSAMPLE = 0.8
_FOR_NUMBERS = (
    ("kmeans", "euclidean"),
    ("kmedians", "manhattan"),
    ("pam", "euclidean"),
    ("pam", "manhattan"),
    ("pam", "cosine"),
)


@dataclass(frozen=True, eq=False)
class Trial:
    scale: str
    method: str
    distance: str
    k: int
    labels: Array
    cost: float  # comparable only within one scaling, distance and method
    silhouette: float  # comparable only within one scaling and distance
    stability: float  # mean adjusted Rand index between runs on subsamples
    agreement: float = 0.0  # the same index, with the other recipes at this K

    @property
    def score(self) -> float:
        return (self.stability + self.agreement) / 2


@dataclass(frozen=True)
class Comparison:
    trials: tuple[Trial, ...]  # best first; empty until every recipe has been tried
    done: int
    total: int
    rows: int  # how many rows the recipes were tried on


def compare(prepared: Prepared, max_k: int = MAX_K, seed: int = 0) -> Work[Comparison]:
    """Try each scaling, distance and method that suits the columns, at K = 2 to `max_k`."""
    part = prepared.subset(sample_of(len(prepared.rows), SAMPLE, seed))
    recipes = _candidates(part)
    trials: list[Trial] = []
    for done, recipe in enumerate(recipes):
        yield Comparison((), done, len(recipes), len(part.rows))
        trials += yield from pausing(_try(part.varied(*recipe), max_k, seed))
    if not trials:
        raise ValueError("There are too few different rows to compare clusterings.")
    agreements: dict[Trial, list[float]] = {trial: [] for trial in trials}
    for first, second in combinations(trials, 2):
        if first.k == second.k:
            index = adjusted_rand(first.labels, second.labels)
            agreements[first].append(index)
            agreements[second].append(index)
            yield None
    scored = [replace(t, agreement=float(np.mean(agreements[t] or [0]))) for t in trials]
    ranked = tuple(sorted(scored, key=lambda trial: -round(trial.score, 9)))
    yield Comparison(ranked, len(recipes), len(recipes), len(part.rows))


def _candidates(prepared: Prepared) -> list[tuple[str, str, str]]:
    """(scaling, method, distance). Where scaling has no effect, only "none" is tried."""
    kinds = {column.kind for column in prepared.columns}
    ways = _FOR_NUMBERS if prepared.points.shape[1] > 1 else _FOR_NUMBERS[:-1]
    scalings = ["standard", "minmax", "robust", "none"] if kinds & {"number", "ordered"} else []
    recipes = [(scaling, *way) for scaling in scalings or ["none"] for way in ways]
    if prepared.recipe.pca:
        return recipes
    if "number" not in kinds:
        recipes += [("none", "kmodes", "hamming"), ("none", "pam", "jaccard")]
    elif kinds != {"number"}:
        recipes.append(("none", "pam", "gower"))
    return recipes


def _try(prepared: Prepared, max_k: int, seed: int) -> Work[list[Trial]]:
    method, weights = prepared.method, np.ones(len(prepared.rows))
    data = yield from pausing(method_input(prepared))
    matrix = yield from pausing(prepared.measure.matrix_work())
    most = max(1, min(max_k, len(weights) // 2))
    elbow = yield from pausing(elbow_sweep(data, most, method, seed))
    fits = {k: fit for k, fit in enumerate(elbow.fits, 1) if is_scorable(fit.labels, weights)}
    trials = []
    if fits:
        steady = yield from pausing(stability_sweep(data, fits, method, RUNS, seed, SUBSAMPLE))
        for (k, fit), stability in zip(fits.items(), steady.scores.tolist(), strict=True):
            width = float(silhouette(matrix, fit.labels).mean())
            recipe = prepared.recipe.scale, method, prepared.distance
            trials.append(Trial(*recipe, k, fit.labels, fit.cost, width, stability))
            yield None
    yield trials
