"""Euclidean and Manhattan cells keep the same promises, so most tests run on both."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from centroid_lab.algorithms.manhattan_cells import manhattan_cells
from centroid_lab.algorithms.voronoi import voronoi

BOX = (-1, -2, 5, 2)
both = pytest.mark.parametrize("cells_of", [voronoi, manhattan_cells])
METRICS = {voronoi: "sqeuclidean", manhattan_cells: "cityblock"}


def area(polygon):
    x, y = (polygon - polygon[:1]).T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def contains(polygon, points):
    """The even-odd rule."""
    inside = np.zeros(len(points), dtype=bool)
    x, y = points.T
    for (ax, ay), (bx, by) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside


@both
@pytest.mark.parametrize(
    ("centers", "areas"),
    [
        pytest.param([], [], id="no centres, no cells"),
        pytest.param([(0, 0)], [24], id="one centre has the whole box"),
        pytest.param([(0, 0), (2, 0)], [8, 16], id="two split it halfway"),
        pytest.param([(0, 0), (2, 0), (4, 0)], [8, 8, 8], id="three in a row make strips"),
        pytest.param([(0, 0), (2, 0), (0, 0)], [8, 16, 0], id="the first of equals wins"),
        pytest.param([(1, 1), (3, 1), (1, -1), (3, -1)], [6] * 4, id="four meet in a point"),
        pytest.param([(0, 0), (50, 0)], [24, 0], id="one far outside wins nothing"),
        pytest.param([(0, 0), (6, 0)], [16, 8], id="one just outside wins a strip"),
        pytest.param([(4, 0), (6, 0)], [24, 0], id="a border on the edge of the box"),
        pytest.param([(-1, -2), (5, -2)], [12, 12], id="centres on corners"),
    ],
)
def test_degenerate_layouts_have_the_hand_worked_areas(cells_of, centers, areas):
    cells = cells_of(centers, BOX)
    assert [area(cell) for cell in cells] == pytest.approx(areas)
    assert [cell.shape == (0, 2) for cell in cells] == [size == 0 for size in areas]


@both
def test_a_tiny_spread_far_from_the_origin_still_has_five_cells(cells_of):
    corners = np.array([(0, 0), (1, 0.1), (1.3, 1), (0.5, 1.6), (-0.4, 0.9)])
    centers = (48, 11) + 1e-6 * corners
    for reach in (3e-6, 10):
        cells = cells_of(centers, (48 - reach, 11 - reach, 48 + reach, 11 + reach))
        assert [contains(cell, centers).tolist() for cell in cells] == np.eye(5).tolist()
        assert sum(map(area, cells)) == pytest.approx(4 * reach**2, rel=1e-6, abs=0)


@both
@pytest.mark.parametrize("grid", [1, 1024], ids=["many ties", "few ties"])
def test_cells_tile_the_box_and_hold_the_points_that_argmin_gives_them(cells_of, grid):
    random = np.random.RandomState(grid)
    for _ in range(80):
        # Binary fractions make tied distances exactly equal.
        centers = random.randint(-2 * grid, 12 * grid, (random.randint(1, 21), 2)) / grid
        points = random.randint(0, 7 * 2**30, (300, 2), dtype=np.int64) / 2**30
        nearest = cdist(points, centers, METRICS[cells_of]).argmin(axis=1)
        cells = cells_of(centers, (0, 0, 10, 7))
        assert sum(map(area, cells)) == pytest.approx(70)
        for label, cell in enumerate(cells):
            assert (contains(cell, points) == (nearest == label)).all()


def test_manhattan_ties_on_a_diagonal_go_to_the_lower_numbered_centre():
    for centers in ([(1, 1), (3, 3)], [(3, 3), (1, 1)], [(0.9, 0.9), (3.1, 3.1)]):
        corner = min(centers)[0] ** 2
        areas = [area(cell) for cell in manhattan_cells(centers, (0, 0, 4, 4))]
        assert areas == pytest.approx([8 + corner, 8 - corner])


def test_manhattan_cells_tile_the_box_when_rounding_blurs_a_diagonal():
    random = np.random.RandomState(0)
    for _ in range(100):
        centers = random.randint(-2, 12, (8, 2)) * 0.1
        assert sum(map(area, manhattan_cells(centers, (0, 0, 1, 0.7)))) == pytest.approx(0.7)


@both
@pytest.mark.parametrize(
    ("centers", "box", "message"),
    [
        ([(0, 0, 0)], BOX, "two dimensions"),
        ([(0, np.nan)], BOX, "missing or infinite"),
        ([(0, 0)], (0, 0, 0, 1), "x0 < x1"),
        ([(0, 0)], (0, 0, 1), "four numbers"),
        ([(0, 0)], None, "four numbers"),
        ([(0, 0), (1,)], BOX, "as many in every row"),
    ],
)
def test_bad_input_is_explained(cells_of, centers, box, message):
    with pytest.raises(ValueError, match=message):
        cells_of(centers, box)
