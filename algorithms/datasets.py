"""Made-up points to cluster. The same settings give the same points on every machine."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from centroid_lab.algorithms.checks import check_choice, check_k, check_seed

Floats: TypeAlias = NDArray[np.float64]
Drawn: TypeAlias = tuple[Floats, NDArray[np.intp]]  # points, and the cluster that made each

SHAPES = {
    "blobs": "Blobs",
    "uneven": "Uneven sizes",
    "stretched": "Stretched",
    "rings": "Rings",
    "moons": "Moons",
    "outliers": "With outliers",
    "uniform": "Uniform noise",
}
FRAME = np.array([100.0, 70.0])  # points lie between (0, 0) and this corner
MAX_CLUSTERS = 100
NOISE = -1  # the true label of a point that belongs to no cluster


@dataclass(frozen=True, eq=False)
class Dataset:
    """(n, 2) points, the cluster that made each (or NOISE), and the number of those clusters."""

    points: Floats
    true_labels: NDArray[np.intp]
    true_k: int | None


def make_dataset(
    shape: str, n: int = 300, seed: int = 0, clusters: int | None = None, spread: float = 1.0
) -> Dataset:
    """Draw n points of one of the SHAPES.

    The seed picks the number of clusters unless `clusters` does. `spread` multiplies the scatter
    within each cluster. Uniform noise has no clusters, and ignores both.
    """
    _check(shape, n, seed, clusters, spread)
    draw, fewest, most = _RECIPES[shape]
    random = RandomState([seed, 0])  # not RandomState(seed), which a start may be drawn from too
    drawn_k = min(int(random.randint(fewest, most + 1)), n)
    points, labels = draw(random, n, clusters or drawn_k, spread)
    # Rounding hides the last-digit differences between platforms' sines and logarithms.
    points = _shrink_into_frame(points).round(2)
    points.flags.writeable = labels.flags.writeable = False
    return Dataset(points, labels, int(labels.max()) + 1 or None)


def _check(shape: str, n: int, seed: int, clusters: int | None, spread: float) -> None:
    check_choice(shape, SHAPES, "shape")
    check_k(n, name="The number of points")
    check_seed(seed)
    if not (isinstance(spread, Real) and 0 <= float(spread) <= 100):
        raise ValueError("The spread must be a number from 0 to 100; 1 keeps clusters apart.")
    if clusters is None:
        return
    if not isinstance(clusters, Integral) or not 1 <= clusters <= MAX_CLUSTERS:
        raise ValueError(f"The number of clusters must be a whole number from 1 to {MAX_CLUSTERS}.")
    if clusters > n and shape != "uniform":
        raise ValueError(f"{clusters} clusters need at least {clusters} points, not {n}.")


def _blobs(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    centers, gap = _spaced_centers(random, k)
    labels = np.arange(n) % k
    return centers[labels] + _scatter(random, n) * spread * min(gap / 7.5, 5.5), labels


def _uneven(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    """One wide, crowded cluster with small, tight ones in an arc beside it."""
    step = min(0.75, 4.5 / k)
    angles = step * (np.arange(k - 1) - (k - 2) / 2) + random.uniform(-0.3, 0.3)
    side = 1 if random.rand() < 0.5 else -1
    centers = np.vstack([(0, 0), 38 * _on_circle(angles) * (side, 1)])
    widths = np.array([10.5] + [2.8 * step] * (k - 1))
    labels = _share_out(n, np.array([max(12, k)] + [1] * (k - 1)))
    points = centers[labels] + _scatter(random, n) * spread * widths[labels, None]
    return points + FRAME / 2 - (8 * side, 0), labels


def _stretched(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    """Long, thin clusters that lie side by side."""
    tilt = random.uniform(0.2, 0.45) * (1 if random.rand() < 0.5 else -1)
    along, across = _on_circle(np.array([tilt, tilt + np.pi / 2]))
    gap = min(16, 42 / k)
    shifts = random.uniform(-5, 5, k)
    labels = np.arange(n) % k
    scatter = _scatter(random, n)
    lengthways = shifts[labels] + 16 * scatter[:, 0]
    sideways = gap * (labels - (k - 1) / 2 + scatter[:, 1] * spread / 9)
    return FRAME / 2 + np.outer(lengthways, along) + np.outer(sideways, across), labels


def _rings(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    gap = 31 / (k - 0.4)
    radii = gap * (np.arange(k) + 0.6)
    labels = _share_out(n, 5 * np.arange(k) + 3)  # in proportion to each ring's length
    on_ring = radii[labels, None] * _on_circle(2 * np.pi * _along_curves(random, labels))
    return FRAME / 2 + on_ring + _scatter(random, n) * spread * gap / 15, labels


def _moons(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    """Half circles that open downwards and upwards in turn, each hooked into the last."""
    labels = np.arange(n) % k
    arcs = _on_circle(np.pi * _along_curves(random, labels)) - (0, 0.25)
    arcs[:, 1] *= 1 - 2 * (labels % 2)
    stride = 1.0 if k <= 2 else 1.3  # with more than two, tips that face one way must not touch
    arcs[:, 0] += stride * (labels - (k - 1) / 2)
    radius = 88 / (2 + stride * max(k - 1, 1))
    return FRAME / 2 + radius * (arcs + _scatter(random, n) * spread * 0.06), labels


def _outliers(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    """Blobs in the middle, and one point in forty far out towards the left or right edge."""
    strays = min(max(n // 40, 2), n - k)
    points, labels = _blobs(random, n - strays, k, spread)
    reach = _on_circle(random.uniform(-0.75, 0.75, strays)) * random.uniform(40, 49, (strays, 1))
    reach[1::3, 0] *= -1
    points = np.vstack([0.55 * (points - FRAME / 2), reach]) + FRAME / 2
    return points, np.concatenate([labels, np.full(strays, NOISE)])


def _uniform(random: RandomState, n: int, k: int, spread: float) -> Drawn:
    return 2 + random.rand(n, 2) * (FRAME - 4), np.full(n, NOISE)


def _spaced_centers(random: RandomState, k: int) -> tuple[Floats, float]:
    """Centres that are well apart without forming a grid, and the smallest gap between them."""
    margin = 5 + 20 / np.sqrt(k + 1)
    candidates = margin + random.rand(12 * k, 2) * (FRAME - 2 * margin)
    chosen, gap = [0], np.inf
    nearest = np.full(len(candidates), np.inf)
    for _ in range(k - 1):
        nearest = np.minimum(nearest, ((candidates - candidates[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(int(nearest.argmax()))
        gap = float(np.sqrt(nearest.max()))
    centers = candidates[chosen]
    return centers + (FRAME - centers.min(axis=0) - centers.max(axis=0)) / 2, gap


def _scatter(random: RandomState, n: int) -> Floats:
    """Bell-shaped noise whose far tail is pulled in, so that no cluster has accidental outliers."""
    noise = random.standard_normal((n, 2))
    lengths = np.sqrt((noise**2).sum(axis=1, keepdims=True))
    pulled_in: Floats = noise / (1 + (lengths / 3) ** 8) ** (1 / 8)
    return pulled_in


def _share_out(n: int, shares: NDArray[np.intp]) -> NDArray[np.intp]:
    """Labels for n points: one for each cluster, and the rest in proportion to the shares."""
    ends = np.cumsum(shares, dtype=np.int64) * (n - len(shares)) // shares.sum()
    return np.repeat(np.arange(len(shares)), 1 + np.diff(ends, prepend=0).astype(np.intp))


def _along_curves(random: RandomState, labels: NDArray[np.intp]) -> Floats:
    """Each point's place on its cluster's curve, from 0 to 1, with no long breaks in a curve."""
    places = random.rand(len(labels))
    for label, size in enumerate(np.bincount(labels)):
        places[labels == label] = (np.arange(size) + places[labels == label]) / size
    return places


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _shrink_into_frame(points: Floats) -> Floats:
    """Scale both axes alike about the middle, if any point would fall outside the frame."""
    overshoot = (np.abs(points - FRAME / 2) / (FRAME / 2)).max()
    shrunk: Floats = FRAME / 2 + (points - FRAME / 2) / max(overshoot, 1)
    return shrunk


# How to draw each shape, and the fewest and most clusters that a seed may pick for it.
_RECIPES: dict[str, tuple[Callable[[RandomState, int, int, float], Drawn], int, int]] = {
    "blobs": (_blobs, 3, 7),
    "uneven": (_uneven, 3, 4),
    "stretched": (_stretched, 2, 4),
    "rings": (_rings, 2, 3),
    "moons": (_moons, 2, 2),
    "outliers": (_outliers, 3, 4),
    "uniform": (_uniform, 1, 1),
}
