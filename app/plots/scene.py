"""One moment of a run, as shapes in the plane. Both the live plot and the SVG picture draw it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from centroid_lab.algorithms import METHODS, manhattan_cells, voronoi
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.placement import NO_CENTROIDS, plane_distances
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import Run

ALL_LAYERS = frozenset({"colours", "centroids", "marks", "lines", "cells", "trails", "switched"})


@dataclass(frozen=True, eq=False)
class Scene:
    points: Array  # (n, 2)
    box: Box
    labels: Array | None = None  # (n,); None or -1 draws a point grey
    centers: Array = field(default_factory=lambda: NO_CENTROIDS)  # (K, 2)
    method: str = "kmeans"
    layers: Collection[str] = ALL_LAYERS
    next_centers: Array | None = None  # where the next update or swap takes each centre
    trails: Array | None = None  # (moves + 1, K, 2)
    switched: Array | None = None  # row numbers
    outgoing: Array | None = None  # the position of the medoid that was just swapped out
    run: Run | None = None
    replay: Callable[[Run], "Scene"] | None = None  # draws another moment of that run

    @property
    def has_medoids(self) -> bool:
        return METHODS[self.method].takes_distances

    def shown_labels(self) -> Array:
        if self.labels is None or "colours" not in self.layers:
            return np.full(len(self.points), -1, np.int16)
        return self.labels.astype(np.int16)

    def sizes(self) -> Array | None:
        if self.labels is None:
            return None
        return np.bincount(self.labels[self.labels >= 0], minlength=len(self.centers))

    def cells(self) -> list[Array]:
        if "cells" not in self.layers or not len(self.centers):
            return []
        return (manhattan_cells if self.method == "kmedians" else voronoi)(self.centers, self.box)

    def lines(self) -> tuple[Array, Array, Array]:
        """The error lines' beginnings, ends and labels. For k-medians each is two lines, an L."""
        if "lines" not in self.layers or self.labels is None or not len(self.centers):
            return NO_CENTROIDS, NO_CENTROIDS, np.empty(0, np.int16)
        points, ends, labels = self.points, self.centers[self.labels], self.shown_labels()
        if self.method != "kmedians":
            return points, ends, labels
        corners = np.column_stack([ends[:, 0], points[:, 1]])
        return np.vstack([points, corners]), np.vstack([corners, ends]), np.tile(labels, 2)

    def marks(self) -> dict[int, Array]:
        """An X for each cluster that has points; for PAM, only for the medoid about to go."""
        sizes = self.sizes()
        if "marks" not in self.layers or self.next_centers is None or sizes is None:
            return {}
        wanted = sizes > 0
        if self.method == "pam":
            wanted = (self.next_centers != self.centers).any(axis=1)
        return {int(label): self.next_centers[label] for label in np.flatnonzero(wanted)}

    def with_center_at(self, index: int, position: Array) -> "Scene":
        """The scene while one centre is being dragged."""
        centers = self.centers.copy()
        centers[index] = position
        labels = plane_distances(self.points, centers, self.method).argmin(axis=0)
        return Scene(self.points, self.box, labels, centers, self.method, self.layers)

    def without(self, *layers: str) -> "Scene":
        return replace(self, layers=set(self.layers) - set(layers))


def scene_of(
    run: Run,
    points: Array,
    box: Box,
    layers: Collection[str] = ALL_LAYERS,
    *,
    place: Callable[[Array], Array] | None = None,
    rows: Array | None = None,
) -> Scene:
    """The run at its cursor, drawn on `points`.

    `place` turns the run's centres or medoids into (K, 2) positions, where the points are a
    projection. `rows` are the run's row numbers of the points, where they are a sample.
    """

    def positions(cursor: int) -> Array:
        centers = run.centers_at(cursor)
        if not len(centers):
            return NO_CENTROIDS
        return place(centers) if place else points[centers] if centers.ndim == 1 else centers

    step, previous = run.step, run.previous
    scene = Scene(points, box, None, positions(run.cursor), run.task.method, layers)
    replay = partial(scene_of, points=points, box=box, layers=layers, place=place, rows=rows)
    scene = replace(scene, run=run, replay=replay)
    if step is None:
        return scene
    drawn = slice(None) if rows is None else rows
    stride = 1 if scene.method == "pam" else 2  # centres move only on updates and swaps
    swapped = np.flatnonzero(run.centers == step.swap[1])[0] if step.swap else None
    return replace(
        scene,
        labels=step.labels[drawn],
        next_centers=positions(run.cursor + bool(run.upcoming)),
        trails=np.stack([positions(cursor) for cursor in range(0, run.cursor + 1, stride)]),
        switched=np.flatnonzero((step.labels != (previous or step).labels)[drawn]),
        outgoing=None if swapped is None else positions(run.cursor - 1)[swapped],
    )


def point_size(count: int) -> float:
    """A marker's width in pixels: smaller as the plot fills."""
    return float(np.interp(count, [20, 300, 1_500, 5_000], [11, 7, 5, 3.5]))


def describe(scene: Scene, item: str = "point") -> str:
    """The text equivalent of the plot."""
    sizes = scene.sizes()
    told = f"{len(scene.points):,} {item}s"
    if sizes is None:
        return f"{told}, not yet in clusters."
    return f"{told}. " + " ".join(f"Cluster {i + 1} has {size}." for i, size in enumerate(sizes))
