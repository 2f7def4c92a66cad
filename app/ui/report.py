"""A clustered table as one HTML file, with no scripts and nothing fetched from anywhere."""

import htpy as h
import numpy as np
from markupsafe import Markup

from centroid_lab.algorithms.methods import METHODS
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.tables.clustering import Clustering
from centroid_lab.app.tables.columns import CATEGORY_KINDS
from centroid_lab.app.tables.highlights import groups_of
from centroid_lab.app.tables.influence import influences
from centroid_lab.app.tables.profiles import profiles
from centroid_lab.app.tables.view import view_of
from centroid_lab.app.ui import profile_views as views
from centroid_lab.app.ui.palette import colour
from centroid_lab.app.wording import count, quantity
from centroid_lab.assets import read_asset

_WIDTH, _HEIGHT, _MARGIN = 720, 420, 24
_CROSS_TABLES = 6
_STYLES = ("report/report.css", "styles/profiles.css")


def report(clustering: Clustering) -> Work[bytes]:
    prepared, labels = clustering.prepared, clustering.fit.labels
    method, described = METHODS[prepared.method], profiles(clustering)
    effects = yield from pausing(influences(clustering))
    title = f"{count(clustering.k, 'cluster')} in {prepared.table.name or 'your table'}"
    summary = (
        f"{len(labels):,} of {count(len(prepared.table), 'row')}, clustered by {method.title}. "
        f"The {method.cost_name} is {quantity(clustering.fit.cost)}."
    )
    others = [
        column
        for column in prepared.table.columns
        if column.kind in CATEGORY_KINDS and column not in prepared.columns
    ]
    cross_tables = [
        views.cross_table(column.name, groups_of(column, prepared.rows), labels, clustering.k)
        for column in others[:_CROSS_TABLES]
    ]
    styles = "".join(map(read_asset, _STYLES))
    page = h.html(lang="en")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title[title],
            h.style[Markup(styles)],
        ],
        h.body[
            h.main[
                [h.h1[title], h.p[summary], _picture(clustering)],
                [h.h2["The clusters"], views.profile_cards(described)],
                views.heat_map(clustering, described),
                (h.h2["Each column's effect"], views.influence_table(effects)) if effects else None,
                [h.h2["Other columns, by cluster"], *cross_tables] if cross_tables else None,
                [h.h2["What was done"], views.note_list(clustering.notes)],
                views.rows_left_out(prepared),
                h.p(".note")["Made with Centroid Lab. Rows are numbered as in a spreadsheet."],
            ]
        ],
    ]
    yield str(page).encode("utf-8", errors="replace")


def _picture(clustering: Clustering) -> h.Element:
    view, labels = view_of(clustering.prepared), clustering.fit.labels
    low, high = view.points.min(axis=0), view.points.max(axis=0)
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    zoom = 1 / (((high - low) / room).max() or 1)  # one scale for both axes, or shapes would lie

    def placed(points: np.ndarray) -> list[list[str]]:
        offsets = (points - (low + high) / 2) * zoom * [1, -1]
        return [[f"{x + _WIDTH / 2:.1f}", f"{y + _HEIGHT / 2:.1f}"] for x, y in offsets]

    def dots(cluster: int) -> h.Element:
        members = placed(view.points[labels[view.drawn] == cluster])
        return h.g(fill=colour(cluster))[(h.circle(cx=x, cy=y, r=3) for x, y in members)]

    centres = [
        h.g(".centre")[h.circle(cx=x, cy=y, r=12, stroke=colour(at)), h.text(x=x, y=y)[at + 1]]
        for at, (x, y) in enumerate(placed(view.place(clustering.centers)))
    ]
    axes = f"Across: {view.x_title}." + f" Up: {view.y_title}." * bool(view.y_title)
    return h.figure[
        h.svg(viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label="The rows, by cluster")[
            h.g(opacity="0.7")[map(dots, range(clustering.k))], centres
        ],
        h.figcaption(".note")[f"{view.caption} {axes}"],
    ]
