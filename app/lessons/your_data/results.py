"""What was found: profiles, other recipes, the choices made, and files to take away."""

from collections.abc import Callable
from functools import partial

from htpy import Node, div

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.work import Work
from centroid_lab.app.state.jobs import once
from centroid_lab.app.state.your_data.analysis import Analysis
from centroid_lab.app.state.your_data.state import YourDataState
from centroid_lab.app.tables.comparison import Trial
from centroid_lab.app.tables.labelled import labelled_csv
from centroid_lab.app.tables.recipe import CHOICES
from centroid_lab.app.tables.script import script_archive
from centroid_lab.app.ui import profile_views as views
from centroid_lab.app.ui.controls import button
from centroid_lab.app.ui.layout import card, grid, note, progress, stack, table
from centroid_lab.app.ui.page import Page
from centroid_lab.app.ui.rendering import part
from centroid_lab.app.ui.report import report
from centroid_lab.app.ui.text import prose
from centroid_lab.app.wording import amount, count, listing, shorten

_TRIAL_HEADINGS = ("Rank", "Scaling", "Distance", "Method", "K", "Stability", "Agreement")


def summary(done: Analysis, show_notes: Callable[[], object]) -> Node:
    """What the result rests on, in sight of the plot: the full list is a scroll away."""
    used, every = done.prepared.columns, done.prepared.table.columns
    names = listing([shorten(column.name, 20) for column in used], 3)
    said = f"Uses {len(used)} of {count(len(every), 'column')}: {names}."
    if unread := sum(len(column.unreadable) for column in used):
        said += f" {count(unread, 'cell')} could not be read."
    return div(".row.summary")[
        note(said), button("See every choice", show_notes, kind="small quiet")
    ]


def profiles(state: YourDataState, done: Analysis) -> Node:
    effects = state.findings.influences

    def effect_card() -> Node:
        if effects is None:
            return card("Each column's effect", progress("Trying without each column", None))
        places = {column.name: at for at, column in enumerate(done.prepared.table.columns)}
        drops = [
            button(
                f"Drop {shorten(effect.column)}",
                partial(state.use_column, places[effect.column], False),
                kind="small",
                content="Idle: drop",
            )
            for effect in effects
        ]
        return (
            card("Each column's effect", views.influence_table(effects, drops)) if effects else None
        )

    def build() -> Node:
        centres = card("Centres", views.heat_map(done.clustering, done.profiles))
        return div[views.profile_cards(done.profiles), grid(centres, effect_card(), narrowest=380)]

    return part("profiles", (done, effects), build)


def comparison(state: YourDataState, done: Analysis) -> Node:
    findings, found = state.findings, state.findings.comparison
    about = prose("your_data", "compare")
    if findings.is_comparing:
        share = found.done / found.total if found else 0
        return stack(about, progress("Trying recipes", share, findings.drop_comparison))
    if not (found and found.trials):
        start = button(
            "Try the recipes", findings.compare, kind="primary", enabled=findings.is_current
        )
        return stack(about, start)
    prepared = done.prepared
    present = prepared.recipe.scale, prepared.method, prepared.distance, done.clustering.k

    def cells(rank: int, trial: Trial) -> list[Node]:
        in_use = (trial.scale, trial.method, trial.distance, trial.k) == present
        use = partial(state.use_trial, trial)
        return [
            *(rank, CHOICES["scale"][trial.scale], CHOICES["distance"][trial.distance]),
            *(
                METHODS[trial.method].title,
                trial.k,
                f"{trial.stability:.0%}",
                f"{trial.agreement:.0%}",
            ),
            *(note(f"{trial.silhouette:.2f}"), note(amount(trial.cost))),
            button(
                f"Use recipe {rank}",
                use,
                kind="small",
                pressed=in_use,
                content="In use" if in_use else "Use",
            ),
        ]

    def build() -> Node:
        rows = [cells(rank, trial) for rank, trial in enumerate(found.trials, 1)]
        sample = "a random sample of " * (found.rows < len(prepared.rows))
        return stack(
            about,
            table("Recipes, best first", [*_TRIAL_HEADINGS, "Silhouette", "Cost", "Choose"], rows),
            note(
                f"{count(len(rows), 'recipe')}, each tried on {sample}{count(found.rows, 'row')}."
            ),
            prose("your_data", "measures"),
        )

    return part("comparison", (found, present), build)


def notes(done: Analysis) -> Node:
    def build() -> Node:
        said = done.clustering.notes
        if done.clustering.verdict is None:
            said.append(f"You chose K = {done.clustering.k}. {done.verdict}")
        rows = views.rows_left_out(done.prepared)
        return stack(views.note_list(said), rows, note("Rows are numbered as in a spreadsheet."))

    return part("notes", (done,), build)


def take_aways(page: Page, state: YourDataState, done: Analysis) -> Node:
    clustering, stem = done.clustering, state.source.stem if state.source else "table"
    files: dict[str, tuple[str, str, str, Callable[[], Work[bytes]]]] = {
        "table": (
            "Table",
            "clusters.csv",
            "text/csv",
            lambda: once(partial(labelled_csv, clustering)),
        ),
        "report": ("Report", "report.html", "text/html", lambda: report(clustering)),
        "script": (
            "Script",
            "script.zip",
            "application/zip",
            lambda: once(partial(script_archive, clustering)),
        ),
    }

    def offer(key: str) -> Node:
        title, ending, media_type, make = files[key]
        job = f"table {key}"

        def download() -> None:
            page.runner.start(
                job, make(), lambda made: page.download(f"{stem}-{ending}", made, media_type)
            )

        return card(
            title,
            prose("your_data", key),
            button(
                f"Download the {key}", download, icon="download", enabled=state.findings.is_current
            ),
            page.runner.busy(job) and progress("Writing", None),
        )

    return div(".take-aways")[grid(*map(offer, files))]
