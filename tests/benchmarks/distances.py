"""Distance matrices and the map, against SciPy and scikit-learn."""

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import ClassicalMDS

from centroid_lab.algorithms import distance_matrix, mds
from tests.benchmarks.timing import report, side_by_side


def jaccard(members, each):
    table = np.random.RandomState(members).rand(2_000, members) < each / members
    sets = [set(np.flatnonzero(row).tolist()) for row in table]
    # SciPy is given its 0/1 table ready made, and returns only half of the matrix.
    from_sets, from_table, peer = side_by_side(
        lambda: distance_matrix(sets, "jaccard"),
        lambda: distance_matrix(table, "jaccard"),
        lambda: pdist(table, "jaccard"),
        repeats=3,
    )
    report(f"Jaccard, 2,000 sets, {each} of {members} members", from_sets, peer, target=5)
    report("  the same, as a 0/1 table", from_table, peer, target=5)


def euclidean(columns):
    points = np.random.RandomState(0).normal(size=(5_000, columns))
    times = side_by_side(lambda: distance_matrix(points), lambda: squareform(pdist(points)))
    report(f"Euclidean, 5,000 x {columns}", *times)


def classical_mds():
    matrix = distance_matrix(np.random.RandomState(0).rand(2_000, 60) < 0.2, "jaccard")
    peer = ClassicalMDS(metric="precomputed")
    times = side_by_side(lambda: mds(matrix), lambda: peer.fit_transform(matrix), repeats=2)
    report("Classical MDS, 2,000 items", *times)


if __name__ == "__main__":
    for members, each in [(30, 6), (50, 10), (200, 10), (500, 8), (2_000, 40)]:
        jaccard(members, each)
    for columns in (2, 10, 100):
        euclidean(columns)
    classical_mds()
