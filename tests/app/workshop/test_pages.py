"""A presenter's and a learner's page in one process, with a clock that the test turns."""

import asyncio

import numpy as np

from centroid_lab.app.workshop import host
from centroid_lab.app.workshop.client import Client
from centroid_lab.app.workshop.model.rooms import Rooms
from centroid_lab.app.workshop.page import WorkshopSite
from tests.browser.wire import in_own_loop


def arrive(workshop, **query):
    site = WorkshopSite(query, workshop, Client("127.0.0.1", is_local=True))
    site.prepare()
    site.receive({"greeting": {"address": "http://localhost/", "tab": {}}})
    return site


def classroom(workshop):
    presenter = arrive(workshop, rule="random")
    presenter.later(presenter.start_workshop)
    return presenter, arrive(workshop, room=presenter.presenter.room.code)


@in_own_loop
async def test_a_room_expires_though_nobody_does_anything_and_everyone_is_told(monkeypatch):
    monkeypatch.setattr(host, "_SWEEP_SECONDS", 0)
    hours = [0]
    workshop = host.Workshop(Rooms(clock=lambda: 3600 * hours[0]))
    presenter, learner = classroom(workshop)
    hours[0] = 13
    async with asyncio.timeout(60):
        while presenter.presenter:
            await asyncio.sleep(0.01)
    assert presenter.notices == ["This room has closed: rooms last 12 hours."]
    assert "rooms last 12 hours" in "".join(learner.rendering.html.values())
    assert len(workshop.rooms) == 0


@in_own_loop
async def test_a_presenters_own_points_need_consent_and_stay_out_of_addresses():
    presenter, learner = classroom(host.Workshop())
    role = presenter.presenter
    presenter.later(lambda: presenter.lesson.state.use_points(np.arange(12.0).reshape(6, 2)))
    presenter.later(lambda: role.choose("turn"))
    assert (learner.learner.frame, learner.learner.attempt) == (None, None)
    assert "Show my data to the room" in presenter.notices[0]
    presenter.later(lambda: (role.show_file(True), role.choose("turn")))
    assert len(learner.learner.attempt.challenge.points) == 6
    linked, kept = learner.address_fields()
    assert ("points" in linked, "points" in kept) == (False, True)
