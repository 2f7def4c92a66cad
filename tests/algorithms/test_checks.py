import numpy as np
import pytest

from centroid_lab.algorithms import (
    best_fit,
    choose_start,
    elbow,
    finish,
    kmeans,
    kmedians,
    kmedoids,
    kmodes,
    many_runs,
    pam,
)
from centroid_lab.algorithms.checks import check_distances

PAIR = [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (kmeans, ([], [0]), "no points"),
        (kmeans, ([0, 1], []), "no starting centres"),
        (kmeans, ([(0, 0), (1, np.nan)], [(0, 0)]), "Row 2, column 2 of the points is missing"),
        (kmeans, ([(0, 0), (1, None)], [(0, 0)]), "Row 2, column 2 of the points is missing"),
        (kmeans, ([0, 1], [np.inf]), "starting centres is missing or infinite"),
        (kmeans, ([0, 1e200], [0]), "too large"),
        (kmeans, ([(1, 2), (3, "b")], [0]), "must be numbers.* Row 2, column 2 is 'b'"),
        (kmeans, (np.ma.array([0, 99], mask=[0, 1]), [0]), "Row 2, column 1 .* missing"),
        (kmeans, (np.array(["2020-01-01", "NaT"], "M8[D]"), [0]), "Row 2, column 1 .* missing"),
        (kmeans, (17 * 10**17 + np.array([0, 1, 300]), [0]), "Subtract its smallest value"),
        (kmeans, ([0, 1], 2), "list of rows, not the one value 2"),
        (best_fit, ([0, 1], 1, ["kmeans"]), "Choose from kmeans"),
        (kmeans, ([1j, 2], [0]), "must be numbers"),
        (kmeans, ([(0, 0), (1,)], [0]), "as many in every row"),
        (kmeans, (np.zeros((2, 2, 2)), [0]), "table of rows"),
        (kmedians, ([(0, 0)], [(0, 0, 0)]), "2, not 3"),
        (kmeans, ([0, 1], [0], [1]), "one weight for each of the 2 rows"),
        (kmeans, ([0, 1], [0], [1, -1]), "not negative"),
        (kmeans, ([0, 1], [0], [0, 0]), "at least one above 0"),
        (kmodes, ([["a", "b"], ["c"]], [["a", "b"]]), "same length"),
        (kmodes, ([[{1}], [{2}]], [[{1}]]), "one plain value"),
        (kmodes, ([["a", "b"]], [["a"]]), "2, not 1"),
        (pam, (PAIR, [0, 0]), "given twice"),
        (pam, (PAIR, [2]), "from 0 to 1"),
        (pam, (PAIR, [-1]), "from 0 to 1"),
        (kmedoids, (PAIR, [0.5]), "whole row number"),
        (kmedoids, (PAIR, []), "list of row numbers"),
        (pam, (np.zeros((3, 2)), [0]), "must be square"),
        (pam, ([(0, 1, 1), (9, 0, 2), (9, 5, 0)], [0]), "Row 1, column 2 .* symmetric"),
        (pam, ([(1, 0.2), (0.2, 1)], [0]), "looks like similarities"),
        (pam, ([(0, 5), (5, 1)], [0]), "Row 2, column 2 .* itself"),
        (pam, ([(0, -1), (-1, 0)], [0]), "Row 1, column 2 .* negative"),
        (pam, ([(0, 1), (np.nan, 0)], [0]), "Row 2, column 1 .* finite"),
        (best_fit, ([0, 1], 0), "1 or more"),
        (best_fit, ([0, 1], 1.5), "whole number"),
        (best_fit, ([0, 1], 1, "dbscan"), "Choose from kmeans"),
        (best_fit, ([0, 1], 1, "kmeans", -1), "seed"),
        (elbow, ([0, 1], 0), "largest K"),
        (choose_start, ([0, 1], 3, "random", 0), "only 2 points"),
        (choose_start, ([0, 1], 1, "build", 0), "no start rule"),
        (lambda *given: finish(many_runs(*given)), ([0, 1], []), "list of starts"),
        (lambda *given: finish(many_runs(*given)), (PAIR, [[0, 0]], "pam"), "given twice"),
    ],
)
def test_bad_input_is_refused_at_once_and_says_why(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_a_fault_deep_in_a_large_matrix_is_named_by_its_items():
    matrix = 1 - np.eye(600)
    matrix[290, 580] = 2
    with pytest.raises(ValueError, match="Row item290, column item580 of the matrix is 2"):
        check_distances(matrix, [f"item{row}" for row in range(600)])


@pytest.mark.parametrize("order", "CF")
def test_rounding_is_forgiven_and_the_matrix_is_not_copied(order):
    matrix = np.array([(0, 0.1 + 0.2), (0.3, 1e-17)], order=order)
    assert np.shares_memory(check_distances(matrix), matrix)
