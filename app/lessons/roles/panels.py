"""The case study's small controls and notes."""

from htpy import Node

from centroid_lab.app.state.roles import story
from centroid_lab.app.state.roles.study import LARGEST_K, METRICS, RoleStudy
from centroid_lab.app.tables.grid import WORKBOOK_SUFFIXES
from centroid_lab.app.tables.limits import MAX_BYTES
from centroid_lab.app.ui.controls import button, choice, number_box, slider
from centroid_lab.app.ui.layout import note, progress, row
from centroid_lab.app.ui.text import prose
from centroid_lab.app.ui.uploads import file_picker
from centroid_lab.app.wording import count, shorten


def origin(study: RoleStudy) -> Node:
    if study.file_name:
        return note(" ".join([f"From {shorten(study.file_name)}.", *study.notes]))
    jobs = count(len(set(study.staff.jobs or ())), "true job")
    return note(f"This company is made up, from seed {study.seed}. It has {jobs}.")


def data(study: RoleStudy) -> Node:
    accept = ",".join((".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES))
    return [
        row(
            button("New company", study.next_company, icon="shuffle"),
            file_picker("Open your file", study.open_file, accept=accept, limit=MAX_BYTES),
        ),
        study.reading and progress("Reading", None),
        prose("roles", "file"),
    ]


def settings(study: RoleStudy) -> Node:
    return [
        choice("Distance", METRICS, study.metric, lambda metric: study.change(metric=metric)),
        number_box("Largest K", study.max_k, lambda k: study.change(max_k=k), 2, LARGEST_K),
    ]


def k_slider(study: RoleStudy) -> Node:
    return row(slider("K", study.k, lambda k: study.change(k=k), 1, study.top_k))


def candidates(study: RoleStudy, *, editable: bool = False) -> Node:
    """The two Ks being chosen between, and the current one if it is neither."""
    options = {k: f"Use K = {k}" for k in sorted({study.k1, study.k2, study.k})}
    return row(
        choice("Number of roles", options, study.k, lambda k: study.change(k=k), kind="chips"),
        editable
        and [
            number_box("Compare K", study.k1, lambda k: study.change(k1=k), 1, study.top_k),
            number_box("with K", study.k2, lambda k: study.change(k2=k), 1, study.top_k),
        ],
    )


def pairs_note(study: RoleStudy) -> Node:
    """Whether the marks of the third chapter are in force."""
    if not study.apart:
        return note("Nothing is kept apart. You can mark groups under “Keep apart”.")
    kept = f"Keeping {count(len(study.apart.pairs), 'pair')} of lists apart."
    return note(story.unseparated(study) or kept)
