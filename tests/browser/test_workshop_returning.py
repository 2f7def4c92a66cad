"""Reloads, dropped connections and restarts; and where the presenter's key may be."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import BLOBS, BUNCHED, SPREAD, Classroom, picture, play, saved
from tests.browser.classroom import expect_same_picture as expect_same
from tests.browser.servers import app_server, free_port

HOST_KEY = "a-key-made-up-for-this-test"
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this }
}"""


def forget_failed_requests(*labs):
    for lab in labs:
        lab.problems[:] = [text for text in lab.problems if "net::ERR" not in text]


def reload(lab):
    lab.reload()


def lose_signal(lab):
    lab.context.add_init_script(KEEP_SOCKET)
    lab.reload().link()
    lab.context.set_offline(True)
    lab.page.evaluate("socket.close()")
    expect(lab.alert).to_contain_text("connection to the server was lost")
    with lab.page.expect_event("load"):
        lab.context.set_offline(False)
    forget_failed_requests(lab.ready())


@pytest.mark.parametrize("interrupt", [reload, lose_signal])
def test_an_interruption_returns_each_to_their_place(served, visit, interrupt):
    room = Classroom(visit, served)
    presenter, learner = room.presenter.click_plot(*SPREAD).step(), room.join("Ada")
    told = presenter.status.inner_text()
    interrupt(presenter)
    expect(presenter.status).to_have_text(told)
    expect_same(learner, presenter.step())

    presenter.press("Your turn")
    expect(learner.status).to_contain_text("to place")
    before = picture(learner.click_plot(*BUNCHED).step())
    interrupt(learner)
    assert picture(learner)[0] == before[0]
    expect(learner.frame.get_by_label("Nickname")).to_have_value("Ada")
    learner.press("Run to end")
    presenter.reload()
    expect(presenter.status).to_contain_text("1 of 1 finished")
    assert [(row["nickname"], row["try"]) for row in room.results()] == [("Ada", "1")]
    room.close()


def test_after_a_restart_everyone_is_told_and_keeps_their_picture(visit):
    port = free_port()
    with app_server(port=port) as address:
        room = Classroom(visit, address)
        presenter, learner = room.presenter.click_plot(*SPREAD).step(), room.join()
        told = presenter.status.inner_text()
        presenter.press("Your turn")
        play(learner, BUNCHED)
        ending = learner.source("centroids")["x"]
        learner.link()
    expect(learner.alert).to_contain_text("connection to the server was lost")
    with app_server(port=port):
        for lab in (presenter, learner):
            expect(lab.alert).to_contain_text("server restarted", timeout=90_000)
            lab.ready()
        expect(presenter.status).to_have_text(told)
        assert learner.source("centroids")["x"] == pytest.approx(ending)
        presenter.press("Start workshop")
        code = presenter.frame.locator(".invitation .room-code").inner_text()
        learner.frame.get_by_label("Room code").fill(code)
        learner.button("Join").click()
        expect(learner.status).to_have_text(told)
        for lab in (presenter, learner):
            lab.page.goto("about:blank")
    forget_failed_requests(presenter, learner)


def test_no_key_is_on_screen_in_an_address_or_in_anything_shared(visit):
    environment = os.environ | {"CENTROID_LAB_KEY": HOST_KEY}
    with app_server(command="workshop", env=environment) as address:
        room = Classroom(visit, address, f"{BLOBS}#key={HOST_KEY}")
        presenter, learner = room.presenter.click_plot(*SPREAD), room.join()
        seen, shared = [room.link], []
        learner.page.on("websocket", lambda socket: socket.on("framereceived", seen.append))
        learner.reload()

        def look(lab):
            seen.extend([lab.link(), lab.frame.locator(".lab").inner_html(), lab.page.content()])

        for lab in (presenter, learner.press("Try it myself")):
            shared.append(saved(lab, "Save lesson file").decode())
            lab.press("Share")
            for way, label in (("Link", "Link"), ("Embed", "Iframe snippet")):
                lab.press(way)
                shared.append(lab.frame.get_by_label(label, exact=True).input_value())
            look(lab.press("QR code"))
            assert saved(lab.press("Pictures"), "Plot as PNG").startswith(b"\x89PNG")
            lab.press("Close")
        for name in ("Present", f"Code {room.code}", "Your turn", "Predict", "Follow me"):
            look(presenter.press(name))
            look(learner)
        seen.append(str(room.results()))
        assert any("copyPlots" in str(each) for each in seen)
        for secret in (HOST_KEY, room.key):
            assert secret not in str([*seen, *shared])
        assert room.code not in str(shared)

        # The address on the wall is all that a photograph of it gives away.
        onlooker = visit(presenter.link())
        expect(onlooker.frame.get_by_label("Nickname")).to_be_visible()
        expect(onlooker.button("Your turn")).to_have_count(0)
        for lab in (presenter, learner, onlooker):
            lab.page.goto("about:blank")


def test_the_presenters_own_browser_can_join_as_a_learner_or_take_over(served, visit):
    room = Classroom(visit, served)
    presenter = room.presenter
    with presenter.context.expect_page() as opened:
        presenter.frame.get_by_role("link", name="Join link").click()
    second = opened.value
    expect(second.get_by_label("Nickname")).to_be_visible()
    expect(presenter.button("1 learner")).to_be_visible()
    second.goto(presenter.link())
    expect(second.get_by_role("button", name="Your turn")).to_be_visible()
    expect(presenter.alert).to_contain_text("run from another tab")
