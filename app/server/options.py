"""Where a server listens, and which addresses may reach it."""

import argparse
import socket
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

USUAL_PORT = 5006
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Options:
    address: str
    port: int
    prefix: str  # "" or "/lab"
    hosts: tuple[str, ...]  # "name:port" of each address that a visitor's browser may show
    url: str  # the one to give to people
    open_browser: bool

    @property
    def local_url(self) -> str:
        host = LOOPBACK if self.address == "0.0.0.0" else self.address
        return f"http://{host}:{self.port}{self.prefix}/"


def add_arguments(parser: argparse.ArgumentParser, address: str = LOOPBACK) -> None:
    add = parser.add_argument
    add("--port", type=int, metavar="N", help=f"default: {USUAL_PORT}, or any free one")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--address", default=address, help="the IPv4 address to listen on (default: %(default)s)")
    add("--public-url", metavar="URL", help="the address that visitors use, if not this computer's")
    add("--prefix", metavar="PATH", help="serve below this path (default: that of --public-url)")
    add(
        "--allow-origin",
        action="append",
        default=[],
        metavar="URL",
        help="a further address at which visitors open the app; may be repeated",
    )


def read_options(arguments: argparse.Namespace, own_hosts: tuple[str, ...] = ()) -> Options:
    """`own_hosts` are further names or addresses of this computer, without a port."""
    port = _bindable_port(arguments.address, arguments.port)
    public = [arguments.public_url] if arguments.public_url else []
    remote = [host for url in (*public, *arguments.allow_origin) for host in _hosts_of(url)]
    path = urlsplit(_with_scheme(public[0])).path if public else ""
    prefix = f"/{(path if arguments.prefix is None else arguments.prefix).strip('/')}".rstrip("/")
    own = LOOPBACK, "localhost", arguments.address, *own_hosts
    hosts = tuple(dict.fromkeys([*(f"{name}:{port}" for name in own), *remote]))
    options = Options(arguments.address, port, prefix, hosts, "", not arguments.no_browser)
    url = f"{_with_scheme(public[0]).rstrip('/')}/" if public else options.local_url
    return replace(options, url=url)


def _hosts_of(url: str) -> list[str]:
    """Bokeh takes an origin without a port to be on port 80, even for https."""
    parts = urlsplit(_with_scheme(url))
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{url!r} is not a web address, such as https://example.edu/lab.")
    return [f"{parts.hostname}:{port}" for port in ([parts.port] if parts.port else [80, 443])]


def _with_scheme(url: str) -> str:
    return url if "://" in url else f"http://{url}"


def _bindable_port(address: str, asked: int | None) -> int:
    if asked is not None and not 0 <= asked <= 65_535:
        raise ValueError(f"A port is a number up to 65535, not {asked}.")
    for port in (USUAL_PORT, 0) if asked is None else (asked,):
        try:
            with socket.create_server((address, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            reason = error.strerror
    raise ValueError(f"Cannot listen on {address}, port {asked or USUAL_PORT}: {reason}.")
