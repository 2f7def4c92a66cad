"""The clustering engine: arrays in, immutable results out.

To learn how the methods work, read these in order:

    step.py                       what a run yields
    loop.py                       assign and update, the loop that four methods share
    k_means.py                    a distance and a centre, which is all that a method is
    k_medians.py, k_modes.py, k_medoids.py
    pam_build.py, pam_swap.py     the only other algorithm
    starts.py, elbow_rule.py      where to begin, and how to choose K

`search/` only repeats these and makes them fast, and can be skipped.
"""

from centroid_lab.algorithms.choosing_k.agreement import adjusted_rand as adjusted_rand
from centroid_lab.algorithms.choosing_k.consensus import Consensus as Consensus
from centroid_lab.algorithms.choosing_k.consensus import consensus as consensus
from centroid_lab.algorithms.choosing_k.consensus import consensus_work as consensus_work
from centroid_lab.algorithms.choosing_k.findings import Findings as Findings
from centroid_lab.algorithms.choosing_k.separation import calinski_harabasz as calinski_harabasz
from centroid_lab.algorithms.choosing_k.separation import silhouette as silhouette
from centroid_lab.algorithms.choosing_k.stability import Stability as Stability
from centroid_lab.algorithms.choosing_k.stability import stability as stability
from centroid_lab.algorithms.choosing_k.stability import stability_sweep as stability_sweep
from centroid_lab.algorithms.choosing_k.survey import suggest_k as suggest_k
from centroid_lab.algorithms.choosing_k.survey import survey as survey
from centroid_lab.algorithms.choosing_k.verdict import Verdict as Verdict
from centroid_lab.algorithms.choosing_k.verdict import verdict as verdict
from centroid_lab.algorithms.datasets import SHAPES as SHAPES
from centroid_lab.algorithms.datasets import Dataset as Dataset
from centroid_lab.algorithms.datasets import make_dataset as make_dataset
from centroid_lab.algorithms.distances import distance_matrix as distance_matrix
from centroid_lab.algorithms.distances.mixed import gower as gower
from centroid_lab.algorithms.distances.symbols import distinct_items as distinct_items
from centroid_lab.algorithms.elbow_rule import find_elbow as find_elbow
from centroid_lab.algorithms.k_means import kmeans as kmeans
from centroid_lab.algorithms.k_means import means as means
from centroid_lab.algorithms.k_means import squared_distances as squared_distances
from centroid_lab.algorithms.k_medians import kmedians as kmedians
from centroid_lab.algorithms.k_medians import manhattan_distances as manhattan_distances
from centroid_lab.algorithms.k_medians import medians as medians
from centroid_lab.algorithms.k_medoids import central_members as central_members
from centroid_lab.algorithms.k_medoids import kmedoids as kmedoids
from centroid_lab.algorithms.k_medoids import medoid_distances as medoid_distances
from centroid_lab.algorithms.k_modes import kmodes as kmodes
from centroid_lab.algorithms.k_modes import mismatches as mismatches
from centroid_lab.algorithms.k_modes import modes as modes
from centroid_lab.algorithms.loop import assign as assign
from centroid_lab.algorithms.manhattan_cells import manhattan_cells as manhattan_cells
from centroid_lab.algorithms.mds import mds as mds
from centroid_lab.algorithms.methods import METHODS as METHODS
from centroid_lab.algorithms.methods import Method as Method
from centroid_lab.algorithms.pam_build import build as build
from centroid_lab.algorithms.pam_swap import pam as pam
from centroid_lab.algorithms.runs import Runs as Runs
from centroid_lab.algorithms.runs import many_runs as many_runs
from centroid_lab.algorithms.search.best import Elbow as Elbow
from centroid_lab.algorithms.search.best import best_fit as best_fit
from centroid_lab.algorithms.search.best import best_fit_search as best_fit_search
from centroid_lab.algorithms.search.best import elbow as elbow
from centroid_lab.algorithms.search.best import elbow_sweep as elbow_sweep
from centroid_lab.algorithms.starts import MEDOID_START_RULES as MEDOID_START_RULES
from centroid_lab.algorithms.starts import START_RULES as START_RULES
from centroid_lab.algorithms.starts import choose_start as choose_start
from centroid_lab.algorithms.starts import choose_starts as choose_starts
from centroid_lab.algorithms.step import Step as Step
from centroid_lab.algorithms.voronoi import voronoi as voronoi
from centroid_lab.algorithms.work import Work as Work
from centroid_lab.algorithms.work import finish as finish
