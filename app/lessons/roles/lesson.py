"""The case study's page: six chapters, each with a picture, a sentence and a few controls."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from htpy import Node, div, span

from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.lessons.roles import listings, panels
from centroid_lab.app.lessons.roles.k_chart import k_chart
from centroid_lab.app.lessons.roles.marking import Marking, attempts_card
from centroid_lab.app.lessons.roles.matrices import Matrices
from centroid_lab.app.state.roles import story
from centroid_lab.app.state.roles.study import CHAPTERS, ELBOW, PROPOSAL, RoleStudy
from centroid_lab.app.tables.role_sheets import roles_csv, users_csv
from centroid_lab.app.ui.controls import button, choice
from centroid_lab.app.ui.layout import card, columns, fold, grid, narration, note, progress, row
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import amount

_TABS: dict[int, Node] = {
    at: [span(".roles-number")[at], title] for at, title in enumerate(CHAPTERS, start=1)
}
_SECTIONS = ("distances", "elbow", "apart", "stability", "consensus", "proposal")


class RolesLesson(Lesson[RoleStudy]):
    hideable: ClassVar[Mapping[str, str]] = {
        "data": "Other companies and your own file",
        "settings": "Distance and range of K",
    }

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.state = RoleStudy(page.runner)
        self.matrices = Matrices(self.state)
        self.marking = Marking(self.state)

    def view(self) -> Node:
        return div(".roles")[columns(self.stage(), self._side())]

    def stage(self) -> Node:
        study = self.state
        pictures = (
            self._distances,
            self._elbow,
            self._apart,
            self._stability,
            self._consensus,
            self._proposal,
        )
        return [
            choice("Chapter", _TABS, study.chapter, self._setter("chapter"), kind="tabs"),
            narration(story.narrate(study)),
            pictures[study.chapter - 1]() or progress("Working", None),
        ]

    def _side(self) -> Node:
        study, shows = self.state, self.page.shows
        onward = study.chapter < PROPOSAL and button(
            f"Next: {CHAPTERS[study.chapter].lower()}",
            partial(study.change, chapter=study.chapter + 1),
            kind="primary",
            keys="ArrowRight",
            key="next",
        )
        back = partial(study.change, chapter=study.chapter - 1)
        has_sales = study.chapter == ELBOW and not study.file_name
        return [
            self.introduction("Tidy up a company’s roles", "roles"),
            card(
                f"{study.chapter}. {CHAPTERS[study.chapter - 1]}",
                shows("text") and prose("roles", _SECTIONS[study.chapter - 1]),
                shows("text") and has_sales and prose("roles", "elbow-try"),
                row(
                    onward,
                    button("Back", back, icon="back", enabled=study.chapter > 1, keys="ArrowLeft"),
                ),
            ),
            panels.origin(study),
            div(".folds")[
                shows("data") and fold("Another company, or your own", lambda: panels.data(study)),
                shows("settings")
                and fold("Distance and range of K", lambda: panels.settings(study)),
            ],
        ]

    def _setter(self, name: str) -> Callable[[int], None]:
        return lambda value: self.state.change(**{name: value})

    def _distances(self) -> Node:
        matrices, fit = self.state.matrices.final, self.state.plain_fit
        return self.matrices.compared(matrices, fit) if matrices and fit else None

    def _elbow(self) -> Node:
        study = self.state
        curve, fit = study.elbow.value, study.plain_fit
        costs = dict(enumerate(curve.costs.tolist(), start=1)) if curve else {}
        chart = partial(
            k_chart,
            "Error",
            costs,
            study.top_k,
            (0, 1.05 * max(costs.values(), default=0) or 1),
            amount,
            chosen=study.k,
            on_pick=self._setter("k"),
            height=190,
        )
        return [
            part("elbow", (curve, study.k, study.top_k), chart),
            panels.k_slider(study),
            fit is not None and part("clusters", fit, partial(listings.cluster_cards, study, fit)),
        ]

    def _apart(self) -> Node:
        study = self.state
        distances, fit = study.distances, study.fit or study.plain_fit
        if distances is None or fit is None:
            return None
        return grid(
            div(".stack")[self.matrices.boosted(distances, fit), panels.k_slider(study)],
            div(".stack")[self.marking.view(), attempts_card(study)],
            narrowest=260,
        )

    def _stability(self) -> Node:
        study, sweep = self.state, self.state.stability
        scores = story.scores(study)
        lowest = min(0.8, min(scores.values(), default=1) - 0.05)
        chart = partial(
            k_chart,
            "Agreement between runs",
            scores,
            study.top_k,
            (lowest, 1.005),
            lambda score: f"{score:.1%}".replace(".0%", "%"),
            chosen=study.k,
            flagged=(study.k1, study.k2),
            on_pick=self._setter("k"),
            height=300,
        )
        return [
            part("stability", (sweep.value, study.k, study.k1, study.k2, study.top_k), chart),
            panels.candidates(study, editable=True),
            sweep.running and progress("Sweeping", len(scores) / study.top_k, sweep.cancel),
            not (sweep.running or sweep.complete)
            and row(note("The sweep was stopped."), button("Run again", study.sweep_again)),
            panels.pairs_note(study),
        ]

    def _consensus(self) -> Node:
        study, found = self.state, self.state.consensus.final
        return [
            panels.candidates(study),
            progress("Working", None)
            if found is None
            else div(".roles-consensus")[
                self.matrices.consensus(found),
                div(".stack")[part("flips", found, partial(listings.flips_table, study, found))],
            ],
            panels.pairs_note(study),
        ]

    def _proposal(self) -> Node:
        study, found = self.state, self.state.proposal.final
        if found is None:
            return [panels.candidates(study), progress("Working", None)]

        def save(label: str, name: str, write: Callable[[], bytes]) -> Node:
            return button(
                label, lambda: self.page.download(name, write(), "text/csv"), icon="download"
            )

        return [
            div(".roles-bar")[
                panels.candidates(study),
                row(
                    save("Users (CSV)", "role-changes.csv", partial(users_csv, study.staff, found)),
                    save("Roles (CSV)", "proposed-roles.csv", partial(roles_csv, found)),
                ),
            ],
            part("proposal", found, partial(listings.proposal_tables, found)),
            panels.pairs_note(study),
        ]
