"""The proposal of the roles case study, as spreadsheets."""

from collections import Counter

from centroid_lab.algorithms.roles.company import Staff
from centroid_lab.algorithms.roles.proposal import Ids, Proposal
from centroid_lab.app.tables.safe_csv import write_csv


def users_csv(staff: Staff, proposal: Proposal) -> bytes:
    """One row a user: their proposed role, and the role IDs that they would gain and lose."""
    header = ["user", "proposed_role", "ids_now", "ids_proposed", "gains", "loses"]
    rows: list[list[object]] = [
        [
            change.user,
            change.cluster + 1,
            *map(_cell, (change.now, proposal.roles[change.cluster], change.gains, change.losses)),
        ]
        for change in proposal.changes
    ]
    if staff.jobs:
        header.append("job")
        rows = [[*row, job] for row, job in zip(rows, staff.jobs, strict=True)]
    return write_csv([header, *rows])


def roles_csv(proposal: Proposal) -> bytes:
    sizes = Counter(change.cluster for change in proposal.changes)
    rows = [[at + 1, _cell(ids), sizes[at]] for at, ids in enumerate(proposal.roles)]
    return write_csv([["proposed_role", "ids", "users"], *rows])


def _cell(ids: Ids) -> str:
    return "; ".join(ids)  # with commas, a spreadsheet would read 5,405 as one number
