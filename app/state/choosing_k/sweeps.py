"""Sweeps over K that outlive a Cancel, and that a whole class on one link shares."""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Generic

from centroid_lab.algorithms import Findings, Verdict, survey, verdict
from centroid_lab.algorithms.work import Result, Work
from centroid_lab.app.state.choosing_k.subject import Setting, subject_of
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.on_demand import OnDemand

LONG = 30  # a sweep past this K makes fewer runs at each


class SharedWork(Generic[Result]):
    """Work that any number of followers advance in turn, each seeing its latest result."""

    def __init__(self, work: Work[Result]) -> None:
        self._work, self._turn = work, Lock()
        self._latest: Result | None = None
        self._failure: Exception | None = None
        self._ended = False

    def follow(self) -> Work[Result]:
        seen, ended = None, False
        while not ended:
            latest, ended = self._advance()
            yield None if latest is seen else latest
            seen = latest

    def _advance(self) -> tuple[Result | None, bool]:
        with self._turn:
            if self._failure:  # a generator that raised would seem to have ended well
                raise self._failure
            try:
                result = next(self._work)
                self._latest = self._latest if result is None else result
            except StopIteration:
                self._ended = True
            except Exception as error:
                self._failure = error
                raise
            return self._latest, self._ended


class Sweep(OnDemand[Findings]):
    """One visitor's view of a shared sweep. `on_progress` is called as each K comes in."""

    def __init__(self, runner: Runner, on_progress: Callable[[], object]) -> None:
        super().__init__("choosing-k sweep", runner, lambda: None)
        self._on_progress = on_progress
        self.verdict: Verdict | None = None  # only at the end, as later Ks could overturn it

    def resume(self) -> None:
        self._started = self.complete
        self._on_progress()

    def forget(self) -> None:
        super().forget()
        self.verdict = None

    def _receive(self, report: tuple[Findings, bool]) -> None:
        super()._receive(report)
        self.verdict = verdict(self.final) if self.final else None
        self._on_progress()


def runs_for(setting: Setting) -> int:
    return 50 if setting.max_k <= LONG else 10


@lru_cache(maxsize=8)
def shared_sweep(setting: Setting) -> SharedWork[Findings]:
    return SharedWork(sweep(setting))


def sweep(setting: Setting) -> Work[Findings]:
    subject = subject_of(setting)
    yield from survey(
        subject.table(),
        setting.max_k,
        setting.method,
        setting.seed,
        runs=runs_for(setting),
        points=subject.values if subject.has_coordinates else None,
    )
