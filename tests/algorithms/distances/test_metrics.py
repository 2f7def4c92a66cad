import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist, squareform

from centroid_lab.algorithms import distance_matrix
from centroid_lab.algorithms.distances import gower, measure
from centroid_lab.algorithms.distances.sequences import edits
from centroid_lab.algorithms.distances.symbols import distinct_items, sorted_ids


def naive_levenshtein(first, second):
    above = list(range(len(second) + 1))
    for done, a in enumerate(first, start=1):
        row = [done]
        for column, b in enumerate(second):
            row.append(min(above[column] + (a != b), above[column + 1] + 1, row[-1] + 1))
        above = row
    return above[-1]


def published(reference, name):
    return pd.read_csv(reference / "expected" / name)


@pytest.mark.parametrize("columns", [2, 30])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("euclidean", "euclidean"), ("manhattan", "cityblock"), ("cosine", "cosine")],
)
def test_numeric_distances_equal_scipys(ours, theirs, columns):
    points = np.random.RandomState(0).normal(size=(450, columns))
    matrix = distance_matrix(points, ours)
    np.testing.assert_allclose(matrix, squareform(pdist(points, theirs)), rtol=1e-11, atol=1e-15)
    assert (matrix == matrix.T).all()


@pytest.mark.parametrize("metric", ["hamming", "jaccard"])
def test_distances_on_a_table_of_ticks_equal_scipys(metric):
    table = np.random.RandomState(1).rand(260, 12) < 0.2
    expected = squareform(pdist(table, metric))
    np.testing.assert_allclose(distance_matrix(table, metric), expected)
    np.testing.assert_allclose(distance_matrix(table.astype(int).tolist(), metric), expected)


def test_jaccard_on_sets_with_thousands_of_different_members_equals_scipys():
    table = np.random.RandomState(2).rand(230, 3000) < 0.01
    sets = [set(np.flatnonzero(row).tolist()) for row in table]
    np.testing.assert_allclose(distance_matrix(sets, "jaccard"), cdist(table, table, "jaccard"))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_agriculture_distances_equal_rs(reference, metric):
    table = pd.read_csv(reference / "agriculture.csv", index_col=0)
    pairs = published(reference, "agriculture_distances.csv")
    rows = table.index.get_indexer(pairs.a), table.index.get_indexer(pairs.b)
    np.testing.assert_allclose(distance_matrix(table, metric)[rows], pairs[metric], atol=1e-6)


@pytest.mark.parametrize(
    ("tubers", "answer"), [("category", "gower"), ("presence", "gower_tubers_asymmetric")]
)
def test_flower_distances_equal_rs(reference, tubers, answer):
    kinds = ["category", "category", tubers, "category", "ordered", "ordered", "number", "number"]
    matrix = gower(pd.read_csv(reference / "flower.csv").to_numpy(), kinds).matrix()
    pairs = published(reference, "flower_gower.csv")
    np.testing.assert_allclose(matrix[pairs.row_a - 1, pairs.row_b - 1], pairs[answer], atol=1e-7)


def test_gower_infers_kinds_and_skips_missing_values():
    rows = [[0, "red"], [10, "red"], [5, "blue"], [None, "blue"], [5, None]]
    matrix = distance_matrix(rows, "gower")
    assert matrix[0].tolist() == [0, 0.5, 0.75, 1, 0.5]
    assert matrix[3, 4] == 1


@pytest.mark.parametrize("metric", ["euclidean", "gower", "hamming", "jaccard", "levenshtein"])
def test_distances_to_a_few_medoids_are_columns_of_the_matrix(metric):
    ready = measure(np.random.RandomState(3).randint(0, 90, (60, 6)), metric)
    np.testing.assert_allclose(ready.between(None, [4, 50]), ready.matrix()[:, [4, 50]])
    np.testing.assert_allclose(ready.matrix([4, 50]), ready.matrix()[np.ix_([4, 50], [4, 50])])


@pytest.mark.parametrize("columns", [1, 9])
def test_small_gaps_beside_huge_values_are_exact(columns):
    points = np.zeros((9, columns))
    points[:4, 0] = 1.7e12 + np.array([0, 1, 10, 11])
    assert distance_matrix(points, "euclidean")[0, :4].tolist() == [0, 1, 10, 11]


def test_the_matrix_takes_little_more_memory_than_itself():
    points = np.random.RandomState(4).normal(size=(1500, 10))
    tracemalloc.start()
    matrix = distance_matrix(points, "euclidean")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * matrix.nbytes


