"""What each cluster is like, in the table's own units and words."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.scaling import standard
from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.clustering import Clustering
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.wording import listing, quantity, shorten

_NOTABLE = 0.4  # standard deviations from the overall mean that are worth a mention
_STRONG = 1.2


@dataclass(frozen=True)
class Trait:
    """One cluster in one column."""

    centre: str  # in original units: "3,710", "Biscoe (98%)" or "64%"
    contrast: float  # from the whole table, in standard deviations
    phrase: str


@dataclass(frozen=True)
class Profile:
    size: int
    typical: int  # the medoid, or the row nearest the centre, as a position in `prepared.rows`
    typical_name: str  # "row 17 (Ada)"
    traits: tuple[Trait, ...]  # one for each column used
    sentence: str


def profiles(clustering: Clustering) -> list[Profile]:
    prepared, labels = clustering.prepared, clustering.fit.labels
    scores = standard(prepared.values)
    basket = all(column.kind == "flag" for column in prepared.columns) and scores.shape[1] > 4
    found = []
    for cluster, typical in enumerate(typical_rows(clustering).tolist()):
        inside = labels == cluster
        traits = tuple(
            _trait(column, values, float(score[inside].mean()), inside, typical, prepared.method)
            for column, values, score in zip(
                prepared.columns, prepared.values.T, scores.T, strict=True
            )
        )
        sentence = _top_items(prepared.columns, traits) if basket else _sentence(traits)
        name = name_row(clustering, typical)
        found.append(Profile(int(inside.sum()), typical, name, traits, sentence))
    return found


def typical_rows(clustering: Clustering) -> Array:
    """For each cluster, its medoid or its member nearest to the centre."""
    fit, prepared = clustering.fit, clustering.prepared
    if fit.medoids is not None:
        return fit.medoids
    gaps = METHODS[prepared.method].distances(prepared.points, clustering.centers)
    inside = fit.labels == np.arange(clustering.k)[:, None]
    nearest: Array = np.where(inside, gaps, np.inf).argmin(axis=1)
    return nearest


def name_row(clustering: Clustering, position: int) -> str:
    """A row's number in the file, and its name if the table has a column of names."""
    table, row = clustering.prepared.table, clustering.prepared.rows[position]
    names = [column.cells[row].strip() for column in table.columns if column.kind == "label"]
    name = next((name for name in names if not name.isdecimal()), "")
    return f"row {table.row_numbers[row]}" + f" ({shorten(name)})" * bool(name)


def _trait(
    column: Column, values: Array, score: float, inside: Array, typical: int, method: str
) -> Trait:
    name, members = shorten(column.name), values[inside]
    if column.kind == "number":
        centre = members.mean() if method == "kmeans" else values[typical]
        centre = np.median(members) if method == "kmedians" else centre
        degree = "much " * (abs(score) >= _STRONG) + ("higher" if score > 0 else "lower")
        return Trait(quantity(centre, column.numbers.unit, values.std()), score, f"{degree} {name}")
    if column.kind == "flag":
        level = shorten(column.levels[1])
        phrase = f"{name} = {level} in {members.mean():.0%} (against {values.mean():.0%} overall)"
        return Trait(f"{members.mean():.0%}", score, phrase)
    code = int(np.bincount(members.astype(np.intp)).argmax())
    share, overall = float((members == code).mean()), float((values == code).mean())
    level = shorten(column.levels[code])
    contrast = max(share - overall, 0) / (np.sqrt(overall * (1 - overall)) or 1)
    phrase = f"{name} = {level} in {share:.0%} (against {overall:.0%} overall)"
    return Trait(f"{level} ({share:.0%})", contrast, phrase)


def _sentence(traits: tuple[Trait, ...]) -> str:
    strongest = sorted(traits, key=lambda trait: -abs(trait.contrast))[:3]
    phrases = [trait.phrase for trait in strongest if abs(trait.contrast) >= _NOTABLE]
    return f"Set apart by {listing(phrases)}." if phrases else "Close to the table's average."


def _top_items(columns: tuple[Column, ...], traits: tuple[Trait, ...]) -> str:
    ranked = sorted(zip(columns, traits, strict=True), key=lambda pair: -pair[1].contrast)[:4]
    items = [
        f"{shorten(column.name)} {trait.centre}"
        for column, trait in ranked
        if trait.contrast >= _NOTABLE
    ]
    return (
        f"Top picks, compared with the rest: {listing(items)}."
        if items
        else "Picks nothing much more than the rest do."
    )
