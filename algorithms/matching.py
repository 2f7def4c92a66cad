"""Cluster numbers are arbitrary, so two clusterings are paired up before they are compared."""

import numpy as np

from centroid_lab.algorithms.step import Array


def renumbering(labels: Array, reference: Array) -> Array:
    """A new number for each cluster of `labels`, such that the most rows match `reference`."""
    size = int(max(labels.max(), reference.max())) + 1
    shared = np.bincount(labels.astype(np.intp) * size + reference, minlength=size * size)
    return _cheapest_pairing(-shared.reshape(size, size).astype(float))


def changed(labels: Array, reference: Array) -> Array:
    """Which rows are in another cluster, once the clusters are paired up as well as they can be."""
    moved: Array = renumbering(labels, reference)[labels] != reference
    return moved


def _cheapest_pairing(costs: Array) -> Array:
    """The Hungarian method: a column for each row, adding rows by the cheapest chain of moves."""
    size = len(costs)
    owner = np.full(size + 1, -1)  # each column's row; the extra column holds the row being added
    row_price, column_price = np.zeros(size), np.zeros(size + 1)
    for newcomer in range(size):
        owner[size], column = newcomer, size
        slack, came_from = np.full(size + 1, np.inf), np.full(size + 1, size)
        reached = np.zeros(size + 1, bool)
        while owner[column] >= 0:
            reached[column] = True
            row = owner[column]
            offers = np.append(costs[row] - row_price[row], np.inf) - column_price
            better = ~reached & (offers < slack)
            slack[better], came_from[better] = offers[better], column
            column = int(np.where(reached, np.inf, slack).argmin())
            least = slack[column]
            row_price[owner[reached]] += least
            column_price[reached] -= least
            slack[~reached] -= least
        while column != size:
            owner[column], column = owner[came_from[column]], int(came_from[column])
    return np.argsort(owner[:size])
