"""A short script that gets the same clusters from scikit-learn, `kmedoids` or `kmodes`."""

import io
import zipfile
from collections import deque

import numpy as np

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.app.tables.cleaning import commonest_code
from centroid_lab.app.tables.clustering import MEDOID_SAMPLE, Clustering
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.tables.prepare import Prepared, encoding_of, label_codes
from centroid_lab.app.tables.profiles import typical_rows
from centroid_lab.app.tables.safe_csv import as_safe_text, write_csv

_SCALERS = {"standard": "StandardScaler", "minmax": "MinMaxScaler", "robust": "RobustScaler"}
_NEAREST = "labels, cost = gaps.argmin(axis=1), gaps.min(axis=1).sum()"
_TAILS = "low, high = table[numbers].quantile(0.05), table[numbers].quantile(0.95)"
_OUTLIERS = {
    "keep": [],
    "drop": [
        "scores = preprocessing.scale(table[numbers])",
        "table = table[(abs(scores) <= 3).all(axis=1)]",
    ],
    "trim": [
        _TAILS,
        "table = table[((table[numbers] >= low) & (table[numbers] <= high)).all(axis=1)]",
    ],
    "clip": [_TAILS, "table[numbers] = table[numbers].clip(low, high, axis=1)"],
}


def script_data(clustering: Clustering) -> bytes:
    """The chosen columns as they were read, in the plain form that the script loads."""
    columns = clustering.prepared.chosen
    cells = [
        [None if value != value else value for value in column.numbers.values.tolist()]
        if column.kind == "number"
        else np.array([*column.levels, ""], object)[column.codes].tolist()
        for column in columns
    ]
    return write_csv([[column.name for column in columns], *zip(*cells, strict=True)])


