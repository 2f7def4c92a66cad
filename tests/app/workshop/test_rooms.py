"""Codes, keys, seats, caps and expiry."""

import pytest

from centroid_lab.app.workshop.client import Client
from centroid_lab.app.workshop.model import codes
from centroid_lab.app.workshop.model.rooms import Rooms

HOUR = 3600


class Screen:
    def __init__(self, is_connected=True):
        self.is_connected, self.refreshes = is_connected, 0

    def refresh(self):
        self.refreshes += 1


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rooms(clock):
    return Rooms(max_rooms=2, max_seats=3, clock=clock)


def seated(room, **tokens):
    seat = room.admit(**tokens)
    seat.screens.add(Screen())
    return seat


def test_a_code_is_read_however_it_is_typed():
    assert codes.read_code(" bcd-fg h ") == "BCDFGH"
    assert len(codes.read_code("B" * 10_000)) <= 12


def test_the_first_letter_of_a_code_names_its_process():
    assert {codes.new_code(1)[0] for _ in range(20)} == {"B"}
    assert {codes.new_code(2)[0] for _ in range(20)} == {"C"}


def test_only_a_rooms_own_key_drives_it(rooms):
    room, other = rooms.open(), rooms.open()
    assert rooms.driven_by(room.code, room.key) is room
    for wrong in (other.key, room.admit().token, room.code, "", None, 7, ["a"], "é" * 32):
        assert rooms.driven_by(room.code, wrong) is None


def test_rooms_are_capped_and_ending_one_makes_way(rooms):
    first, _ = rooms.open(), rooms.open()
    with pytest.raises(ValueError, match="limit of 2 open rooms"):
        rooms.open()
    rooms.close(first, "Ended")
    assert rooms.open().code != first.code
    with pytest.raises(LookupError):
        rooms.find(first.code, "a")


def test_what_happens_in_one_room_reaches_no_other(rooms):
    room, other = rooms.open(), rooms.open()
    seat, stranger = seated(room), seated(other)
    room.say("Hello")
    assert [screen.refreshes for each in (seat, stranger) for screen in each.screens] == [1, 0]
    assert other.admit(seat.token) is not seat


def test_a_room_closes_two_hours_after_its_presenter_has_gone(rooms, clock):
    room = rooms.open()
    room.presenter = Screen()
    clock.now = 5 * HOUR
    assert rooms.find(room.code, "a") is room
    room.presenter.is_connected = False
    clock.now = 6.9 * HOUR
    assert rooms.find(room.code, "a") is room
    clock.now = 7.1 * HOUR
    rooms.expire()
    assert (len(rooms), "did not come back" in room.farewell) == (0, True)


def test_no_room_lasts_past_twelve_hours(rooms, clock):
    room = rooms.open()
    room.presenter = Screen()
    clock.now = 12.1 * HOUR
    assert rooms.driven_by(room.code, room.key) is None


def test_many_wrong_codes_bar_an_address_for_a_minute_but_not_those_with_seats(rooms, clock):
    room = rooms.open()
    seat = room.admit()
    for number in range(codes.MAX_WRONG_CODES):
        with pytest.raises(LookupError):
            rooms.find(f"A{number}", "a")
    with pytest.raises(ValueError, match="Too many wrong codes"):
        rooms.find(room.code, "a")
    assert rooms.find(room.code, "b") is rooms.find(room.code, "a", [seat.token]) is room
    clock.now = 61
    assert rooms.find(room.code, "a") is room


def test_the_join_link_works_however_many_wrong_codes_a_classmate_tries(rooms):
    room, other = rooms.open(), rooms.open()
    for number in range(100):
        with pytest.raises((LookupError, ValueError)):
            rooms.find(f"A{number}", "router")
    assert rooms.find(room.code, "router", [room.ticket]) is room
    assert rooms.driven_by(room.code, room.ticket) is None
    with pytest.raises(ValueError, match="Too many wrong codes"):
        rooms.find(room.code, "router", [other.ticket, ""])


def test_a_class_behind_one_router_gets_in_even_if_everyone_first_mistypes(clock):
    rooms = Rooms(clock=clock)
    room = rooms.open()
    for number in range(200):
        with pytest.raises(LookupError):
            rooms.find(f"A{number}", "router")
        rooms.find(room.code, "router").admit().address = "router"
    assert len(room.seats) == 200


def test_a_class_behind_one_router_returning_to_a_lost_room_is_not_barred(rooms):
    for _ in range(100):
        with pytest.raises(LookupError):
            rooms.find("AAAAAA", "router")
    room = rooms.open()
    assert rooms.find(room.code, "router") is room


def test_a_tab_gets_its_seat_back_and_a_second_tab_gets_another(rooms):
    room = rooms.open()
    seat = seated(room)
    assert room.admit(tab_token=seat.token) is seat
    assert room.admit(browser_token=seat.token) is not seat
    seat.screens.clear()
    assert room.admit(browser_token=seat.token) is seat


def test_a_full_room_takes_a_newcomer_only_in_place_of_someone_who_has_gone(rooms):
    room = rooms.open()
    seats = [seated(room) for _ in range(3)]
    with pytest.raises(ValueError, match="full"):
        room.admit()
    seats[1].screens.clear()
    newcomer = room.admit()
    assert room.seats == [seats[0], seats[2], newcomer]


def test_a_locked_room_lets_only_its_own_learners_back(rooms):
    room = rooms.open()
    seat = room.admit()
    room.is_locked = True
    assert room.admit(seat.token) is seat
    with pytest.raises(ValueError, match="locked"):
        room.admit()


def test_a_removed_learner_cannot_return_from_that_browser(rooms):
    room = rooms.open()
    seat = room.admit()
    room.remove(seat)
    for tokens in ({"tab_token": seat.token}, {"browser_token": seat.token}):
        with pytest.raises(ValueError, match="removed"):
            room.admit(**tokens)


def test_nicknames_and_messages_are_one_bounded_line(rooms):
    room = rooms.open()
    seat = room.admit()
    room.rename(seat, " Zoë\n\u202e李\x00\ud800 ")
    assert room.name_of(seat) == "Zoë 李"
    with pytest.raises(ValueError, match="at most 24"):
        room.rename(seat, "x" * 25)
    with pytest.raises(ValueError, match="at most 280"):
        room.say("x" * 281)
    room.hide_names(True)
    assert (room.name_of(seat), seat.nickname) == ("Learner 1", "Zoë 李")


@pytest.mark.parametrize(
    ("peer", "headers", "address", "is_local"),
    [
        ("127.0.0.1", {"Host": "localhost:5006"}, "127.0.0.1", True),
        ("::1", {"Host": "[::1]:5006"}, "::1", True),
        ("127.0.0.1", {"Host": "lab.example"}, "127.0.0.1", False),
        (
            "127.0.0.1",
            {"Host": "localhost", "X-Forwarded-For": "1.1.1.1, 192.0.2.7"},
            "192.0.2.7",
            False,
        ),
        ("192.0.2.9", {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}, "192.0.2.9", False),
    ],
)
def test_only_a_proxy_on_this_computer_may_say_who_the_client_is(peer, headers, address, is_local):
    client = Client.of(peer, headers, lambda: True)
    assert (client.address, client.is_local) == (address, is_local)
