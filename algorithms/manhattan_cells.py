"""The cells of k-medians: what is nearest to each centre when walking along the axes.

Stand on a centre and face one quadrant, with u and v counting outwards. A rival that is `a` ahead
along u and `b` ahead along v (0 if it is behind), and 2 * `halfway` away, is nearer wherever

    min(u, a) + min(v, b) > halfway.

So each rival takes a bite with three straight sides: u > halfway - b, u + v > halfway and
v > halfway - a. The cell's outline is the lowest edge of all the bites.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from centroid_lab.algorithms.voronoi import Box, Corners, as_polygon, check_centers_and_box

QUADRANTS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def manhattan_cells(centers: ArrayLike, box: Box) -> list[NDArray[np.float64]]:
    """One anticlockwise (m, 2) polygon for each of the (K, 2) centres, in order.

    Two centres on one diagonal tie over whole areas, which go to the lower-numbered centre, as
    with `argmin`. A centre that wins no part of the box gets a (0, 2) array.
    """
    sites = check_centers_and_box(centers, box)
    low, high = np.array(box[:2], dtype=float), np.array(box[2:], dtype=float)
    # Seen from inside, a centre outside the box is one on its edge with a fixed walk added.
    inside = sites.clip(low, high)
    walks = np.abs(sites - inside).sum(axis=1)
    signs = np.array(QUADRANTS)
    rounding = 1e-15 * np.abs([*box, *walks]).max()

    cells = []
    for own, site in enumerate(inside):
        offsets = inside - site
        halfway = (np.abs(offsets).sum(axis=1) + walks - walks[own]) / 2
        ahead = np.maximum(signs[:, None, :] * offsets, 0)  # (quadrant, rival, axis)
        lead = ahead.sum(axis=2) - halfway
        bites = np.where(np.arange(len(sites)) < own, lead >= -rounding, lead > rounding)
        sides = np.maximum(halfway[:, None] - ahead[:, :, ::-1], 0)
        rooms = np.where(signs > 0, high - site, site - low).tolist()

        corners: Corners = []
        for quadrant, (sign_u, sign_v) in enumerate(QUADRANTS):
            biting = bites[quadrant]
            rivals = np.column_stack([halfway[biting], sides[quadrant, biting]]).tolist()
            outline = _outline(rivals, *rooms[quadrant])[:: -sign_u * sign_v]
            corners += [(sign_u * u, sign_v * v) for u, v in outline]
        cells.append(as_polygon(corners, site))
    return cells


def _outline(rivals: list[list[float]], width: float, height: float) -> Corners:
    """What the bites (halfway, left side, floor) leave of a quadrant, from its v to its u axis."""
    bites = [(-math.inf, 0.0, height), (-math.inf, width, 0.0)]  # the two walls of the box
    for halfway, left, floor in sorted(rivals):
        # A bite that lies within a nearer rival's changes nothing.
        if not any(other[1] <= left and other[2] <= floor for other in bites):
            bites.append((halfway, left, floor))

    turns = {left for _, left, _ in bites}
    turns |= {halfway - floor for halfway, _, _ in bites[2:] for _, _, floor in bites}
    outline = []
    for u in sorted(turn for turn in turns if turn >= 0):
        edges = [(max(halfway - u, floor), left) for halfway, left, floor in bites if left <= u]
        if u > 0:  # the outline drops straight down where a bite begins
            outline.append((u, min(v for v, left in edges if left < u)))
        outline.append((u, min(edges)[0]))
        if outline[-1][1] <= 0:
            break
    return outline
