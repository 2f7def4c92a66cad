"""The words that go with a plot, for a picture that is saved without the page around it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.wording import shorten

# Pixels, on a map of the usual size.
MAP, MEDOID_RADIUS = 350, 11
_LETTER, _LINE = 6.2, 13
_MOST_TRIED = 150
_MOST_CHECKS = 60_000  # names times points; a crowded map has room for few names anyway
_SIDES = {"east": (1, 0), "west": (-1, 0), "south": (0, -1), "north": (0, 1)}
_ANCHORS = {1: "start", 0: "middle", -1: "end"}
_TEXT = Markup('<text x="{:.0f}" y="{:.0f}" text-anchor="{}" font-weight="{}">{}</text>')


@dataclass(frozen=True, eq=False)
class Lettering:
    title: str = ""  # tells a page's plots apart
    axes: tuple[str, str] = ("", "")
    names: Sequence[str] = ()  # one a point
    landmarks: Mapping[str, Array] = field(default_factory=dict)  # named places that are not points
    name_of: Callable[[int], str] | None = None  # a row, as the narration calls it

    def svg(self, scene: Scene, width: int, height: int) -> Markup:
        shapes = list(self._names(scene, width))
        across, up = self.axes
        if self.title:
            shapes.append(_TEXT.format(width - 12, 24, "end", 700, self.title))
        if across:
            shapes.append(_TEXT.format(width - 12, height - 12, "end", 400, f"{across} →"))
        if up:
            shapes.append(_TEXT.format(12, 24, "start", 400, f"↑ {up}"))
        return Markup(
            '<g font-family="sans-serif" font-size="16" fill="#1b2230" stroke="#fff" '
            'stroke-width="3" stroke-linejoin="round" paint-order="stroke">{}</g>'
        ).format(Markup().join(shapes))

    def _names(self, scene: Scene, width: int) -> Iterator[Markup]:
        count = len(scene.points)
        points = np.vstack([scene.points, *self.landmarks.values()])
        names = [*(self.names or [""] * count), *self.landmarks]
        heads = list(range(count, len(points)))
        if self.names and scene.run:
            heads += scene.run.centers.tolist()
        left, _, right, top = scene.box
        pixels = (points - (left, top)) * (1, -1) * width / (right - left)
        for x, y in pixels[count:]:
            yield Markup('<circle cx="{:.0f}" cy="{:.0f}" r="6"/>').format(x, y)
        for row, text, side in name_places(points, scene.box, names, heads):
            (x, y), (across, up) = pixels[row], _SIDES[side]
            gap, weight = (17, 700) if row in heads else (9, 400)
            y += 5 - up * (gap + 7)
            yield _TEXT.format(x + across * gap, y, _ANCHORS[across], weight, text)


@dataclass(frozen=True, eq=False)
class Figure:
    """A plot on the page that can be saved."""

    scene: Scene
    lettering: Lettering
    item: str
    is_main: bool


def name_places(
    points: Array, box: Sequence[float], names: Sequence[str], heads: list[int]
) -> Iterator[tuple[int, str, str]]:
    """Row, text and side: for the heads, and for all others that cover no name and no point."""
    left, bottom, right, _ = box
    spots = (points - (left, bottom)) * MAP / (right - left)
    radii = np.full(len(spots), 4)
    radii[heads] = MEDOID_RADIUS
    taken = np.hstack([spots - radii[:, None], spots + radii[:, None]])
    tried = min(len(names), _MOST_TRIED, _MOST_CHECKS // max(len(names), 1))
    for row in dict.fromkeys([*heads, *range(tried)]):
        if not (text := shorten(names[row], 18)):
            continue
        half = np.array([len(text) * _LETTER + 4, _LINE]) / 2
        centres = spots[row] + (half + radii[row] + 1) * list(_SIDES.values())
        frames = np.hstack([centres - half, centres + half])
        covers = (frames[:, None, :2] < taken[:, 2:]) & (frames[:, None, 2:] > taken[:, :2])
        outside = (frames < 0).any(axis=1) | (frames > MAP).any(axis=1)
        trouble = covers.all(axis=2).sum(axis=1) + len(taken) * outside
        side = int(trouble.argmin())
        if row in heads or not trouble[side]:
            taken = np.vstack([taken, frames[side]])
            yield row, text, list(_SIDES)[side]
