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


@pytest.mark.parametrize(
    "text",
    [
        "a: 1.5, 2\nb: 3, 4",
        "1,5; 2\n3; 4",
        "1.5\t2\n3\t4",
        "1.5,2,\n,,\n3,4,",
        "x, y\n1.5, 2\n3, 4",
    ],
)
def test_numbers_are_read_as_people_write_them(text):
    assert read(text, "euclidean").values == ((1.5, 2), (3, 4))


@pytest.mark.parametrize("header", ["", "name\tx\ty\n", "\tx\ty\n"])
def test_numbers_copied_from_a_spreadsheet_keep_their_names(header):
    items = read(f"{header}Ann Lee\t1.5\t2\nBo\t3\t4\n\t\t\n", "manhattan")
    assert (items.names, items.values) == (("Ann Lee", "Bo"), ((1.5, 2), (3, 4)))


def test_a_space_copied_from_a_web_page_is_a_space():
    assert read("olive\u00a0oil, salt\nolive oil, salt", "jaccard").weights.tolist() == [2]


def test_items_at_the_limits_are_read():
    assert len(read("\n".join(map(str, [*range(5000)] * 2)), "levenshtein").names) == 5000
    assert len(read("a\n" + "é" * 1000, "levenshtein").values[1]) == 1000
    assert len(read(", ".join(map(str, range(1000))), "jaccard").values[0]) == 1000


def test_mixed_rows_keep_categories_and_gaps():
    assert read("34, NA\n, DE\n20,", "gower").values == ((34, "NA"), (None, "DE"), (20, None))


@pytest.mark.parametrize(
    ("text", "reading", "message"),
    [
        (" \n", "jaccard", "no items"),
        ("1, 2\n\n3", "euclidean", "Line 3 has 1 value,"),
        ("1, 2\nx, 2", "cosine", "line 2, value 1 is “x”"),
        ("1, a\n2, b\n3o0, c", "gower", "line 3, value 1"),
        pytest.param("a\n" + "b" * 1001, "levenshtein", "Line 2 has 1,001", id="too long"),
        pytest.param("1, " * 1000 + "2", "lists", "Line 1 has 1,001", id="too long a list"),
        pytest.param("\n".join(map(str, range(5001))), "levenshtein", "5,001", id="too many"),
    ],
)
def test_bad_items_are_refused_naming_the_line(text, reading, message):
    with pytest.raises(ValueError, match=message):
        read(text, reading)
