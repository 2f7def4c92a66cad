from fractions import Fraction

import pytest

from centroid_lab.app.state.worksheet import GRID, SIZES, exercise


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_answer_key_is_what_exact_arithmetic_gives_and_needs_only_halves(size, seed):
    found = exercise(size, seed)
    points = [tuple(map(int, point)) for point in found.points]
    assert len(set(points)) == size
    assert (found.points == points).all()
    assert 0 <= found.points.min() <= found.points.max() <= GRID
    centers = [points[row] for row in found.start_rows]
    for step in found.steps[::2]:
        squares = [[(x - a) ** 2 + (y - b) ** 2 for a, b in centers] for x, y in points]
        labels = [row.index(min(row)) for row in squares]
        assert all(first != second for first, second in squares)
        assert (step.labels.tolist(), step.cost) == (labels, sum(map(min, squares)))
        assert all(2 * value % 1 == 0 for center in centers for value in center)
        groups = [
            [p for p, label in zip(points, labels, strict=True) if label == k] for k in (0, 1)
        ]
        centers = [
            [Fraction(sum(axis), len(axis)) for axis in zip(*g, strict=True)] for g in groups
        ]
    assert [step.converged for step in found.steps] == [False] * 4 + [True]
