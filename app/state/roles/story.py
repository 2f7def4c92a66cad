"""What the case study found, in sentences. Every figure comes from the computation."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms import Step
from centroid_lab.algorithms.roles.company import MANAGER, REP
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.roles.study import RUNS, RoleStudy
from centroid_lab.app.wording import amount, count, listing, shorten

WORKING = "Working…"
_CLEAR_LEAD = 0.01  # smaller differences in stability come and go with the random starts


def narrate(study: RoleStudy) -> str:
    tellers = (_distances, _elbow, _apart, _stability, _consensus, _proposal)
    return tellers[study.chapter - 1](study)


def sales_rows(study: RoleStudy) -> tuple[int, int] | None:
    """The usual role list of a sales rep and of a sales manager, in the made-up company."""
    if study.file_name:
        return None
    rep, manager = (
        max(study.lists_of(job), key=lambda row: study.lists.weights[row]) for job in (REP, MANAGER)
    )
    return rep, manager


@dataclass(frozen=True)
class Attempt:
    """One way of clustering, judged by the marked pairs."""

    title: str
    together: int
    cost: float  # in the original distances


def attempts(study: RoleStudy) -> list[Attempt]:
    """No rule, boosting alone and keep-apart, at the current K. Empty until all are known."""
    plain, boosted, kept = study.plain_fit, study.boosted_elbow.final, study.separated.final
    if not (plain and boosted and kept) or study.distances is None:
        return []
    fits = {"No rule": plain, "Boosting alone": boosted.fits[study.k - 1], "Keep apart": kept}
    return [
        Attempt(
            title,
            len(study.apart.together(fit.labels)),
            _cost(fit, study.distances, study.lists.weights),
        )
        for title, fit in fits.items()
    ]


def boosting_fails_at(study: RoleStudy) -> list[int]:
    """The Ks from 2 at which boosting alone leaves a marked pair together."""
    fits = study.boosted_elbow.final.fits if study.boosted_elbow.final else ()
    broken = [len(study.apart.together(fit.labels)) for fit in fits]
    return [k for k, count in enumerate(broken, start=1) if count and k > 1]


def scores(study: RoleStudy) -> dict[int, float]:
    """The stability of each K that has been swept so far."""
    found = study.stability.value
    return dict(zip(found.ks.tolist(), found.scores.tolist(), strict=True)) if found else {}


def _cost(fit: Step, distances: Array, weights: Array) -> float:
    assert fit.medoids is not None
    return float(distances[fit.medoids[fit.labels], np.arange(len(weights))] @ weights)


def _distances(study: RoleStudy) -> str:
    users, lists = len(study.staff.users), len(study.names)
    counts = f"{count(users, 'user')} hold {count(lists, 'different list')} of roles."
    matrices, sales = study.matrices.final, sales_rows(study)
    if not (matrices and sales):
        return counts
    rep, manager = (study.names[row] for row in sales)
    return (
        f"{counts} A sales rep’s {rep} and a sales manager’s {manager} are only "
        f"{count(int(matrices['levenshtein'][sales]), 'edit')} apart, and "
        f"{matrices['jaccard'][sales]:.2f} by Jaccard."
    )


def _elbow(study: RoleStudy) -> str:
    curve, fit = study.elbow.final, study.plain_fit
    if not (curve and fit):
        return WORKING
    bend = "has no clear elbow" if curve.best_k is None else f"bends at K = {curve.best_k}"
    told = f"The curve {bend}. At K = {study.k} the error is {amount(fit.cost)}"
    if sales := sales_rows(study):
        merged = fit.labels[sales[0]] == fit.labels[sales[1]]
        fate = "share one cluster" if merged else "have a cluster each"
        return f"{told}, and sales reps and their managers {fate}."
    return f"{told}: every list is its own role." if fit.cost == 0 else f"{told}."


def _apart(study: RoleStudy) -> str:
    if not study.apart:
        return "Nothing is kept apart yet. Put role lists in two different groups."
    tried = attempts(study)
    if not tried or not study.fit:
        return WORKING
    plain, boosted, kept = tried
    if kept.together:
        return unseparated(study)
    told = f"At K = {study.k}, every marked pair is apart"
    if not plain.together:
        return f"{told}, as it was even without the rule."
    told += f", and the error goes from {amount(plain.cost)} to {amount(kept.cost)}."
    if boosted.together:
        return f"{told} Boosting alone left {count(boosted.together, 'pair')} together."
    return f"{told} Here boosting alone was enough."


def unseparated(study: RoleStudy) -> str:
    """The marked pairs that the current fit leaves together, or "" if there are none."""
    names = [shorten(name) for name in study.names]
    return study.apart.message(study.fit.labels, study.k, names) if study.fit else ""


def _stability(study: RoleStudy) -> str:
    first, second = map(scores(study).get, (study.k1, study.k2))
    if study.stability.running:
        return WORKING
    if first is None or second is None:
        return f"There is no score for K = {study.k1 if first is None else study.k2}."
    if study.k1 == study.k2:
        return f"At K = {study.k1}, {RUNS} runs agree {first:.1%}."
    told = f"{RUNS} runs agree {first:.1%} at K = {study.k1} and {second:.1%} at K = {study.k2}"
    if abs(first - second) < _CLEAR_LEAD:
        return f"{told}: too close to choose between them."
    return f"{told}, so K = {study.k1 if first > second else study.k2} is the steadier choice."


def _consensus(study: RoleStudy) -> str:
    found = study.consensus.final
    if not found:
        return WORKING
    if not found.flips:
        return f"At K = {study.k}, no list flips between clusters."
    users = int(sum(study.lists.weights[flip.item] for flip in found.flips))
    return (
        f"At K = {study.k}, the runs disagree about {len(found.flips)} of the {len(study.names)} "
        f"lists, held by {count(users, 'user')} out of {len(study.staff.users):,}."
    )


def _proposal(study: RoleStudy) -> str:
    found = study.proposal.final
    if not found:
        return WORKING
    unchanged = sum(not (change.gains or change.losses) for change in found.changes)
    told = (
        f"{count(len(found.roles), 'standard role')} would replace {len(study.names):,} lists. "
        f"Nothing changes for {unchanged:,} of {count(len(found.changes), 'user')}."
    )
    if not (compared := found.comparison):
        return told
    jobs = len(compared.recovered) + len(compared.lost)
    if not compared.lost:
        return f"{told} All {jobs} jobs have a role of their own."
    lost = listing([shorten(job) for job in compared.lost], 4)
    return f"{told} Of the {jobs} jobs, these have no role of their own: {lost}."
