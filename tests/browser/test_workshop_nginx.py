"""docs/nginx.conf, in a real nginx, in front of two processes."""

import gzip
import os
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import BLOBS, SPREAD, Classroom, expect_same_picture, play
from tests.browser.servers import app_server, free_port, running
from tests.browser.wire import Visitor, in_own_loop

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SHIPPED = Path(__file__).parents[2] / "docs/nginx.conf"
HOST_KEY = "a-key-made-up-for-this-test"
pytestmark = pytest.mark.skipif(NGINX is None, reason="nginx is not installed")


def whole_configuration(folder, port, first, second):
    """The shipped file with free ports, inside what a system's nginx.conf would give."""
    shipped = SHIPPED.read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    shipped = shipped.replace(":5101;", f":{first};").replace(":5102;", f":{second};")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    folders = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{main} http {{ access_log off; {folders}\n{shipped}}}"


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    """Of nginx, then of each process."""
    folder, port, ports = tmp_path_factory.mktemp("nginx"), free_port(), []
    public, environment = f"http://127.0.0.1:{port}/", os.environ | {"CENTROID_LAB_KEY": HOST_KEY}
    with ExitStack() as stack:
        for number in ("1", "2"):
            ports.append(free_port())
            arguments = "--process", number, "--public-url", public
            stack.enter_context(
                app_server(*arguments, port=ports[-1], command="workshop", env=environment)
            )
        (folder / "nginx.conf").write_text(whole_configuration(folder, port, *ports))
        stack.enter_context(running([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"], port))
        yield public, *(f"http://127.0.0.1:{each}/" for each in ports)


def fetch(address, **headers):
    with build_opener(ProxyHandler({})).open(Request(address, headers=headers)) as answer:
        return answer.headers, answer.read()


@in_own_loop
async def test_each_code_reaches_its_own_process_however_it_is_typed(addresses):
    public, *processes = addresses
    for letter, process in zip("BC", processes, strict=True):
        presenter = await Visitor().open(process, f"prompt=In+room+{letter}")
        await presenter.press("Start workshop")
        code = presenter.room
        assert code[0] == letter
        for typed in (code, f"+{code.lower()}"):
            learner = await Visitor().open(public, f"v=1&room={typed}")
            assert f"In room {letter}" in learner.page
        again = await Visitor(presenter.secrets).open(public, presenter.query)
        assert "Join link" in again.page


@in_own_loop
async def test_a_visitor_cannot_pass_for_the_servers_own_computer(addresses):
    claimed = {"X-Forwarded-For": "", "X-Real-IP": ""}
    guest = await Visitor().open(addresses[0], "", claimed)
    await guest.press("Start workshop")
    assert "open the presenter’s link" in guest.page


@pytest.mark.parametrize("letter", "BC")
def test_a_workshop_runs_in_real_browsers_on_either_process(addresses, visit, letter):
    room = Classroom(visit, addresses[0], f"room={letter}&{BLOBS}#key={HOST_KEY}")
    assert room.code[0] == letter
    presenter, learner = room.presenter.click_plot(*SPREAD).step(), room.join("Ada")
    expect_same_picture(learner, presenter)
    presenter.reload().press("Your turn")
    play(learner.reload(), SPREAD)
    expect(presenter.status).to_contain_text("1 of 1 finished")


@in_own_loop
async def test_the_longest_link_passes_through(addresses):
    words = "".join(chr(0x4E00 + number * 7919 % 20_000) for number in range(660))
    visitor = await Visitor().open(addresses[0], f"prompt={quote(words)}")
    assert words in visitor.page


def test_scripts_are_compressed_and_health_is_reported(addresses):
    public = addresses[0]
    scripts = re.findall(r'src="([^"]+\.js[^"]*)"', fetch(public)[1].decode())
    assert scripts
    for script in scripts:
        headers, packed = fetch(public + script, **{"Accept-Encoding": "gzip"})
        assert headers["Content-Encoding"] == "gzip"
        assert len(packed) < len(gzip.decompress(packed)) / 2
    for query in ("", "?room=B", "?room=C"):
        assert fetch(f"{public}health{query}")[1] == b'{"status": "ok"}'
