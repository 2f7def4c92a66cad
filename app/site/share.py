"""A teacher's Share dialog: a link, an iframe, a QR code or pictures of the work on screen."""

from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import htpy as h
from htpy import Node

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.site.slides import Slides
from centroid_lab.app.state import links
from centroid_lab.app.state.saved import MAX_TEXT
from centroid_lab.app.ui.controls import button, choice, switch, text_box
from centroid_lab.app.ui.icons import icon
from centroid_lab.app.ui.layout import note, row
from centroid_lab.app.ui.qr import MAX_QR, qr_code

if TYPE_CHECKING:
    from centroid_lab.app.site.site import Site

SANDBOX = "allow-scripts allow-same-origin allow-downloads"
_WAYS = {"link": "Link", "embed": "Embed", "qr": "QR code", "pictures": "Pictures"}


class ShareDialog:
    title = "Share"

    def __init__(self, site: "Site") -> None:
        self.site = site
        self.way = "link"
        self.hidden = set(site.hidden) - {""}
        self.prompt = site.settings.prompt
        self.address = site.address
        self.slides = Slides(site)

    def fields(self, embed: bool = False) -> dict[str, str]:
        """The work on screen with the teacher's choices, and nothing of their own view of it."""
        linked, rest = self.site.link_fields()
        own = self.site.settings.linked
        work = {name: text for name, text in (linked | rest).items() if name not in own}
        chosen = {
            "embed": "1" * embed,
            "hide": ",".join(sorted(self.hidden)),
            "prompt": self.prompt,
        }
        lesson = {"lesson": self.site.settings.lesson}
        return lesson | work | {name: text for name, text in chosen.items() if text}

    def link(self, embed: bool = False) -> tuple[str, bool]:
        """The link, and whether all of the work fits in it."""
        private = self.site.lesson.state.attachments()
        fields = {name: text for name, text in self.fields(embed).items() if name not in private}
        linked, left_out = links.split_for_link(fields)
        is_whole = not (private or left_out)
        query = links.write_query(linked if is_whole else linked | {"partial": "1"})
        return f"{self.address}?{query}", is_whole

    def view(self) -> Node:
        ways = choice("Way to share", _WAYS, self.way, partial(setattr, self, "way"), kind="tabs")
        if self.way == "pictures":
            return [ways, self.slides.view()]
        link, is_whole = self.link(embed=self.way == "embed")
        titles = {"text": "Lesson text", **self.site.lesson.hideable}
        return [
            ways,
            h.div(".shown", role="group", aria_label="What students see")[
                h.span(".note")["What students see"],
                row(
                    [
                        switch(title, name not in self.hidden, partial(self._show, name))
                        for name, title in titles.items()
                    ]
                ),
            ],
            text_box(
                "Prompt for students",
                self.prompt,
                partial(setattr, self, "prompt"),
                limit=MAX_TEXT,
                rows=2,
                placeholder="Place three centroids so that one ends up empty.",
            ),
            not _is_public(self.site.address) and self._address_box(),
            not is_whole and self._too_large(),
            self._result(link),
        ]

    def _result(self, link: str) -> Node:
        if self.way == "link":
            preview = h.a(".button", href=link, target="_blank", rel="noopener")["Preview"]
            return _copyable("Link", link, preview)
        if self.way == "embed":
            frame = h.iframe(
                src=link,
                title=f"Centroid Lab: {LESSONS[self.site.settings.lesson].title}",
                width="100%",
                height=700,
                style="border:0",
                sandbox=SANDBOX,
                loading="lazy",
            )
            return _copyable("Iframe snippet", str(frame))
        if len(link) > MAX_QR:
            return h.p(".caution")["This link is too long for a QR code that phones can read."]
        return h.div(".share-qr")[qr_code(link, "QR code of the link")]

    def _address_box(self) -> Node:
        return [
            not _is_public(self.address)
            and h.p(".caution")[
                "This address works only on this computer. To reach students, put the output of ",
                h.code["centroid-lab export"],
                " on a web host, and give its address here.",
            ],
            text_box("Address that students use", self.address, self._set_address, limit=500),
        ]

    def _too_large(self) -> Node:
        def save() -> None:
            self.site.save_lesson_file(self.fields())

        return h.div(".caution.stack")[
            note("A link cannot hold an upload or very large work. A lesson file holds it all."),
            button("Save as a lesson file", save, icon="download", kind="small"),
        ]

    def _show(self, name: str, is_shown: bool) -> None:
        (self.hidden.discard if is_shown else self.hidden.add)(name)

    def _set_address(self, typed: str) -> None:
        typed = typed.strip() or self.site.address
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        if typed != self.site.address and (
            parts.scheme not in ("http", "https") or not parts.hostname
        ):
            raise ValueError("The address must be a web address, such as https://example.edu/lab/.")
        self.address = parts._replace(query="", fragment="").geturl()


def _is_public(address: str) -> bool:
    parts = urlsplit(address)
    return parts.scheme in ("http", "https") and parts.hostname not in ("127.0.0.1", "localhost")


def _copyable(label: str, text: str, *more: Node) -> Node:
    copy = h.button(".button.primary", type="button", data_copy=True)[
        icon("copy"), h.span[f"Copy {label.lower()}"]
    ]
    return h.div(".stack.copyable", data_key=label)[
        h.textarea(readonly=True, rows=3, aria_label=label)[text], row(copy, *more)
    ]
