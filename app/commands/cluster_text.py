"""The result of ``centroid-lab cluster``, for people to read."""

import textwrap
from collections.abc import Iterable
from typing import Any

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.app.wording import count, listing, shorten


def as_text(result: dict[str, Any]) -> Iterable[str]:
    method, labels = METHODS[result["method"]], result["labels"]
    rows = count(len(labels) - labels.count(None), "row")
    yield f"{count(result['k'], 'cluster')} in {rows}, by {method.title}."
    yield f"Cost ({method.cost_name}): {result['cost']:,.6f}".rstrip("0").rstrip(".")
    for number, about in enumerate(result["clusters"], 1):
        typical = shorten(about["typical"], 70)
        yield f"\nCluster {number}: {count(about['size'], 'row')}; most typical is {typical}"
        if "about" in about:
            centre = [f"{shorten(name)} {value}" for name, value in about["centre"].items()]
            yield _wrapped(about["about"], "  ")
            yield _wrapped(f"Centre: {listing(centre, 12)}.", "  ")
    yield "\nWhat was done"
    yield from (_wrapped(note, "- ") for note in result["notes"])
    if "recipes" in result:
        yield "\nRecipes, best first by stability and agreement"
        line = "{:<10}{:<11}{:<10}{:>2}{:>11}{:>11}{:>12}"
        yield line.format(
            "scale", "distance", "method", "K", "stability", "agreement", "silhouette"
        )
        for recipe in result["recipes"][:15]:
            *names, stability, agreement, silhouette, _ = recipe.values()
            yield line.format(*names, f"{stability:.0%}", f"{agreement:.0%}", f"{silhouette:.2f}")
        yield "Silhouettes compare only within one scaling and distance."


def _wrapped(text: str, lead: str) -> str:
    return textwrap.fill(shorten(text, 5_000), 96, initial_indent=lead, subsequent_indent="  ")
