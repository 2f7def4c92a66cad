"""Why two items are as far apart as they are: their edits, their overlap or their columns."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from htpy import Node, div, span

from centroid_lab.algorithms.distances.sequences import Edit, edits
from centroid_lab.algorithms.distances.symbols import sorted_ids, symbols_of
from centroid_lab.app.ui.layout import note
from centroid_lab.app.wording import amount, count, listing

_SHOWN = 120  # symbols; the sentence beneath still counts them all
_EDIT_NAMES = {"replace": "replacement", "insert": "insertion", "delete": "deletion"}
_COLUMN_RULES = {
    "euclidean": "Square the gap in each column, add them up, and take the square root.",
    "manhattan": "Add up the gap in each column.",
    "cosine": "1 minus the cosine of the angle between the two rows.",
    "gower": "The mean gap: a number’s as a share of its column’s range, a category’s as 0 or 1.",
}


def explain_pair(first: Any, second: Any, metric: str) -> Node:
    if metric == "jaccard":
        return _overlap(set(first), set(second))
    if metric == "levenshtein":
        steps = edits(first, second)
        made = [step.action for step in steps]
        kinds = [count(made.count(key), name) for key, name in _EDIT_NAMES.items() if key in made]
        return [_alignment(steps), note(f"{listing(kinds)}." if kinds else "No edits.")]
    steps = tuple(
        Edit("keep" if before == after else "replace", before, after)
        for before, after in zip(symbols_of(first), symbols_of(second), strict=True)
    )
    differing = sum(step.action != "keep" for step in steps)
    told = _COLUMN_RULES.get(metric, f"{differing} of {count(len(steps), 'position')} differ.")
    return [_alignment(steps), note(told)]


def _alignment(steps: Sequence[Edit]) -> Node:
    return div(".pair-alignment")[
        [
            span(class_=step.action)[span[_shown(step.before)], span[_shown(step.after)]]
            for step in steps[:_SHOWN]
        ],
        len(steps) > _SHOWN and "…",
    ]


def _overlap(first: set[Hashable], second: set[Hashable]) -> Node:
    shared, either = len(first & second), len(first | second)
    told = "Two empty sets are 0 apart."
    if either:
        told = f"{shared} shared, of {either} in all: 1 − {shared}/{either} = "
        told += f"{amount(1 - shared / either)}."
    return [
        div(".pair-overlap")[
            _members("First only", first - second, "replace"),
            _members("Both", first & second, "keep"),
            _members("Second only", second - first, "replace"),
        ],
        note(told),
    ]


def _members(title: str, members: Iterable[Hashable], kind: str) -> Node:
    listed = sorted_ids(members)
    shown = [span(class_=kind)[_shown(member)] for member in listed[: _SHOWN // 3]]
    return [span(".note")[title], div[shown or "–", len(listed) > len(shown) and "…"]]


def _shown(symbol: Hashable | None) -> str:
    if isinstance(symbol, float):
        return amount(symbol, 6)
    return "–" if symbol is None else "␣" if symbol == " " else str(symbol)[:40]
