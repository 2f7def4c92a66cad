"""The search against answers that others published."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from centroid_lab.algorithms import best_fit, build, distance_matrix, elbow, pam
from tests.algorithms.samples import last, read


@pytest.mark.parametrize("name", ["iris", "ruspini"])
def test_thorough_k_means_is_within_a_thousandth_of_the_best_known(reference, name):
    points = read(reference, name).select_dtypes("number")
    best = read(reference, "expected/mssc_best").query("dataset == @name")
    np.testing.assert_allclose(elbow(points, thorough=True).costs[1:], best.best_sse, rtol=1e-3)
    fits = [best_fit(points, k, thorough=True).cost for k in best.k]
    np.testing.assert_allclose(fits, best.best_sse, rtol=1e-3)


@pytest.mark.parametrize(
    ("name", "k", "cost"), [("s1", 15, 8.917616e12), ("a1", 20, 1.214626e10), ("r15", 15, 108.6190)]
)
@pytest.mark.parametrize("thorough", [False, True])
def test_the_benchmark_sets_are_solved(reference, name, k, cost, thorough):
    points = read(reference, f"sipu/{name}")[["x", "y"]]
    assert best_fit(points, k, thorough=thorough).cost == pytest.approx(cost, rel=1e-3)


@pytest.mark.parametrize("method", ["kmedoids", "pam"])
def test_thorough_medoids_reach_the_proven_optima(reference, method):
    for name, _, k, optimum in read(reference, "expected/pmed_optima").to_numpy():
        assert best_fit(read(reference, f"pmed/{name}"), k, method, thorough=True).cost == optimum


def test_one_build_and_swap_reaches_three_of_the_five_optima(reference):
    reached = 0
    for name, _, k, optimum in read(reference, "expected/pmed_optima").to_numpy():
        matrix = read(reference, f"pmed/{name}")
        reached += last(pam(matrix, build(matrix, k))).cost == optimum
    assert reached == 3


def test_each_method_has_its_own_answer_on_school_marks(reference):
    marks = read(reference, "achieve")[["arith4", "arith6"]]
    assert best_fit(marks, 3).cost == pytest.approx(2.794423)
    assert best_fit(marks, 3, "kmedians").cost == pytest.approx(9.0)
    assert best_fit(cdist(marks, marks, "cityblock"), 3, "pam").cost == pytest.approx(9.2)


def test_k_modes_finds_the_four_soybean_diseases(reference):
    rows = np.loadtxt(reference / "soybean_small.csv", str, delimiter=",", skiprows=1)[:, :35]
    fit = best_fit(rows, 4, "kmodes")
    assert fit.cost == 199
    assert (np.flatnonzero(np.diff(fit.labels)) + 1).tolist() == [10, 20, 30]


def test_penguins_and_old_faithful(reference):
    penguins = read(reference, "penguins").iloc[:, 2:6].dropna()
    fit = best_fit((penguins - penguins.mean()) / penguins.std(ddof=0), 3)
    assert fit.cost == pytest.approx(379.392503)
    assert sorted(np.bincount(fit.labels)) == [87, 123, 132]
    fit = best_fit(read(reference, "faithful"), 2)
    assert fit.cost == pytest.approx(8901.768721)
    assert sorted(np.bincount(fit.labels)) == [100, 172]


@pytest.mark.parametrize("method", ["kmodes", "kmedoids", "pam"])
def test_healthcare_roles_first_cost_nothing_at_18(reference, method):
    table = read(reference, "roles_healthcare").iloc[:, 1:]
    curve = elbow(table if method == "kmodes" else distance_matrix(table, "jaccard"), 30, method)
    assert curve.ks[curve.costs == 0].tolist() == [18]
