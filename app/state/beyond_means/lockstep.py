"""Several runs on one set of stepping controls."""

from collections.abc import Mapping

from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.run import MAX_STEP, Run, Task
from centroid_lab.app.wording import count, listing


class Lockstep:
    """The controls move `leader`, a copy of the longest run. Shorter runs wait at their ends.

    Every run is computed in full at once, so this is for small data only.
    """

    def __init__(self, runner: Runner, name: str) -> None:
        self.leader = Run(runner, name)
        self._runs: dict[str, Run] = {}

    def begin(self, entries: Mapping[str, tuple[Task, Array]], step: int = 0) -> None:
        """`entries` holds each run's task and start, under the name that sentences call it by."""
        self._runs = {name: Run(Runner()) for name in entries}
        for name, (task, start) in entries.items():
            self._runs[name].begin(task, start, MAX_STEP)
        longest = max(self._runs.values(), key=lambda run: run.furthest)
        self.leader.begin(longest.task, longest.start, step)

    @property
    def runs(self) -> dict[str, Run]:
        """Each run at the leader's step."""
        for run in self._runs.values():
            run.go_to(self.leader.cursor)
        return self._runs

    def narrate_switches(self, item: str, items: str) -> str:
        """For an assign after the first: how many items each run moved."""
        moved = {
            name: len(run.switched)
            for name, run in self.runs.items()
            if run.cursor == self.leader.cursor
        }
        (first, number), *others = moved.items()
        told = [f"{count(number, item, items)} switched in {first}"]
        return listing(told + [f"{number} in {name}" for name, number in others]) + "."

    @property
    def still_running(self) -> list[str]:
        return [name for name, run in self.runs.items() if not run.converged]
