"""The two tabs that replay a start: one from the gallery of endings, or one drawn by a rule."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms import START_RULES, choose_start
from centroid_lab.algorithms.endings import Ending, Trial
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import NO_CENTROIDS
from centroid_lab.app.state.run import MAX_STEP
from centroid_lab.app.state.starts.activity import Activity


@dataclass(frozen=True)
class Exhibit:
    """An ending in the gallery. It may stand for several that look like it."""

    ending: Ending
    count: int  # of starts
    variations: int


def exhibits(trial: Trial, group_alike: bool) -> list[Exhibit]:
    """Lowest error first. A group of look-alikes is shown by its best member."""
    shown_by = trial.kinds if group_alike else np.arange(len(trial.endings))
    counts = np.bincount(shown_by, [ending.count for ending in trial.endings])
    return [
        Exhibit(trial.endings[first], int(counts[first]), int(variations))
        for first, variations in zip(*np.unique(shown_by, return_counts=True), strict=True)
    ]


class Gallery(Activity):
    def open(self) -> None:
        self.start_from(NO_CENTROIDS)

    def introduce(self, trial: Trial) -> None:
        """Until the learner picks an ending, show the commonest one that is not the best."""
        if self.setting and not self.run.k:
            best, *others = exhibits(trial, group_alike=True)
            shown = max(others, key=lambda exhibit: exhibit.count, default=best)
            self.start_from(shown.ending.start, MAX_STEP)

    def replay(self, ending: Ending) -> None:
        self.start_from(ending.start)
        self.run.toggle_play()

    def is_showing(self, ending: Ending) -> bool:
        return np.array_equal(ending.start, self.start)


class RuleDemo(Activity):
    """Draws another start by its rule each time that it opens."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.rule = next(iter(START_RULES))
        self._draws = 0

    def open(self) -> None:
        assert self.setting is not None
        self._draws += 1
        seed = self.setting.seed + self._draws
        self.start_from(choose_start(self.data.points, self.setting.k, self.rule, seed))
