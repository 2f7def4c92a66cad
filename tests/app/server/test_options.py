import argparse
import socket

import pytest
from bokeh.server.util import check_allowlist

from centroid_lab.app.server import options


def read(*words):
    parser = argparse.ArgumentParser()
    options.add_arguments(parser)
    return options.read_options(parser.parse_args(words))


def test_by_default_only_this_computer_is_served():
    found = read()
    assert (found.address, found.prefix) == ("127.0.0.1", "")
    assert found.hosts == (f"127.0.0.1:{found.port}", f"localhost:{found.port}")


def test_a_public_address_gives_the_prefix_and_an_allowed_origin():
    found = read("--public-url", "https://example.edu/a/lab", "--allow-origin", "b.example:8443")
    assert (found.prefix, found.url) == ("/a/lab", "https://example.edu/a/lab/")
    origins = "example.edu", "b.example:8443", "b.example", "c.example"
    assert [check_allowlist(each, found.hosts) for each in origins] == [True, True, False, False]


def test_a_proxy_that_strips_the_path_needs_an_empty_prefix():
    assert read("--public-url", "https://example.edu/lab", "--prefix", "/").prefix == ""


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ValueError, match=f"Cannot listen on 127.0.0.1, port {port}"):
            read("--port", str(port))
