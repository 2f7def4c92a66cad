"""A flat picture of prepared rows, which says how much it leaves out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.principal_components import pca
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.clustering import sample_of
from centroid_lab.app.tables.prepare import Prepared
from centroid_lab.app.wording import listing, shorten

MAX_DRAWN = 5_000
_FEATURES_AT_MOST = 12  # of one category, when it is only being drawn


@dataclass(frozen=True, eq=False)
class View:
    drawn: Array  # positions in `prepared.rows`: all, or a sample
    points: Array  # (drawn, 2)
    x_title: str
    y_title: str
    caption: str
    exact: bool  # distances in the picture are the true ones, so cells can be drawn
    place: Callable[[Array], Array]  # rows of `prepared.points`, or centres -> the picture


def view_of(prepared: Prepared) -> View:
    count, names = len(prepared.rows), [shorten(name, 28) for name in prepared.features]
    drawn = sample_of(count, MAX_DRAWN)
    sample = f" A random sample of {len(drawn):,} of the {count:,} rows." * (len(drawn) < count)
    points = prepared.points[drawn]
    if len({row.tobytes() for row in points}) < 0.8 * len(points):
        sample += " Equal rows share a dot."
    if prepared.has_coordinates and len(names) <= 2:
        scaled = prepared.recipe.scale != "none" and not prepared.recipe.pca
        titles = [f"{name}{' (scaled)' * scaled}" for name in names]

        def place(rows: Array) -> Array:
            return np.column_stack([rows, np.zeros(len(rows))])[:, :2]

        caption = f"Each dot is a row.{sample}"
        return View(drawn, place(points), titles[0], [*titles, ""][1], caption, True, place)

    as_numbers = np.asarray if prepared.has_coordinates else _spreader(prepared)
    numbers = as_numbers(points)
    padding = ((0, max(0, 2 - len(numbers))), (0, 0))
    components = pca(np.pad(numbers, padding, mode="edge"), 2)
    titles = []
    for index, (axis, share) in enumerate(zip(components.axes, components.shares, strict=True), 1):
        strongest = [at for at in np.argsort(-np.abs(axis))[:2] if abs(axis[at]) > 0.45]
        mostly = prepared.has_coordinates and np.square(axis[strongest]).sum() > 0.6
        about = f", mostly {listing([names[at] for at in strongest])}" if mostly else ""
        titles.append(f"PC{index} ({share:.0%}){about}")
    caption = (
        f"A PCA view of {len(names)} columns that keeps {components.shares.sum():.0%} of their "
        f"variance, so dots that look close may not be.{sample}"
    )

    def project(rows: Array) -> Array:
        return components.project(as_numbers(rows))

    return View(drawn, components.project(numbers), titles[0], titles[1], caption, False, project)


def _spreader(prepared: Prepared) -> Callable[[Array], Array]:
    """Codes are not places. This gives each column an equal say, as Gower and Hamming do."""
    lows, spans = prepared.points.min(axis=0), np.ptp(prepared.points, axis=0)
    ranked = ("number", "ordered") if prepared.distance == "gower" else ()
    common = {
        place: np.argsort(-np.bincount(codes.astype(np.intp)), kind="stable")[:_FEATURES_AT_MOST]
        for place, codes in enumerate(prepared.points.T)
        if prepared.columns[place].kind not in ranked
    }

    def spread(rows: Array) -> Array:
        blocks = [
            (cells[:, None] == common[place]) / np.sqrt(2)
            if place in common
            else (cells - lows[place]) / (spans[place] or 1)
            for place, cells in enumerate(rows.T)
        ]
        return np.column_stack([*blocks, np.zeros(len(rows))])

    return spread
