"""Checked data and a method, bundled for the code that runs many starts."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.blocks import blocks
from centroid_lab.algorithms.categories import decode, encode
from centroid_lab.algorithms.checks import check_seed, check_weights
from centroid_lab.algorithms.methods import Method, method_named
from centroid_lab.algorithms.step import Array, Step


@dataclass(frozen=True, eq=False)
class Problem:
    method: Method
    data: Array  # points, category codes or a distance matrix
    weights: Array  # (n,), or (runs, n) where they differ by run
    values: Array | None = None  # what category codes stand for

    def centers_at(self, rows: Array) -> Array:
        """Centres that sit on these rows."""
        return rows if self.method.takes_distances else self.data[rows]

    def distances(self, centers: Array, part: slice = slice(None)) -> Array:
        return self.method.distances(self.data[part], centers)

    def update(self, labels: Array, centers: Array, weights: Array) -> Array:
        return self.method.update(self.data, labels, centers, weights)

    def rounded(self, centers: Array) -> Array:
        """The nearest centres that this problem allows."""
        return centers

    def weights_of(self, runs: Array | int) -> Array:
        return self.weights if self.weights.ndim == 1 else self.weights[runs]

    def distinct(self, enough: int) -> int:
        """How many different rows have any weight, counting no further than `enough`."""
        seen: set[bytes] = set()
        present = np.flatnonzero(self.weights)
        for part in blocks(len(present), self.data.shape[1], 1024):
            # The sum erases -0.0, and differences so small that their squares would be 0.
            seen.update(row.tobytes() for row in self.data[present[part]] + 1e-130)
            if len(seen) >= enough:
                break
        return min(len(seen), enough)

    def decoded(self, centers: Array) -> Array:
        return centers if self.values is None else decode(centers, self.values)

    def shown(self, step: Step) -> Step:
        """The step in the user's own category values."""
        return step if self.values is None else replace(step, centers=self.decoded(step.as_start))


def pose(data: ArrayLike, method: str, weights: ArrayLike | None = None) -> Problem:
    """Check the input once, so that thousands of runs need not."""
    chosen = method_named(method)
    checked, values = chosen.check(data), None
    if method == "kmodes":
        checked, values = encode(checked)
    return Problem(chosen, checked, check_weights(weights, len(checked)), values)


def random_state(seed: int) -> np.random.RandomState:
    """NumPy's frozen stream, so that a seed means the same in every version."""
    return np.random.RandomState(check_seed(seed))
