"""Some items, the medoids chosen among them, a run, and the pair being looked at."""

import base64
from collections.abc import Callable, Iterable, Mapping

import numpy as np
import param

from centroid_lab.algorithms import choose_start
from centroid_lab.algorithms.matching import changed
from centroid_lab.algorithms.step import Step
from centroid_lab.algorithms.work import Work, finish, pausing
from centroid_lab.app.state.anything.collection import (
    SAMPLES,
    Collection,
    Pair,
    Source,
    collect,
    sample,
    with_edits,
)
from centroid_lab.app.state.jobs import Runner, once
from centroid_lab.app.state.live_elbow import LiveElbow
from centroid_lab.app.state.narration import narrate
from centroid_lab.app.state.placement import MAX_ELBOW_K
from centroid_lab.app.state.run import MAX_STEP, Run, Task
from centroid_lab.app.state.saved import Fields, SavedState, read_integer, read_number, read_text
from centroid_lab.app.tables.items import READINGS
from centroid_lab.app.wording import amount, amounts_apart, count, quote

MAX_TYPED = 2_000_000  # characters
MAX_DISTANCE = 1e15
_MEASURING = "measuring items"


class AnythingState(SavedState):
    linked = ("data", "distance", "method", "max_k")

    data: param.Selector[str] = param.Selector(objects=[*SAMPLES, "typed", "matrix"])
    distance: param.Selector[str] = param.Selector(objects=list(READINGS))
    method: param.Selector[str] = param.Selector(objects=["pam", "kmedoids"])
    max_k = param.Integer(10, bounds=(3, MAX_ELBOW_K))

    def __init__(self, runner: Runner | None = None) -> None:
        super().__init__(runner)
        self.run = Run(self.runner)
        self.elbow = LiveElbow(self.runner)
        self.pair: Pair = 0, 1
        self._draws = 0
        self._restoring: dict[str, str] = {}  # a link's fields, until its items are measured
        self._before_edit: tuple[int, Step, Pair] | None = None
        self._adopt(sample("words"))

    @property
    def measuring(self) -> bool:
        return self.runner.busy(_MEASURING)

    @property
    def medoids(self) -> list[int]:
        return [int(row) for row in self.run.centers]

    def partner_of(self, row: int) -> int:
        """The item's medoid or, for a medoid or an item with no cluster, its nearest neighbour."""
        if self.run.step and row not in self.medoids:
            return self.medoids[int(self.run.step.labels[row])]
        others = np.arange(len(self.items.names)) != row
        return int(np.where(others, self.items.distances[row], np.inf).argmin())

    def choose_sample(self, kind: str) -> None:
        self.stop_measuring()
        self._adopt(sample(kind))

    def use_text(self, text: str, distance: str) -> None:
        source = Source("typed", distance, text)
        self._measure(collect(source), source.is_quick, self._adopt)

    def open_matrix(self, name: str, content: bytes) -> None:
        source = Source("matrix", file_name=name, content=content)
        self._measure(collect(source), source.is_quick, self._adopt)

    def stop_measuring(self) -> None:
        self.runner.cancel(_MEASURING)
        self._restoring = {}

    def toggle_medoid(self, row: int) -> None:
        medoids = self.medoids
        if row not in medoids and len(medoids) >= MAX_ELBOW_K:
            raise ValueError(f"{MAX_ELBOW_K} medoids is the most. Click one to remove it.")
        chosen = [each for each in medoids if each != row] if row in medoids else [*medoids, row]
        self.begin(chosen, min(self.run.wanted, 1))

    def begin(self, medoids: Iterable[int], step: int = 0) -> None:
        self.runner.cancel("start")
        self._before_edit = None
        self.run.begin(self._task, np.array(list(medoids), np.intp), step)

    def place_at_random(self, k: int) -> None:
        self._draws += 1
        task, seed, k = self._task, self._draws, min(k, len(self.items.names))
        draw = once(lambda: choose_start(task.data, k, "random", seed, task.method, task.weights))
        self.runner.start("start", draw, self.begin)

    def show_best(self, k: int) -> None:
        fits = self.elbow.curve.fits if self.elbow.curve else ()
        if k <= len(fits) and (medoids := fits[k - 1].medoids) is not None:
            self.begin(medoids, MAX_STEP)

    def choose_method(self, method: str) -> None:
        self.method = method
        self._follow(self.items)
        self.begin(self.run.start)

    def choose_max_k(self, max_k: int) -> None:
        self.max_k = max_k
        self.elbow.follow(self._task, min(max_k, len(self.items.names)))

    def edit_distance(self, pair: Pair, value: float) -> None:
        """Overrule one distance, and run again from the same start."""
        self.pair = pair
        first, second = sorted(pair)
        if first == second:
            raise ValueError("An item’s distance to itself is always 0. Choose two items.")
        self._edit({**self.items.edits, (first, second): value}, (first, second))

    def undo_edits(self) -> None:
        self._edit({}, None)

    def narrate(self) -> str:
        run, noun = self.run, self.items.noun
        if self.measuring:
            return "Measuring the distances…"
        if not run.k:
            return f"Click {noun}s to make them medoids, one for each group you see."
        if self._before_edit and self._before_edit[0] == run.wanted and run.step:
            return self._effect_of_edit(*self._before_edit[1:])
        return narrate(run, noun, lambda row: quote(self.items.names[row]))

    def save(self) -> dict[str, str]:
        if self._restoring and self.measuring:
            return {name: text for name, text in self._restoring.items() if name != "matrix"}
        fields = super().save() | {
            "start": ",".join(map(str, self.run.start.tolist())),
            "step": str(self.run.wanted),
            "pair": "{},{}".format(*self.pair),
        }
        if edits := self.items.edits:
            fields["edits"] = "~".join(f"{a},{b},{value!r}" for (a, b), value in edits.items())
        return fields | ({"items": self.items.source.text} if self.data == "typed" else {})

    def attachments(self) -> dict[str, str]:
        if self.measuring and "matrix" in self._restoring:
            return {"matrix": self._restoring["matrix"]}
        source = self.items.source
        return {"matrix": source.packed, "file": source.file_name} if source.content else {}

    def restore(self, fields: Fields) -> None:
        source = self._source_in(fields)
        self.choose_sample(self.data if self.data in SAMPLES else "words")
        if source is None:
            return

        later = Fields(fields.texts)  # read once the items are known, which can take a while

        def work() -> Work[Collection]:
            is_sample = source.kind in SAMPLES
            items = sample(source.kind) if is_sample else (yield from pausing(collect(source)))
            size = len(items.names)
            edits = later.read("edits", items.edits, lambda text: _read_edits(text, size))
            yield from with_edits(items, edits) if edits else [items]

        def resume(items: Collection) -> None:
            self._adopt(items)
            size = len(items.names)
            self.pair = later.read("pair", self.pair, lambda text: _read_pair(text, size))
            start = later.read("start", self.medoids, lambda text: _read_start(text, size))
            self.begin(start, later.integer("step", 0, 0, MAX_STEP))
            if later.notices:
                raise ValueError(" ".join(later.notices))

        try:
            self._measure(work(), source.is_quick, resume)
        except ValueError as error:
            fields.notices.append(str(error))
        own = (*self.linked, "start", "step", "pair", "edits", "items", "matrix", "file")
        self._restoring = {name: fields.texts[name] for name in own if name in fields}

    def _source_in(self, fields: Fields) -> Source | None:
        if self.data in SAMPLES:
            return sample(self.data).source
        text = fields.read("items", "", lambda text: read_text(text, MAX_TYPED))
        if self.data == "typed" and text:
            return Source("typed", self.distance, text)
        content = fields.read("matrix", b"", base64.b64decode)
        if self.data == "matrix" and content:
            return Source("matrix", file_name=fields.read("file", "", read_text), content=content)
        fields.notices.append("These items do not fit in a link; a lesson file can hold them.")
        return None

    def _measure(
        self, work: Work[Collection], is_quick: bool, then: Callable[[Collection], None]
    ) -> None:
        self.stop_measuring()
        if is_quick:
            then(finish(work))
        else:
            self.runner.start(_MEASURING, work, then)

    def _adopt(self, items: Collection) -> None:
        self.param.update(data=items.source.kind, distance=items.source.distance)
        self._follow(items)
        self.begin([])
        self.pair = 0, self.partner_of(0)

    def _follow(self, items: Collection) -> None:
        self.items = items
        self._task = Task(self.method, items.distances, items.weights)
        self.choose_max_k(self.max_k)

    def _edit(self, edits: Mapping[Pair, float], pair: Pair | None) -> None:
        def run_again(items: Collection) -> None:
            before, step = self.run.step, MAX_STEP if self.run.converged else self.run.cursor
            self._follow(items)
            self.begin(self.run.start, step)
            if before and pair and not self.run.seeking:
                self._before_edit = self.run.wanted, before, pair

        self._measure(with_edits(self.items, edits), len(self.items.names) <= 200, run_again)

    def _effect_of_edit(self, before: Step, pair: Pair) -> str:
        after, noun = self.run.step, self.items.noun
        assert after is not None
        moved = int(np.count_nonzero(changed(after.labels, before.labels)))
        old, new = amounts_apart(before.cost, after.cost)
        effect = f"{count(moved, noun) if moved else f'no {noun}'} changed cluster"
        error = f"stays at {new}" if old == new else f"went from {old} to {new}"
        told = f"With that distance at {amount(self.items.distances[pair])}, {effect}"
        return f"{told} and the error {error}." + " Converged!" * after.converged


def _read_rows(text: str, size: int) -> list[int]:
    return [read_integer(row, 0, size - 1) for row in text.split(",") if row]


def _read_start(text: str, size: int) -> list[int]:
    rows = _read_rows(text, size)
    if len(rows) > MAX_ELBOW_K or len(set(rows)) < len(rows):
        raise ValueError(f"it must be at most {MAX_ELBOW_K} different row numbers")
    return rows


def _read_pair(text: str, size: int) -> Pair:
    rows = _read_rows(text, size)
    if len(rows) != 2:
        raise ValueError("it must have two row numbers")
    return rows[0], rows[1]


def _read_edits(text: str, size: int) -> dict[Pair, float]:
    edits = {}
    for edit in filter(None, text.split("~")):
        rows, _, value = edit.rpartition(",")
        first, second = sorted(_read_pair(rows, size))
        if first == second:
            raise ValueError("an item’s distance to itself cannot be edited")
        edits[first, second] = read_number(value, 0, MAX_DISTANCE)
    return edits
