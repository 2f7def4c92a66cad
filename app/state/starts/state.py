"""The lesson on starts: its points, its open tab, and what a link holds of them."""

from typing import Any

import param

from centroid_lab.algorithms import SHAPES, START_RULES
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.placement import read_positions, write_positions
from centroid_lab.app.state.point_sets import MAX_POINTS, point_set
from centroid_lab.app.state.run import MAX_STEP
from centroid_lab.app.state.saved import MAX_SEED, Fields, SavedState, next_seed, read_choice
from centroid_lab.app.state.starts.activity import Activity, Setting
from centroid_lab.app.state.starts.basin import BasinMap
from centroid_lab.app.state.starts.census import Census
from centroid_lab.app.state.starts.misfits import MISFITS, Misfit, truth_of
from centroid_lab.app.state.starts.replays import Gallery, RuleDemo
from centroid_lab.app.state.starts.trap import GOALS, Trap

TABS = {
    "endings": "Endings",
    "rules": "Rules",
    "trap": "Trap it",
    "basins": "Basins",
    "shapes": "Hard shapes",
}
DATA_SETS = (*SHAPES, "penguins", "iris")
MAX_K = 10


class StartsState(SavedState):
    linked = ("tab", "data", "n", "seed", "k", "rule", "start_seed", "alike", "shape")

    tab: param.Selector[str] = param.Selector(objects=list(TABS))
    data: param.Selector[str] = param.Selector(objects=list(DATA_SETS))
    n = param.Integer(300, bounds=(10, MAX_POINTS))
    seed = param.Integer(0, bounds=(0, MAX_SEED))
    k = param.Integer(4, bounds=(2, MAX_K))
    rule: param.Selector[str] = param.Selector(objects=list(START_RULES))
    start_seed = param.Integer(3, bounds=(0, MAX_SEED))
    alike = param.Boolean(True, doc="Whether the gallery groups endings that look alike.")
    shape: param.Selector[str] = param.Selector(objects=list(MISFITS))

    def __init__(self, runner: Runner | None = None, **values: Any) -> None:
        super().__init__(runner, **values)
        self.census = Census(self.runner, self._introduce_gallery)
        self.gallery = Gallery(self.runner)
        self.demo = RuleDemo(self.runner)
        self.trap = Trap(self.runner, self.census)
        self.basins = BasinMap(self.runner)
        self.misfit = Misfit(self.runner)
        self.setting = self._chosen_setting()

    @property
    def activity(self) -> Activity:
        """That of the open tab."""
        activities = self.gallery, self.demo, self.trap, self.basins, self.misfit
        return dict(zip(TABS, activities, strict=True))[self.tab]

    def choose_tab(self, tab: str) -> None:
        self.activity.run.stop()
        self.tab = tab
        self._show()

    def change(self, **settings: Any) -> None:
        """Change any of data, n, seed, k and start_seed. New points bring their own K."""
        self.param.update(**settings)
        if settings.keys() != {"start_seed"}:
            self.trap.forget()
        if "k" not in settings and ("data" in settings or "seed" in settings):
            self._take_true_k()
        self.setting = self._chosen_setting()
        self._show()

    def new_points(self) -> None:
        data = self.data if self.data in SHAPES else "blobs"
        self.change(data=data, seed=next_seed(self.seed))

    def new_starts(self) -> None:
        self.change(start_seed=next_seed(self.start_seed))

    def choose_rule(self, rule: str) -> None:
        self.rule = self.demo.rule = rule
        self.gallery.setting = self.demo.setting = None  # so each begins again when it is shown
        self._show()

    def choose_shape(self, shape: str) -> None:
        self.shape = shape
        self._show()

    def save(self) -> dict[str, str]:
        activity = self.activity
        return super().save() | {
            "start": write_positions(activity.start),
            "step": str(activity.run.wanted),
            "won": ",".join(goal for goal in GOALS if goal in self.trap.wins),
        }

    def restore(self, fields: Fields) -> None:
        if "k" not in fields:
            self._take_true_k()
        self.demo.rule = self.rule
        self.trap.forget()
        self.setting = self._chosen_setting()
        setting = self._setting_of_tab()
        start = fields.read("start", None, lambda text: self._read_start(text, setting))
        self.activity.begin(setting, start, fields.integer("step", 0, 0, MAX_STEP))
        self.trap.earlier_wins = fields.read("won", set(), _read_goals)
        self._show()

    def _show(self) -> None:
        """Bring the open tab up to date. The others wait until they are opened."""
        setting = self._setting_of_tab()
        if self.activity.setting is not setting:
            self.activity.begin(setting)
        if self.tab in ("endings", "rules", "trap"):
            self.census.follow(setting)
            self._introduce_gallery()

    def _introduce_gallery(self) -> None:
        if self.tab == "endings" and self.rule in self.census.trials:
            self.gallery.introduce(self.census.trials[self.rule])

    def _chosen_setting(self) -> Setting:
        return Setting(point_set(self.data, self.n, self.seed), self.k, self.start_seed)

    def _setting_of_tab(self) -> Setting:
        if self.tab != "shapes":
            return self.setting
        truth = truth_of(self.shape, self.n, self.seed)
        if self.misfit.setting and truth is self.misfit.truth:
            return self.misfit.setting
        self.misfit.truth = truth
        return Setting(truth.data, len(truth.centers), 0)

    def _take_true_k(self) -> None:
        self.k = point_set(self.data, self.n, self.seed).true_k or self.k

    def _read_start(self, text: str, setting: Setting) -> Array | None:
        start = read_positions(text, setting.data.box)
        if len(start) > setting.k or (0 < len(start) < setting.k and self.tab != "trap"):
            raise ValueError(f"it must have {setting.k} centroids")
        return start if len(start) else None


def _read_goals(text: str) -> set[str]:
    goals = {goal: goal for goal in GOALS}
    return {read_choice(word, goals) for word in text.split(",") if word}
