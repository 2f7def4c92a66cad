"""Classical multidimensional scaling: a flat map of things that have only distances.

If the distances were those of real points, double-centring their squares would give the points'
dot products, whose two leading eigenvectors are the best flat view. For other distances the same
recipe gives an approximation, so the map comes with a measure of how far to trust it.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.checks import check_distances
from centroid_lab.algorithms.distances.numeric import euclidean
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.work import Work, finish

_SOLVED_WHOLE = 200  # up to this many items, finding every eigenvector is as quick
_BLOCK, _ROUNDS, _TOLERANCE = 8, 20, 1e-3
_JUDGED_ITEMS = 600
_NOISE = 1e-7  # an eigenvalue this small beside the largest is only rounding


@dataclass(frozen=True, eq=False)
class Map:
    points: Array  # (n, 2), in the units of the distances
    faithfulness: float  # squared correlation of map distances with real ones: 1 is perfect

    def __post_init__(self) -> None:
        freeze_arrays(self)


def mds(distances: ArrayLike, like: Array | None = None) -> Map:
    """The map of an (n, n) matrix, turned to match the (n, 2) points of `like` if given."""
    return finish(mds_work(distances, like))


def mds_work(distances: ArrayLike, like: Array | None = None) -> Work[Map]:
    """`mds` in slices."""
    matrix = check_distances(distances)
    unit = float(matrix.max()) or 1.0
    if len(matrix) <= _SOLVED_WHOLE:
        values, vectors = np.linalg.eigh(_centred(_centred(-0.5 * (matrix / unit) ** 2).T))
    else:
        values, vectors = yield from _leading_eigenvectors(matrix, unit)
    points = np.zeros((len(matrix), 2))
    leading = (vectors * np.sqrt(np.where(values > _NOISE * values[-1], values, 0)))[:, :-3:-1]
    points[:, : leading.shape[1]] = leading * unit
    if like is None:  # an eigenvector's sign is arbitrary, so fix it
        points *= np.where((points**3).sum(axis=0) < 0, -1, 1)
    else:
        left, _, right = np.linalg.svd(points.T @ like)
        points = points @ left @ right
    yield Map(points, _faithfulness(matrix, points))


def _centred(columns: Array) -> Array:
    centred: Array = columns - columns.mean(axis=0)
    return centred


def _leading_eigenvectors(matrix: Array, unit: float) -> Generator[None, None, tuple[Array, Array]]:
    """Block Lanczos: solve the problem within the few directions that repeated products reach."""
    n = len(matrix)
    squares = np.empty((n, n), np.float32)  # ample for a picture, and twice as quick
    parts = list(blocks(n, n, 500_000))
    for part in parts:
        squares[part] = np.square(matrix[part] / unit)
        yield None
    basis, images = np.empty((n, 0)), np.empty((n, 0))
    image = np.random.RandomState(0).normal(size=(n, _BLOCK))
    for _ in range(_ROUNDS):
        for _ in range(2):  # once is not enough when little that is new remains
            image = np.linalg.qr(image - basis @ (basis.T @ image))[0]
        basis = np.hstack([basis, image])
        newest = _centred(image).astype(np.float32)
        for part in parts:
            image[part] = squares[part] @ newest
            yield None
        image = -0.5 * _centred(image)
        images = np.hstack([images, image])
        values, mixes = np.linalg.eigh(basis.T @ images)
        values, vectors = values[-2:], basis @ mixes[:, -2:]
        if np.linalg.norm(images @ mixes[:, -2:] - vectors * values) <= _TOLERANCE * values[0]:
            break
        if values[0] <= _NOISE * values[1] and basis.shape[1] > 2 * _BLOCK:  # items on a line
            break
    return values, vectors


def _faithfulness(matrix: Array, points: Array) -> float:
    rows = np.random.RandomState(0).permutation(len(matrix))[:_JUDGED_ITEMS]
    pairs = np.triu_indices(len(rows), 1)
    real, shown = matrix[np.ix_(rows, rows)][pairs], euclidean(points).matrix(rows)[pairs]
    if np.allclose(shown, real, rtol=1e-6, atol=0):
        return 1.0
    if np.ptp(real) == 0 or np.ptp(shown) == 0:
        return 0.0
    return float(np.corrcoef(real / real.max(), shown / shown.max())[0, 1] ** 2)
