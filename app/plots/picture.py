"""A scene as one SVG: for thumbnails, for saving, and for the moment before Python has loaded."""

import numpy as np
from markupsafe import Markup

from centroid_lab.algorithms.step import Array
from centroid_lab.app.plots.scene import Scene, point_size
from centroid_lab.app.ui.palette import colour, text_on

_WIDTH = 750  # of the drawing, in its own units: about the pixels of the live plot


def picture(scene: Scene, label: str = "", *, zoom: float = 1, most_points: int = 5_000) -> Markup:
    """`zoom` enlarges the marks; a thumbnail wants 3 to 6. With no `label` it is decoration."""
    left, bottom, right, top = scene.box
    scale = _WIDTH / (right - left)

    def placed(points: Array) -> list[str]:
        pixels = ((np.reshape(points, (-1, 2)) - (left, top)) * (scale, -scale)).round().astype(int)
        return [f"{x} {y}" for x, y in pixels.tolist()]

    drawn = _thinned(len(scene.points), most_points)
    size = point_size(len(drawn)) * zoom
    shapes = []
    for index, cell in enumerate(scene.cells()):
        outline = f'fill="{colour(index)}" fill-opacity=".1" stroke-opacity=".35"'
        shapes.append(len(cell) and _path(f"M{'L'.join(placed(cell))}z", index, zoom, outline))
    # An L-shaped error line is two lines, n rows apart.
    lines = scene.lines()
    kept = np.isin(np.arange(len(lines[0])) % max(len(scene.points), 1), drawn)
    begin, end, line_labels = (each[kept] for each in lines)
    for index in np.unique(line_labels):
        ends = zip(
            placed(begin[line_labels == index]), placed(end[line_labels == index]), strict=True
        )
        shapes.append(_path("".join(f"M{a}L{b}" for a, b in ends), index, 1, 'opacity=".3"'))
    points, labels = scene.points[drawn], scene.shown_labels()[drawn]
    for index in np.unique(labels):  # a line of no length, with round ends, is a dot
        dots = "".join(f"M{place}h0" for place in placed(points[labels == index]))
        shapes.append(_path(dots, index, size, 'opacity=".9"'))
    if scene.trails is not None and "trails" in scene.layers:
        for index, trail in enumerate(np.swapaxes(scene.trails, 0, 1)):
            dashes = f'stroke-dasharray="1 {6 * zoom}"'
            shapes.append(_path(f"M{'L'.join(placed(trail))}", index, 3 * zoom, dashes))
    for index, mark in scene.marks().items():
        shapes.append(_path(f"M{placed(mark)[0]}m-7 -7l14 14m0 -14l-14 14", index, 4))
    if "centroids" in scene.layers:
        shapes += [
            _centroid(place, i, zoom, scene.has_medoids)
            for i, place in enumerate(placed(scene.centers))
        ]

    naming = Markup('role="img" aria-label="{}"').format(label) if label else 'aria-hidden="true"'
    return Markup(
        f'<svg class="picture" xmlns="http://www.w3.org/2000/svg" {naming} fill="none" '
        f'viewBox="0 0 {_WIDTH} {(top - bottom) * scale:.0f}" stroke-linecap="round">'
        f"{''.join(shape for shape in shapes if shape)}</svg>"
    )


def _thinned(count: int, most: int) -> Array:
    """Row numbers, picked at random: every other row could miss whole clusters."""
    return np.sort(np.random.RandomState(0).permutation(count)[:most])


def _path(outline: str, label: int, width: float, extra: str = "") -> str:
    return f'<path d="{outline}" stroke="{colour(label)}" stroke-width="{width:.3g}" {extra}/>'


def _centroid(place: str, label: int, zoom: float, is_medoid: bool) -> str:
    number = (
        f'<text y="5" fill="{text_on(label)}" text-anchor="middle" '
        f'font-family="sans-serif" font-size="14" font-weight="700">{label + 1}</text>'
    )
    return (
        f'<g transform="translate({place}) scale({zoom**0.7:.3g})">'
        f'<rect x="-14" y="-14" width="28" height="28" rx="{5 if is_medoid else 14}" '
        f'fill="{colour(label)}" stroke="#fff" stroke-width="3"/>{number * (zoom < 2)}</g>'
    )
