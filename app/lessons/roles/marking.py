"""Choosing the role lists to keep apart, and seeing what each way of doing so achieves."""

from functools import partial

from htpy import Node, b, div, span

from centroid_lab.app.state.roles import story
from centroid_lab.app.state.roles.study import GROUPS, RoleStudy
from centroid_lab.app.state.wording import amount, count
from centroid_lab.app.tables.wording import join, shorten
from centroid_lab.app.ui.controls import button, choice, select
from centroid_lab.app.ui.layout import card, note, row, table
from centroid_lab.app.ui.rendering import part


class Marking:
    def __init__(self, study: RoleStudy) -> None:
        self.study = study
        self.group = 0  # the one being added to

    def view(self) -> Node:
        study = self.study
        return part("marking", (study.lists, study.groups, self.group), self._card)

    def _card(self) -> Node:
        study = self.study
        everyone = range(len(study.names))
        groups = {at: f"Group {letter}" for at, letter in enumerate(GROUPS)}
        jobs = {"": "Choose…"} | {job: shorten(job) for job in sorted(set(study.staff.jobs or ()))}
        lists = {-1: "Choose…"} | {
            at: f"{shorten(study.names[at])} · {count(int(study.lists.weights[at]), 'user')}"
            for at in sorted(everyone, key=lambda at: -study.lists.weights[at])
        }
        return card(
            "Groups to keep apart",
            not study.file_name
            and button(
                "Mark reps and managers", study.mark_sales, kind="" if study.apart else "primary"
            ),
            [self._members(at) for at, rows in enumerate(study.groups) if rows],
            choice("Group to add to", groups, self.group, partial(setattr, self, "group")),
            len(jobs) > 1
            and select(
                "Add a job", jobs, "", lambda job: study.mark(self.group, study.lists_of(job))
            ),
            select("Add a list", lists, -1, lambda at: study.mark(self.group, {at} - {-1})),
            aside=any(study.groups)
            and button("Clear", partial(study.mark, None, everyone), kind="small quiet"),
        )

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
        told = f"Boosting alone leaves pairs together at K = {join(list(map(str, failing)), 12)}."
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
