"""Where a curve of costs bends, if it does.

Any falling curve seems to have an elbow: even noise gives costs like 100 / K. On log-log axes such
a curve is a straight line, so that is where the bend is measured.
"""

import numpy as np
from numpy.typing import ArrayLike

from centroid_lab.algorithms.checks import check_numbers

CLEAR = 2.0  # the curve must be this many times steeper before an elbow than after it
AHEAD = 3  # how many larger Ks must fail to pay
ROOM = 1.03  # the curve must go on this far past an elbow: at K = 100, one flat step is just luck
FLAT = 0.05  # any gentler slope counts as this one, so that a flat curve has no elbow


def find_elbow(costs: ArrayLike) -> int | None:
    """The K at the elbow of the costs for K = 1, 2, ..., or None if there is no clear one."""
    curve = check_numbers(costs, "costs").astype(float)
    if curve.ndim != 1 or not (np.isfinite(curve) & (curve >= 0)).all():
        raise ValueError("Give one cost for each K from 1, all finite and not negative.")
    if len(curve) < 3 or curve[0] == 0:
        return None
    heights = np.log(np.maximum(curve / curve[0], 1e-100))

    def slope(k: int, larger_k: int) -> float:
        return max(FLAT, float((heights[k - 1] - heights[larger_k - 1]) / np.log(larger_k / k)))

    def sharpness(k: int) -> float:
        # The last step alone would find elbows in noise: 4 clusters suit a square rather well.
        before = (slope(k - 1, k) * slope(1, k)) ** 0.5
        after = [slope(k, later) for later in range(k + 1, min(k + AHEAD, len(curve)) + 1)]
        evidence = (len(after) / AHEAD) ** 0.5  # less, near the end of the curve
        return float(evidence * before / max(after))

    sharpest = max((k for k in range(2, len(curve)) if ROOM * k <= len(curve)), key=sharpness)
    return sharpest if sharpness(sharpest) > CLEAR else None
