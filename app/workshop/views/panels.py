"""The presenter's two panels, and the box where a learner types a code."""

from collections.abc import Callable
from functools import partial

import htpy as h
from htpy import Node

from centroid_lab.app.ui.controls import button, switch, text_box
from centroid_lab.app.ui.layout import note, row
from centroid_lab.app.ui.qr import qr_code
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.workshop.client import is_loopback_link
from centroid_lab.app.workshop.model.seat import MAX_MESSAGE, Seat
from centroid_lab.app.workshop.presenter import Presenter

IN_MEMORY = "Rooms live in this server’s memory. If it stops, the room and its results are gone."


def join_address(presenter: Presenter) -> str:
    """Where the presenter is, unless that name only works on their own computer."""
    site = presenter.site
    return (is_loopback_link(site.address) and site.workshop.address) or site.address


def join_link(presenter: Presenter) -> str:
    return f"{join_address(presenter)}?room={presenter.room.code}&ticket={presenter.room.ticket}"


def open_panel(presenter: Presenter) -> Node:
    if not presenter.panel:
        return None
    is_invite = "invite" in presenter.panel
    title = "Join the workshop" if is_invite else "This room"
    close = partial(setattr, presenter, "panel", "")
    return h.section(
        class_=["card", "room-panel", {"large": presenter.panel == "large invite"}],
        aria_label=title,
    )[
        h.header[h.h2[title], button("Close", close, icon="close", kind="bare", keys="Escape")],
        _invitation(presenter) if is_invite else _settings(presenter),
    ]


def join_form(typed: str) -> Node:
    """A plain form, so that a proxy sees the code and can pick the room's process."""
    return h.form(".room-bar.join-form", method="get", aria_label="Join a workshop")[
        h.label(".field")[
            h.span["Room code"],
            h.input(
                type="text",
                name="room",
                value=typed,
                required=True,
                maxlength=12,
                autocomplete="off",
                autocapitalize="characters",
                spellcheck="false",
            ),
        ],
        h.button(".button.primary", type="submit")["Join"],
    ]


def offer_to_show(code: str, show: Callable[[], object]) -> Node:
    """For a presenter who has opened another link while their room is open."""
    return h.section(".room-bar", aria_label="Room")[
        h.b["Room ", h.span(".room-code")[code], " is open, but does not see this page."],
        button("Show this to the room", show, kind="primary small"),
    ]


def _invitation(presenter: Presenter) -> Node:
    address, link = join_address(presenter), join_link(presenter)
    is_large = presenter.panel == "large invite"
    resize = partial(setattr, presenter, "panel", "invite" if is_large else "large invite")
    return h.div(".invitation")[
        h.div(".room-qr")[qr_code(link, "QR code to join the room")],
        h.div(".stack")[
            h.p["Scan this, or go to"],
            h.p(".room-address")[address.removeprefix("http://").rstrip("/")],
            h.p["and enter the code"],
            h.p(".room-code")[presenter.room.code],
            is_loopback_link(address)
            and h.p(".room-warning")[
                "Only this computer can open that address. For other devices to join, run ",
                h.code["centroid-lab workshop"],
                ".",
            ],
            row(
                button(
                    "Smaller" if is_large else "Fill the screen", resize, kind="small", key="size"
                )
            ),
            note(IN_MEMORY),
        ],
    ]


def _settings(presenter: Presenter) -> Node:
    room = presenter.room
    save = button("Save results", presenter.save_results, icon="download", kind="small")
    if presenter.panel == "end":
        return [
            h.p["End the workshop for everyone? Results that you have not saved will be lost."],
            row(
                save,
                button("Yes, end it", presenter.end, kind="primary small"),
                button("Keep going", partial(presenter.toggle_panel, "room"), kind="quiet small"),
            ),
        ]
    return [
        text_box("Message on every screen", room.message, room.say, limit=MAX_MESSAGE),
        row(
            switch("Hide names", room.hides_names, room.hide_names),
            switch("Lock the room", room.is_locked, partial(setattr, room, "is_locked")),
        ),
        h.ul(".roll", aria_label="Learners")[[_entry(presenter, seat) for seat in room.seats]]
        if room.seats
        else note("Nobody has joined yet."),
        row(save, button("End workshop", partial(presenter.toggle_panel, "end"), kind="small")),
        note(IN_MEMORY),
    ]


def _entry(presenter: Presenter, seat: Seat) -> Node:
    name, is_present = presenter.room.name_of(seat), seat.is_present

    def view() -> Node:
        return [
            h.bdi[name],
            not is_present and h.span(".note")["away"],
            button(
                f"Remove {name}",
                partial(presenter.room.remove, seat),
                icon="close",
                kind="bare",
                key="remove",
            ),
        ]

    entry = f"seat {seat.number}"
    return h.li(data_key=entry)[part(entry, (name, is_present), view)]