def script_archive(clustering: Clustering) -> bytes:
    """The script and its data as one zip file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("reproduce.py", script(clustering, "data.csv"))
        archive.writestr("data.csv", script_data(clustering))
    return packed.getvalue()


def script(clustering: Clustering, data_name: str) -> str:
    """Python that reads `data_name` from its own folder and works out `clusters` and `cost`."""
    prepared = clustering.prepared
    body = [
        *_reading(prepared, data_name),
        *_cleaning(prepared),
        "",
        *_encoding(prepared),
        "",
        *_fitting(clustering),
        "",
        "clusters = pd.Series(labels + 1, index=table.index)  # rows left out are absent",
        f'print("{METHODS[prepared.method].cost_name}:", cost)  # {clustering.fit.cost:.10g}',
        "print(clusters.value_counts().sort_index())",
    ]
    code = "\n".join(body)
    modules = ("cluster", "decomposition", "metrics", "preprocessing")
    sklearn = ", ".join(module for module in modules if f" {module}." in code.replace("(", " "))
    extra = {"kmodes": "kmodes", "kmedoids": "kmedoids", "pam": "kmedoids"}.get(prepared.method, "")
    imports = ["import kmedoids"] * (extra == "kmedoids")
    imports += ["import numpy as np", "import pandas as pd"]
    imports += ["from kmodes.kmodes import KModes"] * (extra == "kmodes")
    imports += [f"from sklearn import {sklearn}"] * bool(sklearn)
    needs = f"pip install pandas scikit-learn {extra}".strip()
    top = [f'"""Reproduces a clustering from Centroid Lab. Needs: {needs}"""', ""]
    return "\n".join([*top, "from pathlib import Path", "", *imports, "", code, ""])


def _name(column: Column) -> str:
    return repr(as_safe_text(column.name))


def _names(columns: list[Column]) -> str:
    return f"[{', '.join(map(_name, columns))}]"


def _numbers(columns: tuple[Column, ...]) -> list[Column]:
    return [column for column in columns if column.kind == "number"]


def _reading(prepared: Prepared, data_name: str) -> list[str]:
    numbers = _numbers(prepared.chosen)
    lines = [
        f"path = Path(__file__).with_name({data_name!r})",
        'table = pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""])',
    ]
    if numbers:
        lines += [f"numbers = {_names(numbers)}", "table[numbers] = table[numbers].astype(float)"]
    return lines


def _cleaning(prepared: Prepared) -> list[str]:
    recipe, lines = prepared.recipe, []
    has_numbers = bool(_numbers(prepared.chosen))
    if recipe.missing == "drop":
        lines.append("table = table.dropna()")
    else:
        fill = recipe.fill if recipe.missing == "fixed" else f"table[numbers].{recipe.missing}()"
        lines += [f"table[numbers] = table[numbers].fillna({fill})"] * has_numbers
        for column in prepared.chosen:
            if column.kind != "number" and (column.codes < 0).any():
                level = as_safe_text(column.levels[commonest_code(column)])
                lines.append(f"table = table.fillna({{{_name(column)}: {level!r}}})")
    lines += _OUTLIERS[recipe.outliers] * has_numbers
    if dropped := [column for column in prepared.chosen if column not in prepared.columns]:
        lines.append(f"table = table.drop(columns={_names(dropped)})  # collinear")
    return lines


def _encoding(prepared: Prepared) -> list[str]:
    recipe, distance, gower = prepared.recipe, prepared.distance, prepared.distance == "gower"
    if distance == "hamming":
        return ["X = np.column_stack([pd.factorize(table[name])[0] for name in table])"]
    lines, scaled, one_hot = [], [], False
    binary = [c for c in prepared.columns if c.kind == "flag" and c.levels == ["0", "1"]]
    if binary:
        lines += [f"binary = {_names(binary)}", "table[binary] = table[binary].astype(int)"]
    for column in prepared.columns:
        how, cells = encoding_of(column, recipe, distance), f"table[{_name(column)}]"
        if how != "number" and column not in binary:
            order = label_codes(column).argsort() if how == "codes" else range(len(column.levels))
            levels = [as_safe_text(column.levels[at]) for at in order]
            codes = "" if how == "onehot" else ".codes"
            lines.append(f"{cells} = pd.Categorical({cells}, {levels}){codes}")
        if gower and how == "ordered":
            lines.append(f'{cells} = {cells}.rank(method="dense")')
        scaled += [column] * (how not in ("flag", "onehot"))
        one_hot |= how == "onehot"
    scaler = "MinMaxScaler" if gower else _SCALERS.get(recipe.scale)
    if scaled and scaler:
        names = "numbers" if scaled == _numbers(prepared.chosen) else _names(scaled)
        lines.append(f"table[{names}] = preprocessing.{scaler}().fit_transform(table[{names}])")
    if one_hot:
        weight = ' / (2 if table[name].dtype == "category" else 1)' * gower
        lines.append(f"parts = [pd.get_dummies(table[[name]]){weight} for name in table]")
    lines.append("X = np.hstack(parts).astype(float)" if one_hot else "X = table.to_numpy(float)")
    if gower:
        lines.append(f"X = X / {len(prepared.columns)}  # Manhattan distance on this is Gower's")
    if recipe.pca:
        lines.append(f'X = decomposition.PCA({recipe.pca}, svd_solver="full").fit_transform(X)')
        ends = f"X[{prepared.points.argmax(axis=0).tolist()}, range({recipe.pca})]"
        lines.append(f"X *= np.sign({ends})  # an axis may come out pointing either way")
    return lines


def _fitting(clustering: Clustering) -> list[str]:
    method, k = clustering.prepared.method, clustering.k
    if clustering.fit.medoids is not None:
        return _medoid_fitting(clustering)
    if method == "kmeans":
        fit = [
            f"model = cluster.KMeans({k}, init=start, n_init=1, tol=0).fit(X)",
            "labels, cost = model.labels_, model.inertia_",
        ]
    elif method == "kmodes":
        fit = [
            f"model = KModes({k}, init=start, n_init=1).fit(X)",
            "labels = model.predict(X)",
            "cost = (X != model.cluster_centroids_[labels]).sum()",
        ]
    else:
        fit = [
            "centres, before = start, None  # scikit-learn has no k-medians, so here is the loop",
            "while not np.array_equal(centres, before):",
            '    gaps = metrics.pairwise_distances(X, centres, metric="manhattan")',
            f"    {_NEAREST}",
            "    before = centres",
            f"    centres = np.array([np.median(X[labels == j], axis=0) for j in range({k})])",
        ]
    return [*_start(clustering), *fit]


def _start(clustering: Clustering) -> list[str]:
    """The most typical rows make a short start, but only if they lead to the same ending."""
    prepared, rows = clustering.prepared, typical_rows(clustering)
    if prepared.method == "kmeans":
        end = deque(METHODS["kmeans"].run(prepared.points, prepared.points[rows]), maxlen=1)[0]
        gaps = np.sort(METHODS["kmeans"].distances(prepared.points, prepared.points[rows]), axis=0)
        is_tied = np.isclose(gaps[:1], gaps[1:2], 1e-9, 0).any()  # rounding would decide the run
        if np.array_equal(end.labels, clustering.fit.labels) and not is_tied:
            return ["# Start from each cluster's most typical row.", f"start = X[{rows.tolist()}]"]
    return [
        "# Other starts can end elsewhere, so start from the centres that Centroid Lab found.",
        "start = np.array([",
        *(f"    {centre}," for centre in _centres(clustering)),
        "])",
    ]


def _centres(clustering: Clustering) -> list[list[float]]:
    """The centres in the terms of the script's X."""
    prepared, centres = clustering.prepared, clustering.centers
    if prepared.method == "kmodes":  # pandas numbers values in order of first appearance
        seen = [list(dict.fromkeys(codes)) for codes in prepared.points.T.tolist()]
        return [[s.index(v) for s, v in zip(seen, row, strict=True)] for row in centres.tolist()]
    return [row.tolist() for row in centres]


def _medoid_fitting(clustering: Clustering) -> list[str]:
    prepared, seed = clustering.prepared, clustering.sample_seed
    assert clustering.fit.medoids is not None
    metric = prepared.distance.replace("gower", "manhattan")
    run = "pam" if prepared.method == "pam" else "alternating"
    sample = "np.arange(len(X))"
    if seed is not None:
        sample = f"np.sort(np.random.RandomState({seed}).permutation(len(X))[:{MEDOID_SAMPLE}])"
    zero_rows = metric == "cosine" and not prepared.points.any(axis=1).all()
    return [
        *["X = X.astype(bool)"] * (metric == "jaccard"),
        *["X = np.column_stack([X, ~X.any(axis=1)])  # rows of zeros are alike"] * zero_rows,
        f"fitted = {sample}",
        f'distances = metrics.pairwise_distances(X[fitted], metric="{metric}")',
        "# Other starts can end elsewhere, so start from the medoids that Centroid Lab found.",
        f"start = np.searchsorted(fitted, {clustering.fit.medoids.tolist()})",
        f"medoids = fitted[kmedoids.{run}(distances, start).medoids]",
        f'gaps = metrics.pairwise_distances(X, X[medoids], metric="{metric}")',
        _NEAREST,
    ]
