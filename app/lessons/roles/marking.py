"""Choosing the role lists to keep apart, and seeing what each way of doing so achieves."""

from functools import partial

import numpy as np
from htpy import Node, b, div, span

from centroid_lab.app.state.roles import story
from centroid_lab.app.state.roles.study import GROUPS, RoleStudy
from centroid_lab.app.ui.controls import button, choice, select
from centroid_lab.app.ui.layout import card, fold, note, row, table
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.wording import amount, count, listing, shorten


class Marking:
    def __init__(self, study: RoleStudy) -> None:
        self.study = study
        self.group, self.job, self.row = 0, "", -1  # what is about to be added, and where

    def view(self) -> Node:
        study = self.study
        key = study.lists, study.groups, self.group, self.job, self.row
        return part("marking", key, self._card)

    def _card(self) -> Node:
        study = self.study
        clear = partial(study.mark, None, range(len(study.names)))
        is_made_up = not study.file_name
        emphasis = "small" if study.apart else "primary"
        return card(
            "Groups to keep apart",
            is_made_up and button("Mark reps and managers", study.mark_sales, kind=emphasis),
            [self._members(at) for at, rows in enumerate(study.groups) if rows],
            fold("Mark others", self._adders) if is_made_up else self._adders(),
            aside=any(study.groups) and button("Clear", clear, kind="small quiet"),
        )

    def _adders(self) -> Node:
        study, weights = self.study, self.study.lists.weights
        groups = {at: f"Group {letter}" for at, letter in enumerate(GROUPS)}
        jobs = {job: shorten(job) for job in sorted(set(study.staff.jobs or ()))}
        lists = {
            at: f"{shorten(study.names[at])} · {count(int(weights[at]), 'user')}"
            for at in np.argsort(-weights, kind="stable").tolist()
        }
        # Choosing and adding are apart, because arrow keys in a menu choose each entry they pass.
        job = self.job if self.job in jobs else next(iter(jobs), "")
        at = self.row if self.row in lists else next(iter(lists))
        return [
            choice("Group to add to", groups, self.group, partial(setattr, self, "group")),
            bool(jobs)
            and div(".roles-adder")[
                select("Job", jobs, job, partial(setattr, self, "job"), show_label=False),
                button(
                    "Add job", partial(study.mark, self.group, study.lists_of(job)), kind="small"
                ),
            ],
            div(".roles-adder")[
                select("List", lists, at, partial(setattr, self, "row"), show_label=False),
                button("Add list", partial(study.mark, self.group, [at]), kind="small"),
            ],
        ]

    def _members(self, group: int) -> Node:
        study = self.study
        return div(".roles-group")[
            b[GROUPS[group]],
            [
                button(
                    f"Remove {shorten(study.names[at], 200)}",
                    partial(study.mark, None, [at]),
                    kind="small",
                    key=f"remove {at}",
                    content=[shorten(study.names[at], 24), span(aria_hidden="true")["×"]],
                )
                for at in sorted(study.groups[group], key=lambda at: -study.lists.weights[at])
            ],
        ]


def attempts_card(study: RoleStudy) -> Node:
    """Boosting alone beside the real rule, and a way to a K at which the two differ."""
    tried, failing = story.attempts(study), story.boosting_fails_at(study)
    if not tried:
        return None
    pairs = len(study.apart.pairs)
    rows = [[each.title, f"{each.together:,} of {pairs:,}", amount(each.cost)] for each in tried]
    told = f"Here, boosting alone happens to work at every K from 2 to {study.top_k}."
    if failing:
        told = f"Boosting alone leaves pairs together at K = {listing(failing, 12)}."
    other = study.k1 if study.k in failing else max(failing, default=study.k)
    return card(
        f"At K = {study.k}",
        table("Three ways to cluster", ["Method", "Pairs together", "Error"], rows),
        row(
            note(f"{told} Every error is in the original distances."),
            other != study.k
            and button(f"Try K = {other}", partial(study.change, k=other), kind="small", key="try"),
        ),
    )
