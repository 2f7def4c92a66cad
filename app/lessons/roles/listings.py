"""The case study's clusters, flips and proposal, as cards and tables."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from htpy import Node, b, div, h2, section, span

from centroid_lab.algorithms import Step
from centroid_lab.algorithms.choosing_k.consensus import Consensus
from centroid_lab.algorithms.roles.proposal import Ids, Proposal
from centroid_lab.app.state.roles.story import sales_rows
from centroid_lab.app.state.roles.study import RoleStudy
from centroid_lab.app.ui.layout import note, table
from centroid_lab.app.ui.palette import chip, colour_style
from centroid_lab.app.wording import count, listing, shorten

_MOST_ROWS = 200


def cluster_cards(study: RoleStudy, fit: Step) -> Node:
    """Each cluster's medoid and who is in it. Those with sales people come first."""
    assert fit.medoids is not None
    sizes = np.bincount(fit.labels, study.lists.weights).astype(int).tolist()
    sales = {int(fit.labels[row]) for row in sales_rows(study) or ()}
    order = sorted(range(len(sizes)), key=lambda label: (label not in sales, -sizes[label]))

    def one(label: int) -> Node:
        members = np.flatnonzero(fit.labels == label)
        jobs = sum((study.jobs_of[row] for row in members), Counter[str]())
        return section(class_={"sales": label in sales}, style=colour_style(label))[
            div[chip(label), b[shorten(study.names[medoids[label]])]],
            note(_jobs(jobs) or f"{count(sizes[label], 'user')}, {count(len(members), 'list')}"),
        ]

    medoids = fit.medoids.tolist()
    return div(".roles-clusters", role="region", aria_label="Clusters")[map(one, order)]


def flips_table(study: RoleStudy, found: Consensus) -> Node:
    rows: list[list[Node]] = [
        [
            [shorten(study.names[flip.item]), note(_holders(study, flip.item))],
            span(".roles-share")[chip(flip.home), f"{flip.home_share:.0%}"],
            span(".roles-share")[chip(flip.rival), f"{flip.rival_share:.0%}"],
        ]
        for flip in found.flips[:_MOST_ROWS]
    ]
    headings = ["List", "At home", "Elsewhere"]
    return bool(rows) and [table("Lists that flip", headings, rows), _more(len(found.flips))]


def proposal_tables(proposal: Proposal) -> Node:
    return [
        _comparison_note(proposal),
        h2[f"The {count(len(proposal.roles), 'proposed role')}, largest first"],
        _roles_table(proposal),
        h2["What each user would gain and lose"],
        _changes_table(proposal),
    ]


def _roles_table(proposal: Proposal) -> Node:
    sizes = Counter(change.cluster for change in proposal.changes)
    moved = Counter(change.cluster for change in proposal.changes if change.gains or change.losses)
    compared = proposal.comparison
    headings = ["Role", "Role IDs", "Users", "Changed", *["True jobs"] * bool(compared)]
    rows = [
        [
            chip(label),
            _ids(proposal.roles[label]),
            f"{size:,}",
            f"{moved[label]:,}",
            *([_jobs(compared.jobs_in[label])] if compared else []),
        ]
        for label, size in sizes.most_common()
    ]
    return table("Proposed roles", headings, rows)


def _changes_table(proposal: Proposal) -> Node:
    changed = [change for change in proposal.changes if change.gains or change.losses]
    rows = [
        [shorten(each.user), chip(each.cluster), *map(_ids, (each.now, each.gains, each.losses))]
        for each in changed[:_MOST_ROWS]
    ]
    if not rows:
        return note("No user gains or loses anything.")
    headings = ["User", "Role", "Holds now", "Gains", "Loses"]
    return [table("Changes by user", headings, rows), _more(len(changed))]


def _comparison_note(proposal: Proposal) -> Node:
    compared = proposal.comparison
    return compared is not None and note(
        f"{compared.placed:,} of {count(len(proposal.changes), 'user')} get a role in which their "
        f"own job is the commonest. Agreement with the true jobs is {compared.agreement:.1%} "
        "(the adjusted Rand index: 100% is the same grouping, and 0% is chance)."
    )


def _holders(study: RoleStudy, row: int) -> str:
    return _jobs(study.jobs_of[row]) or count(int(study.lists.weights[row]), "user")


def _jobs(jobs: Counter[str]) -> str:
    return listing([f"{shorten(job)} ×{users:,}" for job, users in jobs.most_common()], 3)


def _ids(ids: Ids) -> str:
    shown: Sequence[str] = [shorten(role, 24) for role in ids[:16]]
    return ", ".join(shown) + f" and {len(ids) - 16:,} more" * (len(ids) > 16) or "–"


def _more(total: int) -> Node:
    return total > _MOST_ROWS and note(f"The first {_MOST_ROWS} of {total:,} are shown.")
