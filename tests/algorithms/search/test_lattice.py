import numpy as np
import pytest

from centroid_lab.algorithms import means, squared_distances
from centroid_lab.algorithms.problem import pose
from centroid_lab.algorithms.search.lattice import Lattice


@pytest.mark.parametrize("columns", [1, 2, 3, 15, 200])
def test_the_shortcut_equals_the_plain_halves_to_the_last_digit(columns):
    random = np.random.RandomState(columns)
    corners = 1.7e12 + 1023.9 * (random.rand(300, columns) < 0.5) + random.rand(300, columns) / 20
    lattice = Lattice.under(pose(corners, "kmeans", random.randint(1, 9, 300)))
    points, weights = lattice.data, lattice.weights
    centers, labels = points[:12].reshape(3, 4, columns), random.randint(3, size=(3, 300))
    np.testing.assert_array_equal(lattice.distances(centers), squared_distances(points, centers))
    np.testing.assert_array_equal(
        lattice.update(labels, centers, weights), np.rint(means(points, labels, centers, weights))
    )
