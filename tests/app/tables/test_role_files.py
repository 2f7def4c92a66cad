import pytest

from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.role_files import read_roles

HELD = (("5", "7", "32"), ("5",), ("7", "405"))


def read(text):
    return read_roles(read_grid(text))


@pytest.mark.parametrize(
    "text",
    [
        "ann,32,5,7\nbo,5\ncy,405,7",
        'user,roles\nann,"[32, 5, 7]"\nbo,[5]\ncy,"[405, 7]"',
        "user,roles\nann,[32, 5, 7]\nbo,[5]\ncy,[405, 7]",
        "User ID,Roles\nann,32 5 7\nbo,5\ncy,405 7",
        "user,roles\nann,32;5;7\nbo,5\ncy,405;7",
        "user,roles\nann,32|5|7\nbo,5\ncy,405|7",
        "user,,role1,role2,role3\nann,,32,5.0,7.0\nbo,,5,NaN,NaN\ncy,,405,7.0,NaN",
        "ann 32 5 7\nbo 5\ncy 405 7",
        "name,dept,role 1,role 2,role 3\nann,HR,32,5,7\nbo,IT,5,,\ncy,IT,405,7,",
        "user,role\nann,32\nbo,5\nann,5\ncy,405\nann,7\ncy,7\ncy,7",
        "Export\n\nRole;Role name;User\n32;a;ann\n5;b;bo\n5;b;ann\n405;c;cy\n7;d;ann\n7;d;cy",
        'user,roles\nann,"32, 5"\nbo,5\nann,7\ncy,405; 7',
        "user,role\nann,32\nbo,5\n\uff41\uff4e\uff4e,5\ncy,405\nann,7\ncy,7",
        "Benutzer;Rolle\nann;32\nbo;5\nann;5\ncy;405\nann;7\ncy;7",
        "user,5,7,32,405\nann,1,1,1,0\nbo,1,0,0,0\ncy,0,1,0,1\nTotal,2,2,1,1",
        ",5,7,32,405\nann,x,X,x,\nbo,x,,,\ncy,,x,,x",
    ],
)
def test_every_layout_gives_the_same_sorted_lists(text):
    staff = read(text).staff
    assert (staff.users, staff.roles) == (("ann", "bo", "cy"), HELD)


def test_lists_without_users_are_numbered_by_row():
    staff = read("[5, 7, 32]\n[5]\n[7, 405]").staff
    assert (staff.users, staff.roles) == (("row 1", "row 2", "row 3"), HELD)


def test_a_job_column_is_not_taken_for_the_users():
    staff = read('job,roles\nRep,"5, 7, 32"\nRep,5\nClerk,"7, 405"').staff
    assert (staff.roles, staff.jobs) == (HELD, ("Rep", "Rep", "Clerk"))


def test_doubtful_names_are_pointed_out():
    found = read("user,role\nann,Mail\nANN,mail\nann,NA")
    assert found.staff.roles == (("Mail",), ("mail",))
    assert found.notes[1:] == (
        "Read “NA” as no role.",
        "“ann” and “ANN” differ only in capitals, and were not merged.",
        "“Mail” and “mail” differ only in capitals, and were not merged.",
    )


def test_a_user_may_hold_a_thousand_roles():
    assert len(read("\n".join(f"ann,r{i}" for i in range(1000))).staff.roles[0]) == 1000


def test_role_names_may_hold_spaces_and_a_job_column_is_kept():
    found = read("user,job title,role\nann,Rep,Sales admin\nann,Rep,Mail\nbo,Boss,Mail")
    assert found.staff.roles == (("Mail", "Sales admin"), ("Mail",))
    assert found.staff.jobs == ("Rep", "Boss")
    assert found.notes == ("Read as user and role pairs: 2 users.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,role", "no users"),
        ("ann\nbo", "No user has any role"),
        ("user,role\nann,5\n,7", "Row 3 has no user"),
        ("user,a,b\nu,1,0\nv,1,1\nw,0,1\nt,2,1\nz,0,0", "Row 5 has “2” under “a”"),
        pytest.param("\n".join(f"ann,r{i}" for i in range(1001)), "“ann” has 1,001", id="long"),
    ],
)
def test_a_bad_file_is_refused_naming_the_row(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)
