import numpy as np

from centroid_lab.algorithms import Elbow, Findings, Stability, verdict


def findings(silhouettes, elbow_k=None, ratios=None, steadiness=None):
    ks = np.arange(1, len(silhouettes) + 2)
    return Findings(
        elbow=Elbow(ks, 100 / ks, elbow_k, ()),
        silhouettes=np.array([np.nan, *silhouettes]),
        calinski_harabasz=np.array([np.nan, *(ratios or silhouettes)]),
        rows=np.arange(50),
        widths=(),
        last_k=len(ks),
        starts=steadiness and Stability(ks, np.array([1, *steadiness]), ()),
    )


def test_silhouette_names_k_and_the_others_are_listed_as_agreeing_or_not():
    said = verdict(findings([0.5, 0.7, 0.68, 0.4], elbow_k=3, ratios=[1, 2, 3, 1]))
    assert said.k == 3
    assert said.runners_up == (4,)
    assert "In agreement: the elbow. But Calinski-Harabasz prefers 4." in str(said)
    assert "Close behind on silhouette: K = 4 (0.68)." in said.reasons


def test_stability_agrees_when_it_is_as_good_as_tied_and_never_prefers_one_cluster():
    tied = verdict(findings([0.5, 0.7, 0.4], steadiness=[1, 0.99, 0.6])).opinions[-1]
    assert (tied.k, tied.agrees) == (3, True)
    against = verdict(findings([0.5, 0.7, 0.4], steadiness=[0.9, 0.5, 0.6])).opinions[-1]
    assert (against.k, against.agrees) == (2, False)


def test_a_weak_silhouette_is_called_weak():
    assert "overlap" in str(verdict(findings([0.1, 0.2, 0.1])))
    assert "overlap" not in str(verdict(findings([0.1, 0.6, 0.1])))
