"""One moment of a run. A history is a list of these."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Phase: TypeAlias = Literal["assign", "update", "swap"]


@dataclass(frozen=True, eq=False)
class Step:
    """The clusters just after one action. Its arrays are read-only."""

    phase: Phase
    labels: Array  # (n,): each point's cluster, from 0 to K - 1
    cost: float  # what the method minimises
    converged: bool  # true of a run's last step only
    centers: Array | None = None  # (K, columns), or None where there are medoids
    medoids: Array | None = None  # (K,) row numbers, or None where there are centres
    swap: tuple[int, int] | None = None  # a swap's outgoing row and incoming row

    def __post_init__(self) -> None:
        freeze_arrays(self)

    @property
    def as_start(self) -> Array:
        """The centres or the medoids, whichever the method has, as a new run would take them."""
        start = self.centers if self.medoids is None else self.medoids
        assert start is not None
        return start


def freeze_arrays(result: object) -> None:
    """Give a result read-only copies of its arrays, so that nothing can rewrite history."""
    for name, value in vars(result).items():
        if isinstance(value, np.ndarray):
            copy = value.copy()
            copy.flags.writeable = False
            object.__setattr__(result, name, copy)
