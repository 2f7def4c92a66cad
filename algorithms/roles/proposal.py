"""From clusters of role lists to a proposal: each medoid becomes a standard role."""

from collections import Counter
from dataclasses import dataclass

from centroid_lab.algorithms.choosing_k.agreement import adjusted_rand
from centroid_lab.algorithms.distances.symbols import Distinct
from centroid_lab.algorithms.roles.company import Staff
from centroid_lab.algorithms.step import Step

Ids = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """What a user would gain and lose by being given their cluster's standard role."""

    user: str
    cluster: int
    now: Ids
    gains: Ids
    losses: Ids


@dataclass(frozen=True)
class Comparison:
    """A clustering beside the true jobs."""

    agreement: float  # the adjusted Rand index over users
    jobs_in: tuple[Counter[str], ...]  # for each cluster, its users by job
    placed: int  # users whose job is the commonest in their cluster
    recovered: tuple[str, ...]  # jobs that are the commonest in some cluster
    lost: tuple[str, ...]  # jobs that are the commonest in none


@dataclass(frozen=True)
class Proposal:
    roles: tuple[Ids, ...]  # each cluster's standard role
    changes: tuple[Change, ...]  # one for each user, in the order given
    comparison: Comparison | None


def propose(staff: Staff, lists: Distinct[Ids], fit: Step) -> Proposal:
    """`fit` is a k-medoids fit of the staff's distinct `lists`."""
    assert fit.medoids is not None
    roles = tuple(lists.items[medoid] for medoid in fit.medoids)
    differences = [
        (_without(roles[cluster], held), _without(held, roles[cluster]))
        for held, cluster in zip(lists.items, fit.labels, strict=True)
    ]
    clusters = fit.labels[lists.rows].tolist()
    changes = tuple(
        Change(user, cluster, lists.items[row], *differences[row])
        for user, cluster, row in zip(staff.users, clusters, lists.rows.tolist(), strict=True)
    )
    return Proposal(roles, changes, _compare(staff.jobs, clusters) if staff.jobs else None)


def _without(ids: Ids, others: Ids) -> Ids:
    left_out = set(others)
    return tuple(role for role in ids if role not in left_out)


def _compare(jobs: Ids, clusters: list[int]) -> Comparison:
    jobs_in: tuple[Counter[str], ...] = tuple(Counter() for _ in range(max(clusters) + 1))
    for job, cluster in zip(jobs, clusters, strict=True):
        jobs_in[cluster][job] += 1
    leaders = [counts.most_common(1)[0] for counts in jobs_in]
    recovered = {job for job, _ in leaders}
    return Comparison(
        adjusted_rand(jobs, clusters),
        jobs_in,
        sum(count for _, count in leaders),
        tuple(sorted(recovered)),
        tuple(sorted(set(jobs) - recovered)),
    )
