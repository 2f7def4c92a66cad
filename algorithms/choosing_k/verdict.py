"""The checks, weighed against each other and put in plain words."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.choosing_k.findings import Findings
from centroid_lab.algorithms.choosing_k.gap import EVIDENCE, Gap
from centroid_lab.algorithms.choosing_k.stability import Stability
from centroid_lab.algorithms.step import Array

CLOSE_SILHOUETTE = 0.03  # a K this near the best mean silhouette is a runner-up
CLOSE_STABILITY = 0.02  # Ks this near the most stable are as good as tied with it
WEAK_SILHOUETTE = 0.25


@dataclass(frozen=True)
class Opinion:
    """What one of the supporting checks would choose."""

    check: str
    k: int | None  # None: it names no K
    agrees: bool


@dataclass(frozen=True)
class Verdict:
    k: int | None  # None: no evidence of clusters
    headline: str
    reasons: tuple[str, ...]  # whole sentences
    opinions: tuple[Opinion, ...] = ()
    runners_up: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.headline, *self.reasons))


def verdict(findings: Findings) -> Verdict:
    """First, does the data beat noise? Only then does the silhouette name K."""
    best, gap = best_of(findings.silhouettes), findings.gap
    if best is None:
        reason = "There are too few different points, or too few Ks, to compare clusterings."
        return Verdict(None, "No evidence of clusters.", (reason,))
    if gap is not None and not gap.finds_clusters:
        tempted = f"Silhouette would have said {best}, but it names a K for any data."
        reasons = _noise_test(gap, len(findings.ks)), tempted
        return Verdict(None, "No evidence of clusters.", reasons, _opinions(findings, None))

    top = findings.silhouettes[best - 1]
    close = findings.ks[findings.silhouettes >= top - CLOSE_SILHOUETTE]
    runners_up = tuple(sorted(close.tolist(), key=lambda k: -findings.silhouettes[k - 1])[1:4])
    opinions = _opinions(findings, best)
    sentences = [
        _noise_test(gap, len(findings.ks)),
        f"The mean silhouette is highest at K = {best} ({top:.2f}).",
        *_agreement(opinions),
    ]
    if runners_up:
        rivals = [f"K = {k} ({findings.silhouettes[k - 1]:.2f})" for k in runners_up]
        sentences.append(f"Close behind on silhouette: {_listed(rivals)}.")
    if top < WEAK_SILHOUETTE:
        sentences.append(f"A silhouette under {WEAK_SILHOUETTE} means that the clusters overlap.")
    if best == len(findings.ks) and findings.elbow.costs[-1] > 0:
        sentences.append("This is the largest K tried, so search further before you trust it.")
    return Verdict(best, f"The best-supported K is {best}.", tuple(sentences), opinions, runners_up)


def best_of(scores: Array) -> int | None:
    """The K with the highest of the scores for K = 1, 2, ..., if any is defined."""
    return None if np.isnan(scores).all() else int(np.nanargmax(scores)) + 1


def _noise_test(gap: Gap | None, last_k: int) -> str:
    if gap is None:
        return (
            "Without coordinates the noise test is unavailable, so this does not show that "
            "there are clusters at all."
        )
    if gap.exact_k is not None:
        return f"The points sit on just {gap.exact_k} spots, so K = {gap.exact_k} fits exactly."
    if gap.finds_clusters:
        return (
            "The data clusters better than structureless data of the same extent: its gap rises "
            f"by {gap.lead:.1f} standard errors, and {EVIDENCE:g} are needed."
        )
    lead = np.floor(gap.lead * 10) / 10  # 3.97 must not read as 4.0
    rise = f"rises by only {lead:.1f} standard errors, and {EVIDENCE:g} are needed"
    return (
        f"Up to K = {last_k}, the data clusters no better than structureless data of the same "
        f"extent might: its gap {rise if gap.lead else 'is largest at K = 1'}."
    )


def _opinions(findings: Findings, k: int | None) -> tuple[Opinion, ...]:
    exact = findings.elbow.costs[-1] == 0 and findings.widths[-1] is not None
    picks = {
        "the elbow": findings.elbow.best_k,
        "Calinski-Harabasz": len(findings.ks) if exact else best_of(findings.calinski_harabasz),
    }
    gap = findings.gap
    if gap is not None and len(gap.values) == len(findings.ks):  # else it stopped early
        picks["the gap"] = gap.best_k if gap.finds_clusters else None
    if findings.starts is not None:
        picks["stability over starts"] = _steadiest(findings.starts, k)
    if findings.subsamples is not None:
        picks["stability over subsamples"] = _steadiest(findings.subsamples, k)
    return tuple(Opinion(check, pick, pick == k) for check, pick in picks.items())


def _steadiest(stability: Stability, k: int | None) -> int | None:
    """The most stable K. Several are often near 100%, and if k is one of them, it is k."""
    best = stability.best_k
    if k is None or best is None or k > len(stability.ks):
        return best
    return k if stability.scores[k - 1] >= stability.scores[best - 1] - CLOSE_STABILITY else best


def _agreement(opinions: tuple[Opinion, ...]) -> list[str]:
    allies = [opinion.check for opinion in opinions if opinion.agrees]
    others = [
        f"{opinion.check} {'names no K' if opinion.k is None else f'prefers {opinion.k}'}"
        for opinion in opinions
        if not opinion.agrees
    ]
    sentences = [f"In agreement: {_listed(allies)}."] if allies else []
    return sentences + ([f"But {_listed(others)}."] if others else [])


def _listed(things: list[str]) -> str:
    return things[0] if len(things) == 1 else f"{', '.join(things[:-1])} and {things[-1]}"
