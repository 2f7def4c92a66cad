"""However a matrix, a role file or a list is mangled, it gives a result or a clear message."""

import random
import re
import traceback

import numpy as np
import pytest

from centroid_lab.algorithms import best_fit, finish
from centroid_lab.algorithms.checks import check_distances
from centroid_lab.app.state.anything.collection import Source, collect
from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.items import READINGS
from centroid_lab.app.tables.role_files import read_roles

ROUNDS = 600
MATRICES = (
    "town,Ely,Rye,Ayr\nEly,0,1.5,4\nRye,1.5,0,2\nAyr,4,2,0",
    "0;1,5;4\n1,5;0;2\n4;2;0",
    ",1,2,3\n1,0\n2,7,0\n3,4,2,0",
    "0 1\n1 0",
)
ROLE_FILES = (
    "user,role\nann,32\nbo,5\nann,5",
    'user,job,roles\nann,Rep,"[5, 7]"\nbo,Boss,5',
    "user;mail;crm\nann;1;0\nbo;1;1\ncy;0;1\nTotal;2;2",
    "[5, 7]\n[5]",
)
ITEMS = (
    "cat\ncot\ndog",
    "a: 1.5, 2\nb: 3, 4\nc: 0, 0",
    "name\tx\ty\nAnn\t1\t2\nBo\t3\t4",
    "34, red, yes\n20, blue, no\n, red, no",
)
PIECES = (
    *',;\t|\n\r "[]{}:#-0\0\ufeff\u00a0\u0301²٣😀',
    *("", "NaN", "inf", "1e999", "1e99", "1e-320", "-1", "1,234", "3 kg", "5%", "#REF!", "9" * 30),
    *("user", "job", "role", "Total", "x", "\n\n", "<b>"),
)


def mangled(samples, seed):
    luck = random.Random(seed)
    parts = re.split(r"(\W)", luck.choice(samples))
    for _ in range(luck.randint(1, 5)):
        at = luck.randrange(len(parts) + 1)
        replaced = luck.choice([0, 1, 1, 2, 8, 99])
        parts[at : at + replaced] = [luck.choice([*PIECES, *parts])] * luck.choice([1, 1, 1, 3])
    return "".join(parts)


def assert_is_our_sentence(error, text):
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    assert frame.f_globals["__name__"].startswith("centroid_lab"), repr(text)
    assert re.match(r"[A-Z].*\.", str(error), re.S), repr(text)


def results(samples, read):
    """What was read. Each refusal must be a sentence of ours, not a library's complaint."""
    found = []
    for seed in range(ROUNDS):
        text = mangled(samples, seed)
        try:
            found.append(read(text))
        except ValueError as error:
            assert_is_our_sentence(error, text)
        except Exception as error:
            error.add_note(repr(text))
            raise
    assert found
    return found


def assert_can_be_clustered(items):
    assert len(check_distances(items.distances)) == len(items.names) == len(items.weights)
    assert np.isfinite(items.map.points).all()
    assert 0 <= items.map.faithfulness <= 1 + 1e-9
    assert np.isfinite(best_fit(items.distances, 1, "pam", weights=items.weights).cost)


def test_matrices():
    def read(text):
        return finish(collect(Source("matrix", file_name="m.csv", content=text.encode())))

    for items in results(MATRICES, read):
        assert_can_be_clustered(items)


@pytest.mark.parametrize("reading", READINGS)
def test_typed_items(reading):
    for items in results(ITEMS, lambda text: finish(collect(Source("typed", reading, text)))):
        assert_can_be_clustered(items)


def test_role_files():
    for staff in results(ROLE_FILES, lambda text: read_roles(read_grid(text.encode())).staff):
        assert len(set(staff.users)) == len(staff.roles) == len(staff.jobs or staff.roles)
        assert all(role for roles in staff.roles for role in roles)
