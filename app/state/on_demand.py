"""Results that are worked out only when wanted, and forgotten when their inputs change."""

from collections.abc import Callable, Hashable
from typing import Generic

from centroid_lab.algorithms.work import Result, Work
from centroid_lab.app.state.jobs import Runner


class OnDemand(Generic[Result]):
    """`value` is None, partial or `complete`, but never that of earlier inputs."""

    def __init__(self, name: str, runner: Runner, on_complete: Callable[[], object]) -> None:
        self._name, self._runner, self._on_complete = name, runner, on_complete
        self._inputs: Hashable = None
        self._started = False
        self.value: Result | None = None
        self.complete = False

    @property
    def final(self) -> Result | None:
        return self.value if self.complete else None

    @property
    def running(self) -> bool:
        return self._runner.busy(self._name)

    def depend_on(self, *inputs: Hashable) -> None:
        if inputs != self._inputs:
            self._inputs = inputs
            self.forget()

    def want(self, work: Callable[[], Work[Result]]) -> None:
        if not self._started:
            self._started = True
            self._runner.start(self._name, _flagging_last(work()), self._receive)

    def cancel(self) -> None:
        """Stop, keeping what there is so far."""
        self._runner.cancel(self._name)

    def forget(self) -> None:
        self.cancel()
        self.value, self.complete, self._started = None, False, False

    def _receive(self, report: tuple[Result, bool]) -> None:
        self.value, self.complete = report
        if self.complete:
            self._on_complete()


def _flagging_last(work: Work[Result]) -> Work[tuple[Result, bool]]:
    last = None
    for result in work:
        last = last if result is None else result
        yield None if result is None else (result, False)
    assert last is not None
    yield last, True
