"""A table, how it is read, and the recipe that the learner has chosen for it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import param

from centroid_lab.algorithms.checks import LARGEST
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.run import MAX_STEP
from centroid_lab.app.state.saved import Fields, SavedState, read_integer
from centroid_lab.app.state.your_data.analysis import caught
from centroid_lab.app.state.your_data.column_edits import ColumnEdits, saved_edits, sorted_levels
from centroid_lab.app.state.your_data.findings import Findings
from centroid_lab.app.state.your_data.source import (
    Source,
    reading_fields,
    saved_reading,
    saved_source,
    short_name,
)
from centroid_lab.app.tables.clustering import MAX_K
from centroid_lab.app.tables.columns import CATEGORY_KINDS, Column
from centroid_lab.app.tables.comparison import Trial
from centroid_lab.app.tables.highlights import MOST_GROUPS
from centroid_lab.app.tables.limits import MAX_COLUMNS, check_size
from centroid_lab.app.tables.recipe import CHOICES, Recipe
from centroid_lab.app.tables.samples import SAMPLES
from centroid_lab.app.tables.selection import default_columns
from centroid_lab.app.tables.table import Reading, Table

TABS = ("profiles", "preview", "compare", "notes", "export")
RECIPE = (*CHOICES, "fill", "pca")


def _choice(name: str) -> "param.Selector[str]":
    return param.Selector(default=getattr(Recipe(), name), objects=list(CHOICES[name]))


class YourDataState(SavedState):
    data: param.Selector[str] = param.Selector(objects=[*SAMPLES, "own"])
    tab: param.Selector[str] = param.Selector(objects=list(TABS))
    k = param.Integer(0, bounds=(0, MAX_K), doc="0 takes the suggested K.")
    scale = _choice("scale")
    encoding = _choice("encoding")
    outliers = _choice("outliers")
    missing = _choice("missing")
    collinear = _choice("collinear")
    method = _choice("method")
    distance = _choice("distance")
    fill = param.Number(0.0, bounds=(-LARGEST, LARGEST))
    pca = param.Integer(0, bounds=(0, MAX_COLUMNS))
    highlight = param.Integer(-1, bounds=(-1, MAX_COLUMNS), doc="-1: the first category column.")
    value = param.Integer(-1, bounds=(-1, MOST_GROUPS + 1), doc="The highlighted group, or -1.")

    linked: ClassVar = ("data", "tab", "k", *RECIPE, "highlight", "value")

    def __init__(self, runner: Runner | None = None) -> None:
        super().__init__(runner)
        self.findings = Findings(self.runner)
        self.source: Source | None = None
        self.own: tuple[Source, Reading] | None = None  # kept while a sample is looked at
        self.unread: Source | None = None  # refused, but another separator might read it
        self.reading = Reading()
        self.share_read: float | None = None  # of the file that is being read
        self.edits = ColumnEdits()
        self.table: Table | None = None  # with the edits
        self.used: frozenset[int] = frozenset()
        self._as_read: Table | None = None
        self._opening: Fields | None = None  # a link whose table is still being read
        self._step: int | None = None  # a link's step, until there is a run to be at it
        self._to_compare = False  # likewise, whether its recipes had been compared

    @property
    def is_reading(self) -> bool:
        return self.runner.busy("table reading")

    @property
    def highlighted(self) -> Column | None:
        columns = self.table.columns if self.table else ()
        if 0 <= self.highlight < len(columns):
            return columns[self.highlight]
        others = (column for at, column in enumerate(columns) if at not in self.used)
        return next((column for column in others if column.kind in CATEGORY_KINDS), None)

    def open_sample(self, name: str) -> None:
        """`name` may be "own", to return to the learner's last file."""
        self._open_afresh(name, *(self.own if name == "own" and self.own else _sample(name)))

    def open_file(self, name: str, content: bytes) -> None:
        check_size(len(content))
        self._open_afresh("own", Source(short_name(name), content), Reading())

    def retry(self, separator: str) -> None:
        if self.unread:
            self._open_afresh("own", self.unread, Reading(separator=separator))

    def cancel_reading(self) -> None:
        self.runner.cancel("table reading")
        self._opening = None

    def read_again(self, **changes: Any) -> None:
        """Change how the file is read. The recipe stays, but columns may no longer be the same."""
        if "sheet" in changes:
            changes["header_row"] = None

        def forget_columns() -> None:
            self.param.update(highlight=-1, value=-1)

        if self.source:
            self._read(self.source, replace(self.reading, **changes), forget_columns)

    def change(self, **choices: Any) -> None:
        """Change K or the recipe."""
        if choices.keys() - {"k", "scale", "method", "distance"}:
            self.findings.drop_comparison()
        # The last choice wins, so that a method and a distance never have to be changed together.
        if "method" in choices:
            choices.setdefault("distance", "auto")
        elif "distance" in choices and self.method not in ("kmedoids", "pam"):
            choices["method"] = "auto"
        self.param.update(**choices)
        self._analyse()

    def use_trial(self, trial: Trial) -> None:
        self.edits = replace(self.edits, chosen=tuple(sorted(self.used)))
        self.change(scale=trial.scale, method=trial.method, distance=trial.distance, k=trial.k)

    def reset_recipe(self) -> None:
        self._reset("k", *RECIPE)
        self._edit(ColumnEdits())

    def use_column(self, place: int, wanted: bool) -> None:
        chosen = self.used | {place} if wanted else self.used - {place}
        self._edit(replace(self.edits, chosen=tuple(sorted(chosen))))

    def set_kind(self, place: int, kind: str) -> None:
        edits = self.edits.with_kind(place, kind)
        if edits.chosen is not None and kind not in ("number", *CATEGORY_KINDS):
            edits = replace(edits, chosen=tuple(at for at in edits.chosen if at != place))
        self._edit(edits)

    def move_earlier(self, place: int, position: int) -> None:
        """Swap a level of an ordered category with the one before it."""
        assert self.table is not None
        assert self._as_read is not None
        known = {name: at for at, name in enumerate(sorted_levels(self._as_read.columns[place]))}
        order = [known[level] for level in self.table.columns[place].levels]
        order[position - 1], order[position] = order[position], order[position - 1]
        self._edit(replace(self.edits, orders=self.edits.orders | {place: tuple(order)}))

    def set_highlight(self, place: int) -> None:
        self.param.update(highlight=place, value=-1)
        self.findings.highlight(self.highlighted)

    def toggle_value(self, value: int) -> None:
        self.value = -1 if value == self.value else value

    def save(self) -> dict[str, str]:
        fields = {
            name: text
            for name, text in super().save().items()
            if name == "data" or getattr(self, name) != self.param[name].default
        }
        if self._opening is not None:
            waiting = {"columns", "kinds", "orders", "separator", "decimal", "header"}
            waiting |= {"step", "compared"}
            return fields | {n: text for n, text in self._opening.texts.items() if n in waiting}
        step = self.findings.run.wanted if self.findings.is_watching else self._step
        fields |= {} if step is None else {"step": str(step)}
        fields |= {"compared": "1"} if self.findings.has_comparison or self._to_compare else {}
        return fields | reading_fields(self.reading) | self.edits.fields()

    def attachments(self) -> dict[str, str]:
        if self.data != "own" or self.own is None:
            return {}
        source, reading = self.own
        return source.fields | ({"sheet": reading.sheet} if reading.sheet else {})

    def restore(self, fields: Fields) -> None:
        source = saved_source(fields) if self.data == "own" else _sample(self.data)[0]
        if source is None:
            fields.notices.append("A table of your own does not travel in a link. Open it again.")
            self.open_sample(self.param["data"].default)
            return
        reading = saved_reading(fields)
        step = fields.read("step", None, lambda text: read_integer(text, 0, MAX_STEP))
        self.findings.clear()
        self.table = self._as_read = None
        self.own = (source, reading) if self.data == "own" else self.own

        def resume() -> None:
            self._step, self._to_compare = step, "compared" in fields

        self._read(source, reading, resume, fields)

    def _open_afresh(self, data: str, source: Source, reading: Reading) -> None:
        def start_again() -> None:
            self._reset("k", "highlight", "value", *RECIPE)
            self.data = data

        self._read(source, reading, start_again)

    def _read(
        self,
        source: Source,
        reading: Reading,
        on_success: Callable[[], object],
        link: Fields | None = None,
    ) -> None:
        """Nothing changes until the table has been read, so a refusal leaves the work intact."""

        def adopt(table: Table | float | ValueError) -> None:
            if isinstance(table, float):
                self.share_read = table
                return
            self._opening = None
            if isinstance(table, ValueError):
                self.unread = source if "separator" in str(table) else None
                raise table
            self._step, self._to_compare, self.unread = None, False, None
            on_success()
            self.source, self.reading, self._as_read = source, reading, table
            self.own = (source, reading) if self.data == "own" else self.own
            self.findings.clear()
            later = Fields(link.texts if link else {})
            self._edit(saved_edits(later, table), keep_step=True)
            if later.notices:
                raise ValueError(" ".join(later.notices))

        self._opening, self.share_read = link, None
        self.runner.start("table reading", caught(source.read(reading)), adopt)

    def _edit(self, edits: ColumnEdits, keep_step: bool = False) -> None:
        if self._as_read is not None:
            self.table, self.edits = edits.applied_to(self._as_read), edits
            self.findings.drop_comparison()
            self._analyse(keep_step)

    def _analyse(self, keep_step: bool = False) -> None:
        table, chosen = self.table, self.edits.chosen
        if table is None:
            return
        self._step = self._step if keep_step else None
        names = None if chosen is None else tuple(table.columns[at].name for at in chosen)
        recipe = Recipe(names, **{name: getattr(self, name) for name in RECIPE})
        if chosen is None:
            chosen = tuple(map(table.columns.index, default_columns(list(table.columns), recipe)))
        self.used = frozenset(chosen)
        self.findings.analyse(table, recipe, self.k, self._follow_analysis)

    def _follow_analysis(self) -> None:
        self.findings.highlight(self.highlighted)
        if self._step is not None:
            self.findings.watch(self._step)
        if self._to_compare:
            self._to_compare = False
            self.findings.compare()

    def _reset(self, *names: str) -> None:
        self.param.update({name: self.param[name].default for name in names})


def _sample(name: str) -> tuple[Source, Reading]:
    return Source(SAMPLES[name].file_name, SAMPLES[name].content()), Reading()
