"""A clustered table described in HTML, for both the lesson and its report."""

from collections.abc import Sequence

from htpy import Element, Node, div, li, p, span, strong, table, tbody, td, th, thead, tr, ul

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.clustering import Clustering
from centroid_lab.app.tables.highlights import Groups
from centroid_lab.app.tables.influence import Influence
from centroid_lab.app.tables.prepare import Prepared
from centroid_lab.app.tables.profiles import Profile
from centroid_lab.app.ui.palette import chip, colour_style
from centroid_lab.app.wording import ROWS_NAMED, count, shorten

MOST_COLUMNS = 40  # a wider table shows only those that differ most between clusters
_FULL_CONTRAST = 2  # standard deviations at which a heat map's cell is darkest
_CENTRES = {"kmeans": "mean", "kmedians": "median", "kmodes": "commonest value"}


def data_table(name: str, head: Sequence[Node], rows: Sequence[Node]) -> Element:
    """A table that scrolls by itself, also by keyboard, when the page is too narrow."""
    return div(".data-table", role="group", aria_label=name, tabindex=0)[
        table[thead[tr[(th(scope="col")[cell] for cell in head)]], tbody[rows]]
    ]


def profile_cards(profiles: Sequence[Profile]) -> Element:
    total = sum(profile.size for profile in profiles)
    return ul(".profiles")[
        (
            li(style=colour_style(cluster))[
                p[
                    chip(cluster),
                    " ",
                    strong[count(profile.size, "row")],
                    f" ({profile.size / total:.0%})",
                ],
                p[profile.sentence],
                p(".note")[f"Most typical: {profile.typical_name}"],
            ]
            for cluster, profile in enumerate(profiles)
        )
    ]


def heat_map(clustering: Clustering, profiles: Sequence[Profile]) -> Node:
    """Columns down, clusters across; each cell holds the centre in original units."""
    columns = clustering.prepared.columns
    traits = list(zip(*(profile.traits for profile in profiles), strict=True))
    contrasts = [[trait.contrast for trait in row] for row in traits]
    shown = sorted(range(len(columns)), key=lambda at: -max(map(abs, contrasts[at])))[:MOST_COLUMNS]
    # Columns that peak in the same cluster sit together, so that blocks show.
    shown.sort(key=lambda at: (contrasts[at].index(max(contrasts[at])), at))
    rows = [
        tr[
            th(scope="row")[shorten(columns[at].name)],
            (td(".tinted", style=_heat(trait.contrast))[trait.centre] for trait in traits[at]),
        ]
        for at in shown
    ]
    kinds = {column.kind for column in columns}
    centre = _CENTRES.get(clustering.prepared.method, "medoid's value")
    meanings = [
        f"Numbers are each cluster's {centre}, in the table's own units." * ("number" in kinds),
        "A yes-or-no column shows the share of yes." * ("flag" in kinds),
        "A category shows its commonest value." * bool(kinds - {"number", "flag"}),
        "Red is above the table's average, and blue below.",
        f"These {len(shown)} of the {len(columns)} columns differ most."
        * (len(shown) < len(columns)),
    ]
    head = ["Column", *map(chip, range(len(profiles)))]
    return data_table("Cluster centres", head, rows), p(".note")[" ".join(filter(None, meanings))]


def influence_table(influences: Sequence[Influence], actions: Sequence[Node] = ()) -> Node:
    """`actions` are shown beside the idle columns, in place of the word."""
    ranked = sorted(enumerate(influences), key=lambda pair: -pair[1].separation)
    if len(ranked) > MOST_COLUMNS:
        ranked = ranked[: MOST_COLUMNS // 2] + ranked[-MOST_COLUMNS // 2 :]
    rows = [
        tr[
            th(scope="row")[shorten(each.column)],
            _bar(each.separation),
            _bar(each.moved),
            td[(actions[at] if actions else "idle") if each.idle else None],
        ]
        for at, each in ranked
    ]
    head = ["Column", "Separates", "Without it", span(".unseen")["Idle"]]
    meaning = (
        "“Separates” is the share of the column's variation that lies between clusters. “Without "
        "it” is the share of rows that change cluster if it is dropped. A column is idle when "
        "these are under 10% and 5%."
    )
    if len(ranked) < len(influences):
        meaning += f" Only the top and bottom {MOST_COLUMNS // 2} columns are shown."
    return data_table("Each column's effect", head, rows), p(".note")[meaning]


def cross_table(
    name: str, groups: Groups, labels: Array, k: int, heads: Sequence[Node] = ()
) -> Element:
    """Rows of each value by cluster. `heads` stand in for the values' names."""
    counts = groups.by_cluster(labels, k).tolist()
    rows = [
        tr[th(scope="row")[head], _shares(row)]
        for head, row in zip(heads or map(shorten, groups.names), counts, strict=True)
    ]
    return data_table(f"{shorten(name)} by cluster", [shorten(name), *map(chip, range(k))], rows)


def note_list(notes: Sequence[str]) -> Element:
    return ul(".choices-made", tabindex="-1")[(li[note] for note in notes)]


def rows_left_out(prepared: Prepared) -> Node:
    """In full, each list of rows that a note had to cut short."""
    return [
        div(".left-out", tabindex=0, role="group", aria_label="Rows left out")[
            f"Every row left out for {why}: ",
            ", ".join(map(str, prepared.table.row_numbers[rows].tolist())),
        ]
        for why, rows in prepared.left_out.items()
        if len(rows) > ROWS_NAMED
    ]


def _shares(counts: list[int]) -> Node:
    tints = [f"--tint:{0.45 * count / sum(counts):.0%}" for count in counts]
    return [
        td(".tinted", style=f"{colour_style(cluster)};{tints[cluster]}")[f"{count:,}"]
        for cluster, count in enumerate(counts)
    ]


def _heat(contrast: float) -> str:
    strength = min(abs(contrast) / _FULL_CONTRAST, 1) * 0.6
    return f"--colour:{'#de493c' if contrast > 0 else '#387adf'};--tint:{strength:.0%}"


def _bar(share: float) -> Element:
    return td(".gauge", style=f"--share:{share:.0%}")[f"{share:.0%}"]
