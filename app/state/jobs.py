"""Drives long work and timers, so that a click never waits for either."""

import asyncio
import sys
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from centroid_lab.algorithms.work import Result, Work

SLICE_SECONDS = 0.015  # one turn at the processor
REPORT_SECONDS = 0.12  # partial results are shown no more often than this
_GIVE_WAY_SECONDS = 0.25  # on a server that is never idle, work still gets a slice this often
_IDLE_SECONDS = 0.0005  # a pass of the event loop this short answered nobody

# Shared by all visitors, whose slices take turns. Pyodide has no threads, and needs none.
_WORKERS = None if sys.platform == "emscripten" else ThreadPoolExecutor(4, "centroid-lab")


class Runner:
    """Runs each piece of work at once and to its end. Scripts and tests use this one.

    A job has a name, and starting another under that name drops the first and its late results.
    """

    def __init__(self) -> None:
        self.timers: dict[str, Callable[[], object]] = {}

    def start(self, name: str, work: Work[Result], on_result: Callable[[Result], object]) -> None:
        """Hand the work's results to `on_result`. Partial ones may be skipped, the last never."""
        for result in work:
            if result is not None:
                on_result(result)

    def every(self, name: str, seconds: float, tick: Callable[[], object]) -> None:
        self.timers[name] = tick

    def busy(self, name: str) -> bool:
        return name in self.timers

    def cancel(self, name: str) -> None:
        self.timers.pop(name, None)


class BackgroundRunner(Runner):
    """Runs work in slices between clicks. `deliver` makes a change to the state and redraws."""

    def __init__(self, deliver: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self._awake = False
        self._jobs: dict[str, _Job] = {}

    def wake(self) -> None:
        """Begin the jobs that were started before there was a page to show them on."""
        self._awake = True
        for job in self._jobs.values():
            job.begin()

    def close(self) -> None:
        self._awake = False
        for name in list(self._jobs):
            self.cancel(name)

    def start(self, name: str, work: Work[Result], on_result: Callable[[Result], object]) -> None:
        self._add(name, partial(self._drive, work, on_result))

    def every(self, name: str, seconds: float, tick: Callable[[], object]) -> None:
        self._add(name, partial(self._repeat, seconds, tick))

    def busy(self, name: str) -> bool:
        return name in self._jobs

    def cancel(self, name: str) -> None:
        job = self._jobs.pop(name, None)
        if job and job.task:
            job.task.cancel()

    def _add(self, name: str, routine: Callable[["_Job"], Coroutine[Any, Any, None]]) -> None:
        self.cancel(name)
        self._jobs[name] = job = _Job(name, routine)
        if self._awake:
            job.begin()

    def _report(self, job: "_Job", change: Callable[[], object], last: bool = False) -> None:
        def unless_stale() -> None:
            if self._jobs.get(job.name) is job:
                if last:
                    del self._jobs[job.name]
                change()

        self._deliver(unless_stale)

    async def _drive(
        self, work: Work[Result], on_result: Callable[[Result], object], job: "_Job"
    ) -> None:
        unreported, reported_at, ended = None, time.perf_counter(), False
        while not ended:
            try:
                result, ended = await _in_turn(partial(_one_slice, work))
            except Exception as error:
                self._report(job, partial(_throw, error), last=True)
                return
            unreported = unreported if result is None else result
            due = time.perf_counter() - reported_at > REPORT_SECONDS
            if unreported is not None and (ended or due):
                self._report(job, partial(on_result, unreported), last=ended)
                unreported, reported_at = None, time.perf_counter()
            elif ended:
                self._report(job, lambda: None, last=True)

    async def _repeat(self, seconds: float, tick: Callable[[], object], job: "_Job") -> None:
        while True:
            await asyncio.sleep(seconds)
            self._report(job, tick)


class _Job:
    def __init__(self, name: str, routine: Callable[["_Job"], Coroutine[Any, Any, None]]) -> None:
        self.name = name
        self.routine = routine
        self.task: asyncio.Task[None] | None = None

    def begin(self) -> None:
        self.task = self.task or asyncio.ensure_future(self.routine(self))


def once(compute: Callable[[], Result]) -> Work[Result]:
    """One call that cannot be sliced, as work, so that it still runs beside the page."""
    yield compute()


async def _in_turn(call: Callable[[], Result]) -> Result:
    if _WORKERS:
        await _give_way()
        return await asyncio.get_running_loop().run_in_executor(_WORKERS, call)
    await asyncio.sleep(0)
    return call()


async def _give_way() -> None:
    """Wait until no click is being answered: beside a worker thread, that takes far longer."""
    deadline, idle_passes = time.perf_counter() + _GIVE_WAY_SECONDS, 0
    while idle_passes < 4 and (began := time.perf_counter()) < deadline:
        await asyncio.sleep(0)
        idle_passes = idle_passes + 1 if time.perf_counter() - began < _IDLE_SECONDS else 0


def _one_slice(work: Work[Result]) -> tuple[Result | None, bool]:
    """The newest result of one slice, and whether the work has ended."""
    newest, deadline = None, time.perf_counter() + SLICE_SECONDS
    for result in work:
        newest = newest if result is None else result
        if time.perf_counter() > deadline:
            return newest, False
    return newest, True


def _throw(error: Exception) -> None:
    raise error
