"""The main flow in a stock Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from tests.browser.servers import free_port

FIND = """
const find = (root) => root.querySelector(arguments[0]) ?? [...root.querySelectorAll("*")]
  .map((element) => element.shadowRoot && find(element.shadowRoot)).find(Boolean)
return find(document) ?? null"""


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not program:
        pytest.skip("Firefox is not on PATH, so the main flow is checked in Chromium only")
    log = str(tmp_path / "gecko.log")
    client = Marionette(
        port=free_port(), app="fxdesktop", bin=program, headless=True, gecko_log=log
    )
    client.start_session()
    client.set_window_rect(width=1280, height=820)
    yield client
    client.quit(in_app=False)
    client.cleanup()


def test_a_newcomer_clicks_drags_and_converges_in_firefox(home, firefox):
    def find(selector):
        return Wait(firefox, 180).until(lambda _: firefox.execute_script(FIND, [selector]))

    def narrates(words):
        return Wait(firefox, 60).until(lambda _: words in find("[role=status]").text)

    def mouse():
        return firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    firefox.navigate(home)
    find("html[data-ready]")
    plot = find("[aria-label='Clustering plot']")
    for x, y in ((-200, -100), (0, 50), (200, -100), (200, 150)):
        mouse().pointer_move(x, y, origin=plot).click().perform()
    assert narrates("4 centroids placed")
    grab = mouse().pointer_move(0, 0, origin=find("[data-handle='0']")).pointer_down()
    grab.pointer_move(-150, -60, duration=100, origin=plot).pointer_up().perform()
    assert narrates("joined its nearest centroid")
    find(".step").click()
    assert narrates("error fell")
    find("[aria-label='Run to end']").click()
    assert narrates("12,908. Converged!")
    assert find(".verdict").text == "Elbow at K = 4"
