"""What the first lesson lays over its plot."""

from htpy import Node, b, div, span

from centroid_lab.app.plots.axes import at, ticks
from centroid_lab.app.plots.cost_chart import polyline
from centroid_lab.app.plots.scene import Scene
from centroid_lab.app.state.games import TOLERANCE, Games
from centroid_lab.app.state.placement import plane_distances
from centroid_lab.app.ui.palette import chip, colour_style
from centroid_lab.app.wording import amount


def distances(scene: Scene, row: int | None) -> Node:
    """A point's distance to each centre, with a line to each."""
    if row is None or not len(scene.centers):
        return None
    x, y = scene.points[row]
    lengths = plane_distances(scene.points[[row]], scene.centers, scene.method)[:, 0]
    lines = [
        polyline(
            scene.box, [x, to_x, to_x], [y, y if scene.method == "kmedians" else to_y, to_y], "thin"
        )
        for to_x, to_y in scene.centers
    ]
    left, bottom, right, top = scene.box
    across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
    corner = {"leftward": across > 0.5, "upward": up < 0.25 or 0.5 < up < 0.75}
    return [
        lines,
        div(".mark.ring", style=at(scene.box, x, y)),
        div(class_=["tip", corner], style=at(scene.box, x, y), role="tooltip")[
            div[f"Distance from point {row + 1}"],
            [
                span[chip(label), (b if label == lengths.argmin() else span)[amount(length)]]
                for label, length in enumerate(lengths)
            ],
        ],
    ]


def scale_bar(scene: Scene) -> Node:
    """A round length, so that the distances and errors on the page have a meaning."""
    width = scene.box[2] - scene.box[0]
    length, label = list(ticks(0, width, 12).items())[1]
    unit = "unit" if length == 1 else "units"
    return div(".scale", style=f"width:{100 * length / width:.2f}%")[f"{label} {unit}"]


def game_marks(games: Games, scene: Scene) -> Node:
    box, state = scene.box, games.state
    if games.asked is not None:
        return div(".mark.ring.asked", style=at(box, *scene.centers[games.asked]))
    if games.guess:
        ends = games.guess.position, scene.centers[games.guess.centroid]
        return [
            polyline(box, [end[0] for end in ends], [end[1] for end in ends], "thin"),
            div(".mark.dot.own", style=at(box, *games.guess.position))[span["your guess"]],
        ]
    if state.game != "hole":
        return None
    width = f"width:{200 * TOLERANCE}%;"
    return [
        div(".mark.tolerance", style=at(box, *position) + width + colour_style(label))
        for label, position in enumerate(state.positions_at(0))
    ]
