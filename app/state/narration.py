"""One sentence for each step of a run, with its numbers."""

from collections.abc import Callable

import numpy as np

from centroid_lab.algorithms import METHODS
from centroid_lab.app.state.run import Run
from centroid_lab.app.wording import amount, amounts_apart, count, listing, subtraction


def center_noun(method: str) -> str:
    if METHODS[method].takes_distances:
        return "medoid"
    return {"kmedians": "centre", "kmodes": "mode"}.get(method, "centroid")


def next_action(run: Run, item: str = "point", center: str = "") -> str:
    """What Step will do, in a few words. `center` replaces the method's own word for one."""
    if run.converged:
        return "done"
    return {
        "assign": f"assign {item}s",
        "update": f"update {center or center_noun(run.task.method)}s",
        "swap": "swap a medoid",
    }[run.next_phase]


def narrate(run: Run, item: str = "point", name_of: Callable[[int], str] | None = None) -> str:
    """`item` is what is being clustered. `name_of` names one by its row, for swaps."""
    center = center_noun(run.task.method)
    step, previous = run.step, run.previous
    if step is None:
        return (
            f"{count(run.k, center)} placed. "
            f"Press Step to give each {item} to its nearest {center}."
        )
    if previous is None:
        told = f"Each {item} joined its nearest {center}; the error is {amount(step.cost)}."
    elif step.swap:
        outgoing, incoming = map(name_of or (lambda row: f"{item} {row + 1}"), step.swap)
        number = run.centers.tolist().index(step.swap[1]) + 1
        old, new, gain = subtraction(previous.cost, step.cost)
        told = (
            f"Swapped medoid {number} from {outgoing} to {incoming}, a gain of {gain}; "
            f"error fell from {old} to {new}."
        )
    elif step.phase == "update":
        told = f"{_moves(run, center)}; {_change(previous.cost, step.cost)}."
    elif step.converged:
        told = f"No {item} switched, so the error stays at {amount(step.cost)}."
    else:
        told = f"{count(len(run.switched), item)} switched; {_change(previous.cost, step.cost)}."
    if step.converged and run.task.method == "pam":
        told += " No other swap helps."
    return told + _empty_clusters(run, center, item) + " Converged!" * step.converged


def _moves(run: Run, center: str) -> str:
    differs = run.centers != run.centers_at(run.cursor - 1)
    moved = int(np.count_nonzero(differs.reshape(run.k, -1).any(axis=1)))
    method = METHODS[run.task.method]
    goal = "most central member" if method.takes_distances else method.center_name
    if not moved:
        return f"No {center} had to move"
    whose = "its cluster’s" if moved == 1 else "their cluster’s"
    return f"{count(moved, center)} moved to {whose} {goal}"


def _change(before: float, after: float) -> str:
    old, new = amounts_apart(before, after)
    return f"error stays at {new}" if old == new else f"error fell from {old} to {new}"


def _empty_clusters(run: Run, center: str, item: str) -> str:
    numbers = [label + 1 for label in run.empty]
    if not numbers:
        return ""
    if len(numbers) == 1:
        return f" Cluster {numbers[0]} is empty: its {center} won no {item}s, so it stays put."
    return f" Clusters {listing(numbers)} are empty: their {center}s won no {item}s, so stay put."
