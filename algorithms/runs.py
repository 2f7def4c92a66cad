"""Many starts at once, keeping only how each one ends."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.methods import method_named
from centroid_lab.algorithms.step import Array, freeze_arrays
from centroid_lab.algorithms.work import Work


@dataclass(frozen=True, eq=False)
class Runs:
    """How each start ended. The first axis of every array is the run."""

    labels: Array  # (runs, n)
    costs: Array  # (runs,)
    steps: Array  # (runs,): how many Steps the run yields
    centers: Array | None = None  # (runs, K, columns)
    medoids: Array | None = None  # (runs, K)

    def __post_init__(self) -> None:
        freeze_arrays(self)


def many_runs(
    data: ArrayLike, starts: ArrayLike, method: str = "kmeans", weights: ArrayLike | None = None
) -> Work[Runs]:
    """Run every start to its end. `weights` is (n,), or (runs, n) to differ by run."""
    chosen = method_named(method)
    data, starts = chosen.check(data), np.asarray(starts)
    each = np.broadcast_to(1.0 if weights is None else weights, (len(starts), len(data)))
    ends, steps = [], []
    for start, counts in zip(starts, each, strict=True):
        history = list(chosen.run(data, start, counts))
        ends.append(history[-1])
        steps.append(len(history))
        yield None
    name = "medoids" if chosen.takes_distances else "centers"
    yield Runs(
        np.array([end.labels for end in ends]),
        np.array([end.cost for end in ends]),
        np.array(steps),
        **{name: np.array([getattr(end, name) for end in ends])},
    )
