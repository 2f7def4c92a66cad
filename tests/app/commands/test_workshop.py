"""What ``centroid-lab workshop`` prints and refuses. No server is started."""

import argparse
import re

import pytest

from centroid_lab.app.commands import workshop


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives what the command printed, and the options and rooms that it would serve."""
    served = []
    monkeypatch.delenv(workshop.KEY_VARIABLE, raising=False)
    monkeypatch.setattr(workshop, "serve", lambda *given: served.extend(given))
    monkeypatch.setattr(workshop.options, "_bindable_port", lambda address, asked: 5006)

    def run(*words, addresses=("192.0.2.5", "198.51.100.5")):
        monkeypatch.setattr(workshop, "local_addresses", lambda: list(addresses))
        parser = argparse.ArgumentParser()
        workshop.add_arguments(parser)
        workshop.run(parser.parse_args(words))
        return capsys.readouterr().out, served[-2], served[-1].keywords["workshop"]

    return run


def test_it_says_that_it_listens_on_the_network_and_prints_a_new_key_each_time(run):
    printed, options, host = run()
    assert (options.address, "Listening on the local network" in printed) == ("0.0.0.0", True)
    assert re.search(r"http://192.0.2.5:5006/#key=(\S{32})\n", printed)[1] == host.key
    assert "198.51.100.5:5006" in printed
    assert {"192.0.2.5:5006", "198.51.100.5:5006"} <= set(options.hosts)
    assert "Rooms live in memory" in printed
    assert run()[2].key != host.key


def test_it_says_when_no_other_device_can_reach_it(run):
    assert "this computer is on none" in run(addresses=())[0]
    assert "this computer only" in run("--address", "127.0.0.1")[0]


@pytest.mark.parametrize("option", ["--max-rooms=0", "--max-learners=-1", "--process=21"])
def test_an_impossible_number_is_refused_by_name(run, option):
    with pytest.raises(ValueError, match=option.partition("=")[0]):
        run(option)


def test_a_short_key_is_refused(run, monkeypatch):
    monkeypatch.setenv(workshop.KEY_VARIABLE, "teacher")
    with pytest.raises(ValueError, match="at least 20"):
        run()
