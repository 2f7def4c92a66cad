"""Centroids as positions on a plot: how they become a run's start, and a link's text."""

import math

import numpy as np

from centroid_lab.algorithms import METHODS, distance_matrix
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.point_sets import Box
from centroid_lab.app.state.run import Task
from centroid_lab.app.state.saved import read_number

MAX_CENTROIDS = 20
MAX_ELBOW_K = 30  # clicking the elbow curve can show more centroids than can be placed
NO_CENTROIDS = np.empty((0, 2))


def task_for(points: Array, method: str) -> Task:
    if METHODS[method].takes_distances:
        return Task(method, lambda: distance_matrix(points, "euclidean"), cells=len(points) ** 2)
    return Task(method, points)


def start_at(positions: Array, points: Array, method: str) -> Array:
    """The positions themselves or, for medoids, a different nearby point for each."""
    if not METHODS[method].takes_distances:
        return positions
    rows: list[int] = []
    for position in positions:
        gaps = np.hypot(*(points - position).T)
        gaps[rows] = np.inf
        rows.append(int(gaps.argmin()))
    return np.array(rows, np.intp)


def next_point(points: Array, origin: Array, heading: Array, taken: Array) -> Array | None:
    """Where an arrow key takes a medoid: the nearest point that way, except the `taken` rows."""
    ahead = (points - origin) @ heading > 0
    ahead[taken] = False
    gaps = np.where(ahead, np.hypot(*(points - origin - heading).T), np.inf)
    return points[gaps.argmin()] if ahead.any() else None


def positions_of(centers: Array, points: Array) -> Array:
    """Where centres, or medoids given by row number, lie on the plot."""
    return points[centers] if centers.ndim == 1 else centers


def plane_distances(points: Array, positions: Array, method: str) -> Array:
    """(K, n) distances as the learner would measure them with a ruler."""
    across, up = np.abs(points.T[:, None, :] - positions.T[:, :, None])
    lengths: Array = across + up if method == "kmedians" else np.hypot(across, up)
    return lengths


def rounded(position: Array, box: Box) -> Array:
    """Finer than a pixel, and short in a link."""
    return position.round(4 - math.floor(math.log10(box[2] - box[0])))


def write_positions(positions: Array) -> str:
    return "~".join(f"{x!r},{y!r}" for x, y in positions.tolist())


def read_positions(text: str, box: Box) -> Array:
    pairs = [pair.split(",") for pair in text.split("~") if pair]
    if len(pairs) > MAX_ELBOW_K or any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"it must be at most {MAX_ELBOW_K} pairs, such as 20,30~70,45")
    positions = np.array([[read_number(number) for number in pair] for pair in pairs]).reshape(
        -1, 2
    )
    low, high = np.reshape(box, (2, 2))
    if (np.abs(positions - positions.clip(low, high)) > 1e-3 * (high - low)).any():
        raise ValueError("it puts a centroid outside the plot")
    return positions
