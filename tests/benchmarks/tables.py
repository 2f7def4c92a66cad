"""`centroid-lab cluster`, K chosen for it, as a whole process beside pandas and scikit-learn.

Run with: python -m tests.benchmarks.tables
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from centroid_lab.assets import read_asset
from tests.benchmarks.timing import report, side_by_side

OURS = [sys.executable, "-P", "-m", "centroid_lab.app.cli", "cluster", "--json"]
# The usual script, at its quickest: one start a K, and a sampled silhouette. Unlike ours, it is
# told which columns to skip, and it makes no test against noise.
PEER = """
import json, sys
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

table = pd.read_csv(sys.argv[1]).select_dtypes("number").drop(columns="year", errors="ignore")
X = StandardScaler().fit_transform(table.dropna())
fits = [KMeans(k, random_state=0).fit(X) for k in range(2, 11)]
size = min(len(X), 2000)
best = max(fits, key=lambda fit: silhouette_score(X, fit.labels_, sample_size=size, random_state=0))
print(json.dumps({"k": best.n_clusters, "cost": best.inertia_, "labels": best.labels_.tolist()}))
"""


def write_table(path, rows, spread):
    random = np.random.RandomState(0)
    centres = random.normal(scale=spread, size=(5, 10))
    points = centres[random.randint(5, size=rows)] + random.normal(size=(rows, 10))
    header = ",".join(f"x{column}" for column in range(10))
    np.savetxt(path, points, "%.4f", ",", header=header, comments="")
    return path


def write_untidy_table(path, rows):
    """Seven unequal, skewed clusters, with an ID, a name, a category and some gaps."""
    random = np.random.RandomState(1)
    centres = random.normal(scale=2, size=(7, 10))
    points = centres[random.choice(7, rows, p=np.arange(1, 8) / 28)]
    points = 100 * np.exp((points + random.normal(size=(rows, 10))) / 3)
    points[random.random_sample(points.shape) < 0.001] = np.nan
    lines = ["code,name,city," + ",".join(f"x{column}" for column in range(10))]
    for at, row in enumerate(points):
        lines.append(f"C{at},Name {at},{'ABCD'[at % 4]}," + ",".join(f"{x:.2f}" for x in row))
    path.write_text("\n".join(lines).replace("nan", "NA"))
    return path


def race(case, path, target, repeats):
    results = {}

    def run(name, command):
        results[name] = json.loads(subprocess.check_output([*command, path]))

    ours, peer = partial(run, "ours", OURS), partial(run, "peer", [sys.executable, "-c", PEER])
    seconds = side_by_side(ours, peer, repeats=repeats)
    found = ", ".join(f"{name} K={r['k']} cost {r['cost']:,.1f}" for name, r in results.items())
    report(case, *seconds, target, found)


def growth(path, rows):
    began = time.perf_counter()
    process = subprocess.Popen([*OURS, path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds = time.perf_counter() - began
    print(f"{rows:>7,} x 10: {seconds:5.2f} s, peak {usage.ru_maxrss / 1024:4.0f} MB", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "penguins.csv").write_text(read_asset("data/penguins.csv"), encoding="utf-8")
        race("penguins, 344 rows", folder / "penguins.csv", 3, repeats=5)
        for case, spread in ("clear", 4), ("overlapping", 0.8):
            path = write_table(folder / "long.csv", 100_000, spread)
            race(f"100,000 x 10, 5 {case} clusters", path, 2, repeats=3)
        path = write_untidy_table(folder / "long.csv", 100_000)
        race("100,000 x 10, skewed, with text and gaps", path, 2, repeats=3)
        for rows in 25_000, 50_000, 100_000, 200_000:
            growth(write_table(folder / "long.csv", rows, 4), rows)


if __name__ == "__main__":
    main()
