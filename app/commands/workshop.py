"""``centroid-lab workshop``: the lessons and rooms, on the local network."""

import argparse
import os
import socket
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from centroid_lab.app.server import options
from centroid_lab.app.server.options import Options
from centroid_lab.app.server.serving import serve
from centroid_lab.app.workshop.client import is_loopback
from centroid_lab.app.workshop.host import Workshop
from centroid_lab.app.workshop.model.codes import LETTERS, new_key
from centroid_lab.app.workshop.model.room import MAX_SEATS
from centroid_lab.app.workshop.model.rooms import MAX_ROOMS, Rooms
from centroid_lab.app.workshop.network import local_addresses
from centroid_lab.app.workshop.page import build_page

EVERY_NETWORK = "0.0.0.0"
KEY_VARIABLE = "CENTROID_LAB_KEY"
_SHORTEST_KEY = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_arguments(parser, address=EVERY_NETWORK)
    add = partial(parser.add_argument, type=int, metavar="N")
    add("--max-rooms", default=MAX_ROOMS, help="open at once (default: %(default)s)")
    add("--max-learners", default=MAX_SEATS, help="in each room (default: %(default)s)")
    add("--process", help=f"this one's number, from 1 to {len(LETTERS)}, behind a proxy")


def run(arguments: argparse.Namespace) -> None:
    rooms, key = _rooms(arguments), _key()
    addresses = local_addresses() if arguments.address == EVERY_NETWORK else []
    name = socket.gethostname().lower()
    where = options.read_options(arguments, (*addresses, name, f"{name}.local"))
    links = [f"http://{address}:{where.port}{where.prefix}/" for address in addresses]
    if links and not arguments.public_url:
        where = replace(where, url=links.pop(0))
    print(announcement(where, key, links), flush=True)
    serve(where, partial(build_page, workshop=Workshop(rooms, key, where.url)))


def announcement(where: Options, key: str, other_links: list[str]) -> str:
    if is_loopback(where.address):
        reach = "Listening on this computer only."
    elif where.url == where.local_url and where.address == EVERY_NETWORK:
        reach = "Listening on every network, but this computer is on none. Join one and restart."
    else:
        reach = "Listening on the local network: anyone on it can open the lessons."
    lines = [
        reach,
        "",
        f"  Presenter's link (keep it private): {where.url}#key={quote(key)}",
        f"  Learners go to:                     {where.url}",
        *(f"  or, on another of its networks:     {link}" for link in other_links),
        "",
        "Open the presenter's link and press Start workshop.",
        "Rooms live in memory, so they end when this command stops.",
    ]
    return "\n".join(lines)


def _rooms(arguments: argparse.Namespace) -> Rooms:
    if min(arguments.max_rooms, arguments.max_learners) < 1:
        raise ValueError("--max-rooms and --max-learners must be at least 1.")
    if arguments.process is not None and not 1 <= arguments.process <= len(LETTERS):
        raise ValueError(f"--process must be from 1 to {len(LETTERS)}.")
    return Rooms(arguments.max_rooms, arguments.max_learners, arguments.process)


def _key() -> str:
    """Several processes share one from the environment, where other users cannot list it."""
    key = os.environ.get(KEY_VARIABLE) or new_key()
    if len(key) < _SHORTEST_KEY or not key.isascii():
        raise ValueError(f"{KEY_VARIABLE} must be at least {_SHORTEST_KEY} ASCII characters.")
    return key
