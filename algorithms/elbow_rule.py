"""Where a curve of costs bends, if it does."""

import numpy as np
from numpy.typing import ArrayLike


def find_elbow(costs: ArrayLike) -> int | None:
    """The K at the elbow of costs for K = 1, 2, ..., or None if there is no clear one."""
    curve = np.asarray(costs, dtype=float)
    if len(curve) < 3 or curve[0] <= 0:
        return None
    ks = np.arange(1, len(curve) + 1)
    slopes = -np.diff(np.log(np.maximum(curve, curve[0] * 1e-15))) / np.diff(np.log(ks))
    bends = slopes[:-1] / np.maximum(np.maximum.accumulate(slopes[::-1])[::-1][1:], 0.5)
    return int(bends.argmax()) + 2 if bends.max() > 2 else None
