import pytest

from centroid_lab.app.tables.items import READINGS, read_items


def read(text, reading):
    return read_items(text, READINGS[reading])


def test_repeated_words_are_counted_once_with_a_weight():
    items = read("cat\r\n\n dog \ncat\ncaf\u00e9\ncafe\u0301", "levenshtein")
    assert items.names == ("cat", "dog", "caf\u00e9")
    assert items.weights.tolist() == [2, 1, 2]


def test_a_single_line_is_a_list_of_words():
    assert read("cat, dog, sea lion", "levenshtein").names == ("cat", "dog", "sea lion")


def test_sets_may_have_names_and_ignore_order():
    items = read("toast: bread, butter\nslice: butter; bread\nolive oil\nnothing:", "jaccard")
    assert items.names == ("toast and slice", "olive oil", "nothing")
    assert items.values == ({"bread", "butter"}, {"olive oil"}, set())


@pytest.mark.parametrize("text", ["[5, 7, 32]\n[7, 5]", "5 7 32\n7 5", "a:\t5\t7\t32\nb:\t7\t5"])
def test_lists_keep_their_order_and_an_id_is_one_symbol(text):
    assert read(text, "lists").values == (("5", "7", "32"), ("7", "5"))


@pytest.mark.parametrize("text", ["a: 1.5, 2\nb: 3, 4", "1,5; 2\n3; 4", "1.5\t2\n3\t4"])
def test_numbers_are_read_as_people_write_them(text):
    assert read(text, "euclidean").values == ((1.5, 2), (3, 4))


def test_mixed_rows_keep_categories_and_gaps():
    assert read("34, NA\n, DE\n20,", "gower").values == ((34, "NA"), (None, "DE"), (20, None))


@pytest.mark.parametrize(
    ("text", "reading", "message"),
    [
        (" \n", "jaccard", "no items"),
        ("1, 2\n\n3", "euclidean", "Line 3 has 1 value,"),
        ("x, y\n1, 2", "cosine", "line 1, value 1 is “x”"),
        ("1, a\n2, b\n3o0, c", "gower", "line 3, value 1"),
        pytest.param("a\n" + "b" * 1001, "levenshtein", "Line 2 has 1,001", id="too long"),
        pytest.param("\n".join(map(str, range(5001))), "levenshtein", "5,001", id="too many"),
    ],
)
def test_bad_items_are_refused_naming_the_line(text, reading, message):
    with pytest.raises(ValueError, match=message):
        read(text, reading)
