"""What the checks found at each K."""

from dataclasses import dataclass

from centroid_lab.algorithms.choosing_k.gap import Gap
from centroid_lab.algorithms.choosing_k.stability import Stability
from centroid_lab.algorithms.search.best import Elbow
from centroid_lab.algorithms.step import Array, freeze_arrays


@dataclass(frozen=True, eq=False)
class Findings:
    """Every array has one value for each K in `elbow.ks`, or NaN where a check is undefined."""

    elbow: Elbow  # the best fit at each K, which all the other checks share
    silhouettes: Array  # the mean width
    calinski_harabasz: Array
    rows: Array  # the rows that silhouette and stability looked at: all, or a sample
    widths: tuple[Array | None, ...]  # the silhouette width of each of `rows`
    last_k: int  # where the sweep ends
    gap: Gap | None = None  # None without coordinates
    starts: Stability | None = None  # runs from different starts, on all of `rows`
    subsamples: Stability | None = None  # runs on different parts of `rows`
    notes: tuple[str, ...] = ()  # sentences for the user, such as that a sample was taken

    def __post_init__(self) -> None:
        freeze_arrays(self)

    @property
    def ks(self) -> Array:
        return self.elbow.ks
