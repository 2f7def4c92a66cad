"""Things to cluster, from a sample, typed text or a matrix file, with their distances and map."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from centroid_lab.algorithms.distances import measure
from centroid_lab.algorithms.mds import Map, mds_work
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work, finish, pausing
from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.items import READINGS, Reading, read_items
from centroid_lab.app.tables.matrix import MAX_MATRIX_COLUMNS, read_matrix
from centroid_lab.assets import read_asset

Pair = tuple[int, int]
SAMPLES = {"words": ("misspellings", "levenshtein"), "recipes": ("recipes", "jaccard")}
_QUICK_LENGTH = 1_500  # characters; so short a source is measured within a frame or two


@dataclass(frozen=True)
class Source:
    """`kind` is a key of SAMPLES, "typed" or "matrix"."""

    kind: str
    distance: str = "levenshtein"
    text: str = ""
    file_name: str = ""
    content: bytes = b""

    @property
    def is_quick(self) -> bool:
        return len(self.text) + len(self.content) <= _QUICK_LENGTH

    @cached_property
    def packed(self) -> str:
        return base64.b64encode(self.content).decode()


@dataclass(frozen=True, eq=False)
class Collection:
    source: Source
    names: tuple[str, ...]
    values: tuple[Any, ...] | None  # None where there is only a matrix
    weights: Array
    measured: Array
    largest: float  # of the measured distances
    measured_map: Map
    distances: Array  # `measured`, with the edits
    map: Map
    notes: tuple[str, ...] = ()
    edits: Mapping[Pair, float] = field(default_factory=dict)  # lower row first

    @property
    def reading(self) -> Reading | None:
        return None if self.values is None else READINGS[self.source.distance]

    @property
    def noun(self) -> str:
        return {"words": "word", "recipes": "recipe"}.get(self.source.kind, "item")


@cache
def sample(kind: str) -> Collection:
    file, distance = SAMPLES[kind]
    return finish(collect(Source(kind, distance, read_asset(f"data/{file}.txt"))))


def collect(source: Source) -> Work[Collection]:
    values, notes = None, tuple[str, ...]()
    if source.kind == "matrix":
        grid = read_grid(source.content, source.file_name, max_columns=MAX_MATRIX_COLUMNS)
        yield None
        found = read_matrix(grid)
        names, distances, notes = found.names, found.distances, found.notes
        weights = np.ones(len(names))
    else:
        reading = READINGS[source.distance]
        items = read_items(source.text, reading)
        names, values, weights = items.names, items.values, items.weights
        distances = yield from pausing(measure(values, reading.metric).matrix_work())
    if len(names) < 2:
        raise ValueError("There is only one distinct item. Clustering needs at least two.")
    distances.flags.writeable = False
    drawn = yield from pausing(mds_work(distances))
    largest = float(distances.max())
    yield Collection(
        source, names, values, weights, distances, largest, drawn, distances, drawn, notes
    )


def with_edits(items: Collection, edits: Mapping[Pair, float]) -> Work[Collection]:
    """The same items with these distances overruled, on a map turned to match the measured one."""
    distances = items.measured.copy()
    for (first, second), value in edits.items():
        distances[first, second] = distances[second, first] = value
    changed = {pair: value for pair, value in edits.items() if value != items.measured[pair]}
    drawn = yield from pausing(mds_work(distances, like=items.measured_map.points))
    yield replace(items, distances=distances, map=drawn, edits=changed)
