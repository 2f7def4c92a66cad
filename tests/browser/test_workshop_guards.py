"""What the server of ``centroid-lab workshop`` refuses, whatever a page sends it."""

import os

import pytest
from bokeh.util.token import generate_jwt_token

from centroid_lab.app.workshop.model.codes import MAX_WRONG_CODES
from tests.browser.servers import app_server
from tests.browser.wire import Visitor, in_own_loop

HOST_KEY = "a-key-made-up-for-this-test"
PROXIED = {"X-Forwarded-For": "192.0.2.1"}  # as a proxy on this computer says of a visitor


@pytest.fixture(scope="module")
def address():
    environment = os.environ | {"CENTROID_LAB_KEY": HOST_KEY}
    with app_server(command="workshop", env=environment) as served:
        yield served


async def start(address, query=""):
    presenter = await Visitor().open(address, query)
    await presenter.press("Start workshop")
    return presenter


@in_own_loop
async def test_from_elsewhere_only_the_printed_key_starts_a_room(address):
    for offered in ({}, {"host": HOST_KEY[:-1]}):
        guest = await Visitor(offered).open(address, "", PROXIED)
        await guest.press("Start workshop")
        assert "open the presenter’s link" in guest.page
        assert "Room code" in guest.page
    teacher = await Visitor({"host": HOST_KEY}).open(address, "", PROXIED)
    await teacher.press("Start workshop")
    assert "Join link" in teacher.page


@in_own_loop
async def test_a_session_token_that_the_server_did_not_sign_is_refused():
    token = generate_jwt_token("mine", extra_payload={"headers": {"Host": "localhost"}})
    with app_server(may_log_errors=True) as address, pytest.raises(ConnectionError):
        await Visitor().open(address, "", PROXIED, token)


@in_own_loop
async def test_without_the_rooms_key_the_presenters_actions_do_nothing(address):
    presenter, other = await start(address), await start(address)
    code, (others_key,) = presenter.room, other.secrets.values()
    await presenter.press("room")
    await presenter.press("End workshop")
    actions = [presenter.action(name) for name in ("Activity", "Save results", "Yes, end it")]
    for secrets in ({}, {f"key {code}": others_key}, {f"key {code}": HOST_KEY, "host": HOST_KEY}):
        learner = await Visitor(secrets).open(address, f"room={code}&role=presenter")
        for action in actions:
            await learner.send(action=action, value=1)
        assert ("Follow me</h1>" in learner.page, "download" in learner.commands) == (True, False)
    await presenter.sees("3 learners")


@in_own_loop
async def test_a_class_behind_one_address_gets_in_while_guessing_is_stopped(address):
    presenter, router = await start(address), {"X-Forwarded-For": "192.0.2.2"}

    async def try_to_join(query):
        return (await Visitor().open(address, query, router)).page

    for number in range(30):
        assert "No open room" in await try_to_join(f"room=TYPO{number}")
        assert "learner-bar" in await try_to_join(f"room={presenter.room}")
    guesses = [await try_to_join(f"room=GUESS{number}") for number in range(MAX_WRONG_CODES + 1)]
    assert "Too many wrong codes" in guesses[-1]
    assert "Too many wrong codes" in await try_to_join(f"room={presenter.room}")
    assert "learner-bar" in await try_to_join(presenter.join_query)


@in_own_loop
async def test_the_caps_on_rooms_and_learners_are_told_plainly():
    with app_server("--max-rooms", "1", "--max-learners", "2", command="workshop") as address:
        presenter = await start(address)
        assert "limit of 1 open room." in (await start(address)).page
        learners = [await Visitor().open(address, presenter.join_query) for _ in range(3)]
        assert ["This room is full" in each.page for each in learners] == [False, False, True]


@in_own_loop
async def test_no_answer_reaches_another_screen_before_the_reveal(address):
    presenter = await start(address, "rule=random")
    ada, ben = [await Visitor(records=True).open(address, presenter.join_query) for _ in range(2)]
    await presenter.press("Activity", 2)
    await ada.sees("will centroid")
    await ada.press("Nickname", "Lovelace")
    await ada.click_plot([30, 30])
    await presenter.sees("<b>1</b> of 2")
    await ben.click_plot([10, 10])
    assert ("mark guess" in presenter.page, "Lovelace" in str(ben.heard)) == (False, False)
    await presenter.press("onward")
    await ben.sees("Lovelace")


@in_own_loop
async def test_a_presenters_file_reaches_nobody_until_they_choose(address):
    presenter = await start(address, "lesson=your-data")
    learner = await Visitor(records=True).open(address, presenter.join_query)
    table = "salary,payroll\n" + "\n".join(f"{n * n % 17},{n % 5}" for n in range(30))

    await presenter.press("Paste")
    await presenter.press("Cells from a spreadsheet, or CSV", table)
    await presenter.upload("Open a file", "payroll.csv", table.encode())
    await learner.sees("a file of their own")
    await presenter.sees("payroll")
    await presenter.press("Table", 0)
    await learner.sees("Penguins")
    late = await Visitor(records=True).open(address, presenter.join_query)
    assert "payroll.csv" in presenter.page
    assert "payroll" not in str(learner.heard + late.heard)

    await presenter.upload("Open a file", "payroll.csv", table.encode())
    await presenter.sees("Show my data to the room")
    await presenter.press("Show my data to the room", True)
    await learner.sees("payroll")
    assert "Try it myself" not in learner.page


@pytest.mark.parametrize(
    ("lesson", "opener", "table"),
    [
        ("roles", "Open your file", "user,role\npayroll,1\npayroll,2\nb,2\nc,3\nd,1\nd,3\ne,4"),
        ("anything", "Open a matrix", ",payroll,b,c\npayroll,0,1,4\nb,1,0,3\nc,4,3,0"),
    ],
)
@in_own_loop
async def test_a_file_in_any_other_lesson_waits_for_the_presenter_too(
    address, lesson, opener, table
):
    presenter = await start(address, f"lesson={lesson}")
    learner = await Visitor(records=True).open(address, presenter.join_query)
    if lesson == "roles":
        await presenter.press("fold Another company, or your own", True)
    else:
        await presenter.press("Items", 3)
    await presenter.upload(opener, "payroll.csv", table.encode())
    await learner.sees("a file of their own")
    await presenter.sees("payroll")
    assert "payroll" not in str(learner.heard)
    await presenter.press("Show my data to the room", True)
    await learner.sees("payroll")
