"""One visitor's site: the lesson that is open, and the address that says so."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol

from htpy import Node, div, main, p

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.site import chrome, presenting
from centroid_lab.app.site.settings import Settings
from centroid_lab.app.site.share import ShareDialog
from centroid_lab.app.state import links
from centroid_lab.app.state.saved import Fields
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import dialog
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.surface import Surface

MAX_KEPT = 4_000_000  # characters in a history entry; Firefox refuses much more


class Dialog(Protocol):
    title: str

    def view(self) -> Node: ...


class Site(Page):
    def __init__(self, query: Mapping[str, str], owns_page: bool = True) -> None:
        super().__init__(owns_page)
        self.settings = Settings()
        self.address = ""  # without its query; known once the browser has arrived
        self.prefers_dark = False
        self.dialog: Dialog | None = None
        self._lessons: dict[str, Lesson[Any]] = {}
        self._sent_query: str | None = None
        self._sent_kept: dict[str, str] | None = None
        self._is_new_page = False
        self.open(query)

    @property
    def lesson(self) -> Lesson[Any]:
        return self._lessons[self.settings.lesson]

    def open(self, texts: Mapping[str, str]) -> None:
        """Show what a link or a lesson file holds."""
        fields = Fields(texts)
        if fields.integer("v", links.VERSION, 1, 10**6) > links.VERSION:
            self.notify("This link is from a newer Centroid Lab, so it may not open in full.")
        if "partial" in fields:
            self.notify("Part of this work is not in the link. Ask for its lesson file.")
        self.settings.load(fields)
        self._build(self.settings.lesson).state.load(fields)
        for notice in fields.notices:
            self.notify(notice)

    def open_file(self, name: str, content: bytes) -> None:
        """A lesson file, or else a table for the lesson on your own data."""
        if name.lower().endswith(".json"):
            self.open_lesson_file(content)
        else:
            self.go("your-data")
            self.lesson.open_file(name, content)

    def open_lesson_file(self, content: bytes) -> None:
        before = self.settings.lesson
        self.open(links.read_lesson_file(content))
        self._is_new_page = self.settings.lesson != before  # so that Back returns to that lesson

    def go(self, lesson: str) -> None:
        """Turn to another lesson, as the learner left it."""
        if lesson not in self._lessons:
            self._build(lesson).state.load(Fields({}))
        self._is_new_page = lesson != self.settings.lesson
        self.settings.param.update(lesson=lesson, hide="", prompt="")

    def link_fields(self) -> tuple[dict[str, str], dict[str, str]]:
        """The fields that a link holds, and those that only a lesson file can."""
        linked, rest = links.split_for_link({**self.settings.save(), **self.lesson.state.save()})
        return linked, rest | self.lesson.state.attachments()

    def save_lesson_file(self, fields: Mapping[str, str] | None = None) -> None:
        linked, rest = self.link_fields()
        name = f"centroid-lab-{self.settings.lesson}.json"
        self.download(name, links.write_lesson_file(fields or linked | rest), "application/json")

    def open_dialog(self, kind: Callable[["Site"], Dialog]) -> None:
        self.dialog = kind(self)

    def close_dialog(self) -> None:
        self.dialog = None

    def toggle_presenting(self) -> None:
        self.settings.present = not self.settings.present

    def toggle_theme(self) -> None:
        is_dark = self.settings.theme == "dark" or (
            self.settings.theme == "auto" and self.prefers_dark
        )
        self.settings.theme = "light" if is_dark else "dark"

    def view(self) -> Node:
        settings = self.settings
        self.hidden, self.is_compact = frozenset(settings.hide.split(",")), settings.embed
        has_chrome = not (settings.embed or settings.present)
        return div(
            class_=["site", {"embedded": settings.embed, "presenting": settings.present}],
            data_theme=settings.theme,
            data_title=f"{LESSONS[settings.lesson].title} · Centroid Lab",
        )[
            has_chrome and chrome.header(self),
            settings.present and presenting.exit_button(self.toggle_presenting),
            self.dialog is None and self.notices_view(),
            self.bar(),
            main(data_key=settings.lesson)[self.content()],
            has_chrome and chrome.footer(self),
            self.dialog is not None
            and dialog(
                self.dialog.title, self.close_dialog, self.notices_view(), self.dialog.view()
            ),
        ]

    def header_actions(self) -> Node:
        def view() -> Node:
            small = partial(button, kind="quiet small")
            return [
                small("Share", partial(self.open_dialog, ShareDialog), icon="share"),
                div(data_fullscreen=True)[small("Present", self.toggle_presenting, icon="present")],
                button("Light or dark", self.toggle_theme, icon="moon", kind="square quiet small"),
            ]

        return part("header actions", (), view)

    def bar(self) -> Node:
        """What lies between the header and the lesson. It stays while presenting."""
        return None

    def content(self) -> Node:
        prompt = self.settings.prompt
        lesson = presenting.projected(self.lesson) if self.settings.present else self.lesson.view()
        return [prompt and p(".prompt")[prompt], lesson]

    def address_fields(self) -> tuple[dict[str, str], dict[str, str]]:
        """What the address holds, and what the browser keeps beside it for a reload."""
        return self.link_fields()

    def arrived(self, greeting: dict[str, Any]) -> None:
        self.address = str(greeting.get("address", self.address))
        self.prefers_dark = bool(greeting.get("prefersDark", self.prefers_dark))
        self._sent_query = self._sent_kept = None
        self._is_new_page = False
        if greeting.get("kept") or greeting.get("moved"):
            self._return_to(links.read_query(greeting["query"]), greeting.get("kept"))
        super().arrived(greeting)

    def drawn(self) -> None:
        if not self.surface.owns_page or not self.address:
            return
        linked, rest = self.address_fields()
        query = links.write_query(linked | ({"partial": "1"} if rest else {}))
        details: dict[str, Any] = {}
        if rest != self._sent_kept:
            details["kept"] = rest if 0 < sum(map(len, rest.values())) <= MAX_KEPT else None
        if details or query != self._sent_query:
            self.tell("address", query=query, isNewPage=self._is_new_page, **details)
        self._sent_query, self._sent_kept, self._is_new_page = query, rest, False

    def _return_to(self, linked: dict[str, str], kept: dict[str, str] | None) -> None:
        """After a reload, or the browser's Back or Forward."""
        self.notices.clear()
        lesson = linked.get("lesson", "")
        if lesson != self.settings.lesson and lesson in self._lessons:
            self.settings.load(Fields(linked))  # the lesson is as it was left, uploads and all
        else:
            whole = {name: text for name, text in linked.items() if name != "partial"}
            self.open(whole | {name: str(text) for name, text in kept.items()} if kept else linked)

    def _build(self, name: str) -> Lesson[Any]:
        if name not in self._lessons:
            self._lessons[name] = LESSONS[name].build(self)
        return self._lessons[name]


def build_app(query: Mapping[str, str], file: tuple[str, bytes] | None = None) -> Surface:
    """The whole app for one visitor. `file` is a name and its bytes, to open at once."""
    site = Site(query)
    if file:
        site.attempt(lambda: site.open_file(*file))
    return site.prepare()
