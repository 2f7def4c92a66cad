"""Category values of any kind as small whole numbers, and back."""

from typing import Any

import numpy as np

from centroid_lab.algorithms.step import Array


def encode(rows: Array) -> tuple[Array, Array]:
    """Codes shaped like `rows`, and the table of values in which `decode` looks them up.

    Codes follow first appearance, so renaming the categories changes nothing.
    """
    codes = np.empty(rows.shape, np.intp, order="F")
    firsts = []
    for column, values in enumerate(rows.T):
        keys = _numbered(values) if values.dtype == object else values
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        codes[:, column] = first.argsort().argsort()[inverse]
        firsts.append(np.sort(first))
    most = max(map(len, firsts))
    first_rows = np.column_stack([np.resize(first, most) for first in firsts])
    return codes.astype(np.min_scalar_type(most)), decode(first_rows, rows)


def encode_together(rows: Array, centers: Array) -> tuple[Array, Array, Array]:
    """Codes for the rows, codes for centres (which may hold values no row has), and the values."""
    dtype = None if rows.dtype.kind == centers.dtype.kind else object
    codes, values = encode(np.concatenate([rows, centers.reshape(-1, rows.shape[1])], dtype=dtype))
    return codes[: len(rows)], codes[len(rows) :].reshape(centers.shape), values


def decode(codes: Any, values: Array) -> Array:
    """The values that rows of codes stand for."""
    decoded: Array = values[codes, np.arange(values.shape[1])]
    return decoded


def _numbered(values: Array) -> Array:
    numbers: dict[object, int] = {}
    # NaN does not equal itself, yet all blanks are one category.
    keys = (np.nan if isinstance(value, float) and value != value else value for value in values)
    try:
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    except TypeError:
        raise ValueError(
            "Every row needs the same number of columns, with one plain value in each."
        ) from None
