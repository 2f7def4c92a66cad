"""Labels of any kind, as the cluster numbers that the checks work with."""

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.step import Array

LEFT_OUT = -1  # the label of an item that a run did not see


def numbered(labels: ArrayLike, n: int | None = None) -> Array:
    """The labels as 0, 1, 2, ... with no number skipped."""
    names = np.asarray(labels)
    if names.ndim != 1 or not names.size:
        raise ValueError("The labels must be a plain list, with one label for each item.")
    if n is not None and len(names) != n:
        raise ValueError(f"There are {n} items but {len(names)} labels. Give one for each item.")
    try:
        if (names != names).any():
            raise TypeError
        return np.unique(names, return_inverse=True)[1]
    except TypeError:
        raise ValueError("The labels must be all numbers or all text, with none missing.") from None


def one_copy(weights: Array) -> Array:
    """How much of an item's weight is the item itself, rather than further copies of it."""
    share: Array = np.minimum(weights, 1.0)
    return share