def test_a_bare_list_is_one_column():
    assert distance_matrix([1, 3, 5], "gower")[0].tolist() == [0, 0.5, 1]
    assert distance_matrix([1, 3, 1], "hamming")[0].tolist() == [0, 1, 0]


def test_blanks_match_under_hamming_and_are_skipped_by_gower():
    assert distance_matrix(np.array([[np.nan, 1], [np.nan, 2]]), "hamming")[0, 1] == 0.5
    table = pd.DataFrame({"age": pd.array([0, None, 10, 5], "Int64"), "pet": list("aaba")})
    assert distance_matrix(table, "gower")[0].tolist() == [0, 0, 1, 0.25]


def test_items_at_the_limits_are_measured():
    assert distance_matrix(["a" * 1000, "b"], "levenshtein")[0, 1] == 1000
    assert distance_matrix([set(range(1000)), {0}], "jaccard")[0, 1] == 0.999
    assert len(distinct_items([*range(5000)] * 2).items) == 5000


def test_empty_sets_and_zero_rows_follow_the_stated_rules():
    assert distance_matrix([set(), set(), {"a"}], "jaccard")[0].tolist() == [0, 0, 1]
    np.testing.assert_allclose(distance_matrix([[0, 0], [0, 0], [3, 4]], "cosine")[0], [0, 0, 1])


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("kitten", "sitting", 3),
        ("a\U0001f600", "a", 1),
        ("a\U0001f469\U0001f3fd\u200d\U0001f52c", "a", 1),
        ("a\U0001f1f3\U0001f1e6", "a", 1),
        ("caf\u00e9", "cafe\u0301", 0),
        ([5, 7, 405], [5, 7, 32], 1),
        (["a"], [97], 1),
        ({32, 5}, [5, 32], 0),
        ("", "", 0),
    ],
)
def test_edit_distances_worked_by_hand(first, second, distance):
    assert distance_matrix([first, second], "levenshtein")[0, 1] == distance


def test_levenshtein_and_its_edits_agree_with_the_textbook_table():
    random = np.random.RandomState(5)
    words = ["".join(random.choice(list("abc"), random.randint(8))) for _ in range(25)]
    matrix = distance_matrix(words, "levenshtein")
    assert (matrix == distance_matrix(words, naive_levenshtein)).all()
    for row, word in enumerate(words):
        steps = edits(words[0], word)
        assert sum(step.action != "keep" for step in steps) == matrix[0, row]
        assert "".join(step.before or "" for step in steps) == words[0]
        assert "".join(step.after or "" for step in steps) == word


def test_identical_items_are_counted_once():
    distinct = distinct_items(["caf\u00e9", "tea", "cafe\u0301"])
    assert distinct.items == ("caf\u00e9", "tea")
    assert distinct.weights.tolist() == [2, 1]
    assert distinct.rows.tolist() == [0, 1, 0]
    assert distinct_items([{1, 2}, {2, 1}, [2, 1]]).rows.tolist() == [0, 0, 1]


def test_ids_sort_as_numbers_even_when_they_are_text():
    assert sorted_ids(["405", "7", "32", "7"]) == ("7", "32", "405")


@pytest.mark.parametrize(
    ("items", "metric", "message"),
    [
        ([], "jaccard", "no items"),
        ("cat", "levenshtein", "list of items"),
        ([1, 2], "levenshtein", "texts, lists or sets"),
        (["a"], "nearness", "Choose from"),
        (["ab", "abc"], "hamming", "item 2 has 3"),
        (["a", "b" * 1001], "levenshtein", "Item 2 has 1,001 symbols"),
        ([[[1]], [[2], [3]]], "jaccard", "list inside"),
        (["a", "b"], lambda a, b: -1, "-1 for items 1 and 2"),
        (["a", "b"], lambda a, b: None, "None for items 1 and 2"),
        ([[1, [2]], [1, [3]]], "gower", "Column 2 has a list"),
        ([set(range(1001)), {0}], "jaccard", "Item 1 has 1,001 symbols"),
        ([[1, "a"], [2]], "gower", "same columns"),
    ],
)
def test_bad_input_is_refused_in_plain_words(items, metric, message):
    with pytest.raises(ValueError, match=message):
        distance_matrix(items, metric)


def test_too_many_items_are_refused_before_any_is_measured():
    with pytest.raises(ValueError, match="5,001 items"):
        distance_matrix(range(5001), lambda a, b: pytest.fail("measured"))
