"""What every lesson has in common."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from htpy import Node, div, h1

from centroid_lab.app.state.saved import SavedState
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.text import prose

State = TypeVar("State", bound=SavedState)


class Lesson(Generic[State]):
    """A state, its plots and a view. The site loads the state before the first view."""

    state: State
    hideable: ClassVar[
        Mapping[str, str]
    ] = {}  # what a teacher may hide: `page.shows` name -> title

    def __init__(self, page: Page) -> None:
        self.page = page

    def view(self) -> Node:
        """The lesson's HTML, built from the state after every action. It also updates the plots."""
        raise NotImplementedError

    def presented(self) -> tuple[Node, Node]:
        """What is projected: the picture, and anything to go beside it under the pseudocode."""
        return self.view(), None

    def open_file(self, name: str, content: bytes) -> None:
        raise ValueError(f"This lesson cannot open {name}.")

    def introduction(self, title: str, text_file: str) -> Node:
        """The heading, and the section "intro" of the lesson's text."""
        return div(".intro")[h1[title], self.page.shows("text") and prose(text_file, "intro")]
