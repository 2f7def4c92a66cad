"""The site, on a server with rooms. Its visitor may become a presenter or a learner."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from htpy import Node, div, main

from centroid_lab.app.site import Site
from centroid_lab.app.state import links
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import narration
from centroid_lab.app.ui.surface import Surface
from centroid_lab.app.workshop.client import Client
from centroid_lab.app.workshop.credentials import Credentials
from centroid_lab.app.workshop.host import Workshop
from centroid_lab.app.workshop.learner import Learner
from centroid_lab.app.workshop.mirror import shown
from centroid_lab.app.workshop.model.codes import read_code
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.plot_copies import StencilRendering
from centroid_lab.app.workshop.presenter import Presenter
from centroid_lab.app.workshop.views import learner_page, panels, presenter_page

_WALL_SECONDS = 0.25  # what learners do within this time reaches the wall in one drawing


class WorkshopSite(Site):
    def __init__(self, query: Mapping[str, str], workshop: Workshop, client: Client) -> None:
        self.workshop, self.client = workshop, client
        self.presenter: Presenter | None = None
        self.learner: Learner | None = None
        self._credentials = Credentials(self, {})
        self._typed_code = read_code(query["room"]) if "room" in query else None
        self._ticket = query.get("ticket", "")
        self._asks_to_present = query.get("role") == "presenter"
        # Until the greeting says who this is, the lesson is only held: a learner needs none.
        self._held: Mapping[str, str] | None = query if self._typed_code else None
        self._is_refreshing = False
        super().__init__(query)
        self.rendering: StencilRendering = StencilRendering()

    @property
    def is_connected(self) -> bool:
        return self.client.is_connected()

    def refresh(self) -> None:
        if self.presenter and not self.runner.busy("wall"):
            self.runner.every("wall", _WALL_SECONDS, partial(self.runner.cancel, "wall"))
        elif self.learner and not self._is_refreshing:
            self._is_refreshing = True
            self.later(partial(setattr, self, "_is_refreshing", False))

    def open(self, texts: Mapping[str, str]) -> None:
        if self._held is None:
            super().open(texts)
            if self.presenter:
                self.presenter.room.follow()
        else:
            self._held = texts
            self.settings.load(Fields(texts))

    def open_copy(self, fields: Mapping[str, str]) -> None:
        """The room's picture as a lesson of one's own."""
        self.open({"theme": self.settings.theme, **fields})

    def go(self, lesson: str, follows: bool = True) -> None:
        """A presenter who turns to a lesson takes the room along."""
        super().go(lesson)
        if self.presenter and follows:
            self.presenter.room.follow()

    def start_workshop(self) -> None:
        if not self._may_host:
            raise ValueError(
                "To start a workshop here, open the presenter’s link that "
                "“centroid-lab workshop” prints on the server."
            )
        room = self.workshop.open_room()
        self._credentials.keep_key(room)
        self._present(room).panel = "invite"

    def leave_room(self) -> None:
        """Carry on alone, from the picture on screen."""
        learner = self.learner
        needs_lesson = self._shows_room
        if role := self.presenter or learner:
            role.leave()
        self.presenter = self.learner = None
        if learner and needs_lesson:
            self.open_copy(learner.fields)

    def close(self) -> None:
        """The role stays, as a drawing may still be due, and a learner's page has no lesson."""
        if role := self.presenter or self.learner:
            role.leave()
        super().close()

    def arrived(self, greeting: dict[str, Any]) -> None:
        if "tab" in greeting:
            self._credentials = Credentials(self, greeting)
        super().arrived(greeting)
        if self.learner:
            self.learner.feed.forget()
        if self._held is not None:
            held, self._held = self._held, None
            try:
                self._enter(self._typed_code or "", held)
            except ValueError as error:
                self.notify(str(error))
                self.open(held)

    def view(self) -> Node:
        self._catch_up()
        if not self._shows_room:
            return super().view()
        learner, self.dialog = self.learner, None
        return div(".site", data_theme=self.settings.theme, data_title="Workshop · Centroid Lab")[
            self.notices_view(),
            self.bar() if learner else None,
            main(data_key="room")[
                learner_page.learner_content(learner)
                if learner
                else div(".room-wait")[narration("Joining the room…")]
            ],
        ]

    def header_actions(self) -> Node:
        if self.presenter or self.learner:
            return super().header_actions()
        start = button("Start workshop", self.start_workshop, icon="people", kind="quiet small")
        return [start, super().header_actions()]

    def bar(self) -> Node:
        if self.presenter:
            return presenter_page.presenter_bar(self.presenter)
        if self.learner:
            return learner_page.learner_bar(self.learner)
        if self.settings.embed and self._typed_code is None:
            return None
        if self._typed_code is None and (room := self._own_room()):
            return panels.offer_to_show(room.code, partial(self._take_up, room))
        is_guest = self.workshop.key and self.address and not self._may_host
        wants_in = self._typed_code is not None or (is_guest and not self.settings.present)
        return panels.join_form(self._typed_code or "") if wants_in else None

    def content(self) -> Node:
        if self.presenter is None:
            return super().content()
        if self.presenter.room.activity == "follow":
            return shown(super().content)
        return presenter_page.activity_view(self.presenter)

    def address_fields(self) -> tuple[dict[str, str], dict[str, str]]:
        """With the lesson's state too, so that a reload keeps the picture if the room is gone."""
        if self.learner and self._shows_room:
            linked, rest = links.split_for_link(self.learner.fields)
            if "points" in linked:  # the presenter's own, which stay out of addresses and logs
                rest["points"] = linked.pop("points")
            linked |= {} if self.settings.theme == "auto" else {"theme": self.settings.theme}
        else:
            linked, rest = super().address_fields()
        if self.presenter:
            return {"room": self.presenter.room.code, "role": "presenter", **linked}, rest
        if self.learner and not self.learner.room.farewell:
            return {"room": self.learner.room.code, **linked}, rest
        return linked, rest

    def drawn(self) -> None:
        if self.presenter:
            self.presenter.broadcast()
        if self.learner:
            self.learner.send_plots()
        super().drawn()

    @property
    def _shows_room(self) -> bool:
        """Whether the page has the room's picture in place of a lesson of its own."""
        return self._held is not None or bool(self.learner and not self.learner.is_exploring)

    @property
    def _may_host(self) -> bool:
        return self.workshop.lets_host(self.client, self._credentials.host_key)

    def _own_room(self) -> Room | None:
        """The latest open room that this browser has the key to."""
        keys = reversed(self._credentials.room_keys.items())
        return next(filter(None, (self.workshop.rooms.driven_by(*each) for each in keys)), None)

    def _enter(self, code: str, held: Mapping[str, str]) -> None:
        rooms, credentials = self.workshop.rooms, self._credentials
        room = rooms.driven_by(code, credentials.room_keys.get(code))
        if room and self._asks_to_present:
            self.open(held)
            self._present(room)
            return
        tokens = credentials.seat_tokens(code)
        try:
            room = room or rooms.find(code, self.client.address, (*tokens, self._ticket))
        except LookupError:
            had_picture = "lesson" in held
            self._typed_code = "" if had_picture else code  # only a mistyped one is worth editing
            raise ValueError(_not_open(code, had_picture)) from None
        seat = room.admit(*tokens)
        seat.address = self.client.address
        credentials.keep_seat(room, seat)
        self.learner, self._typed_code = Learner(self, room, seat), None
        if self.learner.is_exploring:
            self.open(held)

    def _present(self, room: Room) -> Presenter:
        self.presenter, self._typed_code = Presenter(self, room), None
        return self.presenter

    def _take_up(self, room: Room) -> None:
        self._present(room)
        room.follow()

    def _catch_up(self) -> None:
        """What others did to this visitor's part in the room."""
        if self.learner and self.learner.seat.is_removed:
            self.leave_room()
            self.notify("The presenter removed you from this room. You can carry on by yourself.")
        elif self.learner:
            self.learner.catch_up()
        elif self.presenter:
            room = self.presenter.room
            if room.farewell or room.presenter is not self:
                self.leave_room()
                self.notify(room.farewell or f"Room {room.code} is now run from another tab.")


def build_page(
    query: Mapping[str, str], workshop: Workshop, file: tuple[str, bytes] | None = None
) -> Surface:
    """The app for one visitor of a server. `file` is a name and its bytes, to open at once."""
    site = WorkshopSite(query, workshop, Client.current())
    if file:
        site.attempt(lambda: site.open_file(*file))
    return site.prepare()


def _not_open(code: str, had_picture: bool) -> str:
    if not had_picture:
        return f"No open room has the code {code}. Check the code, or ask the presenter."
    return (
        f"Room {code} is no longer open: it ended, or the server restarted, and rooms live only in "
        "its memory. Your picture is kept, and you can carry on from it."
    )
