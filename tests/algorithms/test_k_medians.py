import numpy as np
import pytest

from centroid_lab.algorithms import kmedians, medians
from tests.algorithms.samples import last


def test_the_centre_is_the_median_of_each_column():
    end = last(kmedians([(0, 9), (1, 0), (5, 4), (20, 2)], [(0, 0)]))
    assert end.centers.tolist() == [[3, 3]]
    assert end.cost == 35


@pytest.mark.parametrize("n", [7, 60, 2001])
@pytest.mark.parametrize("weighted", [False, True])
def test_medians_equal_numpys_in_every_run_of_a_stack(n, weighted):
    random = np.random.RandomState(n)
    points, labels = random.randn(n, 3).round(2), random.choice([0, 1, 3], (4, n))
    counts = random.randint(0, 4, (4, n)) if weighted else np.ones((4, n), int)
    centers = random.randn(4, 4, 3)
    moved = medians(points, labels, centers, counts * (0.1 if weighted else 1.0))
    for run, cluster in np.ndindex(4, 4):
        members = points.repeat(counts[run] * (labels[run] == cluster), axis=0)
        expected = np.median(members, axis=0) if len(members) else centers[run, cluster]
        np.testing.assert_array_equal(moved[run, cluster], expected)
