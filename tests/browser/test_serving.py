"""``centroid-lab serve``: its options, and what a learner sees when it goes away."""

import json
import subprocess
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.servers import COMMAND, app_server, free_port
from tests.browser.test_kmeans import CORNERS, xy


def test_after_a_restart_the_learner_is_back_at_the_same_step(lab):
    port = free_port()
    with app_server("--prefix", "course/lab", port=port) as host:
        lab.open(f"{host}course/lab/", "seed=3").click_plot(*CORNERS).step().step().step()
        told, centroids = lab.status.inner_text(), xy(lab, "centroids")
        assert lab.problems == []
    expect(lab.alert).to_contain_text("connection to the server was lost")
    with app_server("--prefix", "course/lab", port=port):
        expect(lab.alert).to_be_empty()
        assert lab.ready().status.inner_text() == told
        assert (xy(lab, "centroids") == centroids).all()
        assert lab.step().status.inner_text() != told
        lab.page.close()


def test_a_file_named_on_the_command_line_opens_first(visit, tmp_path):
    saved = {"format": "centroid-lab", "version": 1, "fields": {"data": "rings", "n": 120}}
    (tmp_path / "rings.json").write_text(json.dumps(saved))
    with app_server(str(tmp_path / "rings.json")) as address:
        lab = visit(address)
        assert len(xy(lab, "points")) == 120
        lab.page.close()


def test_health_answers_and_no_cookie_is_set(served):
    assert json.load(urlopen(f"{served}health")) == {"status": "ok"}
    assert urlopen(served).headers["Set-Cookie"] is None


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--port", "70000"], "A port is a number up to 65535"),
        (["--public-url", "ftp://x"], "is not a web address"),
        (["missing.csv"], "missing.csv"),
    ],
)
def test_a_bad_option_gives_one_line_and_exit_code_2(arguments, reason, tmp_path):
    command = [*COMMAND, "--no-browser", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), reason in done.stderr) == (2, 1, True)
