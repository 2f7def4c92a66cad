"""Principal component analysis: the few directions along which the points vary most."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_points
from centroid_lab.algorithms.step import Array, freeze_arrays


@dataclass(frozen=True, eq=False)
class Components:
    mean: Array  # (columns,)
    axes: Array  # (count, columns): unit directions at right angles, the widest first
    shares: Array  # (count,): each axis's share of all the variance

    def __post_init__(self) -> None:
        freeze_arrays(self)

    def project(self, points: ArrayLike) -> Array:
        """Where points, or centres, lie along the axes: (rows, count)."""
        scores: Array = (np.asarray(points) - self.mean) @ self.axes.T
        return scores


def pca(points: ArrayLike, count: int = 2) -> Components:
    """The first `count` principal components."""
    data = check_points(points)
    rows, columns = data.shape
    if not 1 <= count <= min(rows, columns):
        raise ValueError(
            f"PCA of {rows:,} rows and {columns:,} columns can keep from 1 to "
            f"{min(rows, columns):,} components, not {count}."
        )
    mean = data.mean(axis=0)
    centred = data - mean
    if rows >= columns:  # the same axes either way; this is much quicker for a tall table
        variances, directions = np.linalg.eigh(centred.T @ centred)
        variances, axes = variances[::-1].clip(min=0), directions.T[::-1]
    else:
        _, lengths, axes = np.linalg.svd(centred, full_matrices=False)
        variances = lengths**2
    axes = axes[:count]
    # An axis could point either way. Fixing its largest entry as positive gives one picture.
    largest = axes[np.arange(count), np.abs(axes).argmax(axis=1)]
    shares = variances[:count] / (variances.sum() or 1)
    return Components(mean, axes * np.sign(largest)[:, None], shares)
