"""k-modes: the count of mismatches, and the commonest value of each column as a centre."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.categories import decode, encode, encode_together
from centroid_lab.algorithms.checks import check_categories, check_weights
from centroid_lab.algorithms.groups import group_numbers, group_sums
from centroid_lab.algorithms.loop import alternate
from centroid_lab.algorithms.step import Array, Step


def kmodes(rows: ArrayLike, start: ArrayLike, weights: ArrayLike | None = None) -> Iterator[Step]:
    """Every step of k-modes on (n, columns) categories, from (K, columns) starting centres."""
    rows = check_categories(rows)
    codes, start, values = encode_together(rows, check_categories(start, like=rows))
    steps = alternate(codes, start, check_weights(weights, len(rows)), mismatches, modes)
    return (replace(step, centers=decode(step.centers, values)) for step in steps)


def mismatches(rows: Array, centers: Array) -> Array:
    """(K, n) counts of the columns in which a row and a centre differ."""
    table = np.zeros((*centers.shape[:-1], len(rows)), np.min_scalar_type(rows.shape[1]))
    for column in range(rows.shape[1]):
        table += rows[:, column] != centers[..., column, None]
    return table.astype(float)


def modes(rows: Array, labels: Array, centers: Array, weights: Array) -> Array:
    """Each cluster's commonest values. A tie goes to the one met first in the cluster's rows."""
    n = len(rows)
    codes = rows if rows.dtype in (np.uint8, np.uint16) else encode(rows)[0]
    groups = group_numbers(labels, centers.shape[-2])
    moved = centers.astype(np.result_type(centers, rows), order="C").reshape(-1, rows.shape[1])
    voters = np.broadcast_to(np.where(weights > 0, np.arange(n), n), groups.shape).ravel()
    for column in range(rows.shape[1]):
        choices = int(codes[:, column].max()) + 1
        ballots = groups * choices + codes[:, column].astype(np.intp)
        votes = group_sums(ballots, weights, len(moved) * choices).reshape(-1, choices)
        first_voter = np.full(votes.shape, n)
        np.minimum.at(first_voter.ravel(), ballots.ravel(), voters)
        winner = np.where(votes == votes.max(axis=1, keepdims=True), first_voter, n).min(axis=1)
        moved[winner < n, column] = rows[winner[winner < n], column]
    return moved.reshape(centers.shape)
