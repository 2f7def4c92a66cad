"""Many runs side by side, which need not all have the same K."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Self, TypeAlias, TypeVar

import numpy as np

from centroid_lab.algorithms.blocks import CELLS
from centroid_lab.algorithms.step import Array

Result = TypeVar("Result")
Sliced: TypeAlias = Generator[None, None, Result]  # pauses often, and returns its result


@dataclass(frozen=True, eq=False)
class Pool:
    centers: Array  # (runs, slots, ...): a run uses its first K slots and ignores the rest
    ks: Array  # (runs,)
    costs: Array  # (runs,)

    @classmethod
    def of(cls, centers: Array, ks: Array | None = None) -> Self:
        """Runs that have yet to start. Without `ks`, they use every slot."""
        ks = np.full(len(centers), centers.shape[1]) if ks is None else ks
        return cls(centers, ks, np.full(len(centers), np.inf))

    def __len__(self) -> int:
        return len(self.ks)

    def __getitem__(self, runs: Array | slice) -> "Pool":
        return Pool(self.centers[runs], self.ks[runs], self.costs[runs])

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(
            np.concatenate([self.centers, other.centers]),
            np.concatenate([self.ks, other.ks]),
            np.concatenate([self.costs, other.costs]),
        )

    def best(self, count: int = 1, slack: float = np.inf) -> "Pool":
        """For each K in turn, up to `count` different endings within `slack` of the lowest cost."""
        order = np.lexsort((self.costs, self.ks))
        ks, costs = self.ks[order], self.costs[order]
        new = np.append(True, (ks[1:] != ks[:-1]) | (costs[1:] != costs[:-1]))
        order, ks, costs = order[new], ks[new], costs[new]
        leader = ks.searchsorted(ks)
        close = costs <= costs[leader] + slack
        return self[order[close & (np.arange(len(ks)) - leader < count)]]


def batches(runs: Array, ks: Array, n: int, cells: int = CELLS) -> Iterator[tuple[Array, int]]:
    """Groups of runs, given in order of K, whose tables fit in the cache, and the slots needed."""
    end = len(runs)
    while end:
        size = max(1, cells // (int(ks[runs[end - 1]]) * n))
        batch = runs[max(0, end - size) : end]
        yield batch, int(ks[batch].max())
        end -= len(batch)
