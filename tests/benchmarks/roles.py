"""The whole roles case study, against the same searches written with the `kmedoids` package."""

from itertools import pairwise

import kmedoids
import numpy as np
from sklearn.metrics import adjusted_rand_score

from centroid_lab.app.state.roles.study import APART, CHAPTERS, CONSENSUS, RUNS, RoleStudy
from tests.benchmarks.timing import report, side_by_side


def whole_study():
    study = RoleStudy()
    for chapter in range(1, len(CHAPTERS) + 1):
        study.change(chapter=chapter, k=24 if chapter >= CONSENSUS else 20)
        if chapter == APART:
            study.mark_sales()
    return study


def peer_stability(study):
    """Only the sweep, with boosting alone, and scoring 49 pairs of runs a K where we score all."""
    rows = study.lists.rows  # it has no weights, so every user is a row
    matrix = np.ascontiguousarray(study.boosted.final[np.ix_(rows, rows)])
    for k in range(2, 31):
        runs = [kmedoids.fasterpam(matrix, k, random_state=s, n_cpu=1).labels for s in range(RUNS)]
        np.mean([adjusted_rand_score(*pair) for pair in pairwise(runs)])


if __name__ == "__main__":
    done = whole_study()
    ours, peer = side_by_side(whole_study, lambda: peer_stability(done), repeats=3)
    report("All six chapters, against the sweep alone", ours, peer, note="aim: about 1,000 ms")
