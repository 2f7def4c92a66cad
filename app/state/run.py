"""A run is a list of immutable steps and a cursor. Every stepping control moves the cursor."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from centroid_lab.algorithms import METHODS
from centroid_lab.algorithms.step import Array, Step
from centroid_lab.algorithms.work import Work
from centroid_lab.app.state.jobs import SLICE_SECONDS, Runner

MAX_STEP = 2_000  # in a link; far beyond the longest run
SPEEDS = {"Slow": 1.6, "Normal": 0.8, "Fast": 0.35, "Fastest": 0.1}  # seconds a step
_QUICK_CELLS = 400_000  # with more numbers than this, one step can take longer than a frame


class Task:
    """What to cluster, and how. `data` may be a function, called when it is first needed."""

    def __init__(
        self,
        method: str,
        data: Array | Callable[[], Array],
        weights: Array | None = None,
        cells: int = 0,
    ) -> None:
        self.method = method
        self.weights = weights
        self.is_quick = (cells if callable(data) else data.size) <= _QUICK_CELLS
        self._data = data

    @cached_property
    def data(self) -> Array:
        return self._data() if callable(self._data) else self._data


class _History:
    """The steps computed so far. A worker thread may be adding to them."""

    def __init__(self, task: Task, start: Array) -> None:
        self.steps: list[Step] = []
        self._lock = threading.Lock()
        self._source = self._run(task, start)

    def has(self, count: int) -> bool:
        return len(self.steps) >= count or (bool(self.steps) and self.steps[-1].converged)

    def reach(self, count: int) -> Work[bool]:
        while not self.has(count):
            with self._lock:
                if not self.has(count):
                    step = next(self._source, None)
                    if step is None:
                        raise ValueError("This run cannot go on. Choose another start.")
                    self.steps.append(step)
            yield None
        yield True

    @staticmethod
    def _run(task: Task, start: Array) -> Iterator[Step]:
        yield from METHODS[task.method].run(task.data, start, task.weights)


class Run:
    """Cursor 0 is the start, before any point is assigned; cursor i is just after step i."""

    def __init__(self, runner: Runner, name: str = "run") -> None:
        self.speed = "Normal"
        self._runner = runner
        self._seeking, self._playing = f"{name} seek", f"{name} play"
        self.begin(Task("kmeans", np.empty((0, 2))), np.empty((0, 2)))

    def begin(self, task: Task, start: Array, step: int = 0) -> None:
        """Start again from these centres, or these medoids' row numbers. There may be none."""
        self.stop()
        self.task, self.start = task, start
        self._history = _History(task, start)
        self.cursor = self.wanted = self.furthest = 0
        self.go_to(step)

    @property
    def k(self) -> int:
        return len(self.start)

    @property
    def steps(self) -> list[Step]:
        """The steps that the learner has seen."""
        return self._history.steps[: self.furthest]

    def step_at(self, cursor: int) -> Step | None:
        steps = self._history.steps
        return steps[cursor - 1] if 0 < cursor <= len(steps) else None

    @property
    def step(self) -> Step | None:
        return self.step_at(self.cursor)

    @property
    def previous(self) -> Step | None:
        return self.step_at(self.cursor - 1)

    @property
    def upcoming(self) -> Step | None:
        return self.step_at(self.cursor + 1) if self.cursor else None

    def centers_at(self, cursor: int) -> Array:
        """Centres, or medoids' row numbers, as the method takes them."""
        step = self.step_at(cursor)
        return self.start if step is None else step.as_start

    @property
    def centers(self) -> Array:
        return self.centers_at(self.cursor)

    @property
    def switched(self) -> Array:
        """Row numbers of the points that the current step moved to another cluster."""
        if self.step is None or self.previous is None:
            return np.empty(0, np.intp)
        return np.flatnonzero(self.step.labels != self.previous.labels)

    @property
    def empty(self) -> list[int]:
        """The clusters that have no points."""
        sizes = np.bincount(self.step.labels, minlength=self.k) if self.step else np.ones(self.k)
        return [int(label) for label in np.flatnonzero(sizes == 0)]

    @property
    def converged(self) -> bool:
        return self.step is not None and self.step.converged

    @property
    def can_step(self) -> bool:
        return self.k > 0 and not self.converged

    @property
    def next_phase(self) -> str:
        if self.step is None or self.step.phase == "update":
            return "assign"
        return "swap" if self.task.method == "pam" else "update"

    @property
    def playing(self) -> bool:
        return self._runner.busy(self._playing)

    @property
    def seeking(self) -> bool:
        """True while steps are still being computed on the way to `wanted`."""
        return self._runner.busy(self._seeking)

    def forward(self) -> None:
        self.go_to(self.wanted + 1)

    def back(self) -> None:
        self.go_to(self.cursor - 1)

    def reset(self) -> None:
        self.go_to(0)

    def to_end(self) -> None:
        self.go_to(MAX_STEP)

    def go_to(self, cursor: int) -> None:
        self.stop()
        self._seek(cursor)

    def toggle_play(self) -> None:
        if self.playing:
            self.stop()
        elif self.k:
            self._seek(0 if self.converged else self.cursor + 1)
            self._keep_playing()

    def set_speed(self, speed: str) -> None:
        self.speed = speed
        if self.playing:
            self._keep_playing()

    def stop(self) -> None:
        self._runner.cancel(self._playing)
        if self.seeking:
            self._runner.cancel(self._seeking)
            self.wanted = self.cursor

    def _keep_playing(self) -> None:
        def tick() -> None:
            if not self.seeking:
                self._seek(self.cursor + 1)

        if self.can_step:
            self._runner.every(self._playing, SPEEDS[self.speed], tick)

    def _seek(self, cursor: int) -> None:
        self.wanted = max(0, cursor) if self.k else 0
        # One step ahead, so that the plot can show where the next one leads.
        needed = self.wanted and self.wanted + 1
        work = self._history.reach(needed)
        deadline = time.perf_counter() + SLICE_SECONDS * self.task.is_quick
        while not self._history.has(needed) and time.perf_counter() < deadline:
            next(work)
        if self._history.has(needed):
            self._arrive()
        else:
            self._runner.start(self._seeking, work, lambda _: self._arrive())

    def _arrive(self) -> None:
        self.cursor = self.wanted = min(self.wanted, len(self._history.steps))
        self.furthest = max(self.furthest, self.cursor)
        if self.converged:
            self._runner.cancel(self._playing)
