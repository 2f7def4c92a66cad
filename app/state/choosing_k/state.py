"""The lesson on choosing K: the data, the guess, the K in view, and each tab's work."""

from dataclasses import asdict
from typing import Any

import param

from centroid_lab.algorithms import (
    METHODS,
    SHAPES,
    Consensus,
    Elbow,
    Stability,
    Step,
    Verdict,
    consensus_work,
    elbow_sweep,
)
from centroid_lab.algorithms.datasets import MAX_CLUSTERS
from centroid_lab.app.state.choosing_k import quiz
from centroid_lab.app.state.choosing_k.presets import PRESETS
from centroid_lab.app.state.choosing_k.subject import ANSWERS, Setting, Subject, subject_of
from centroid_lab.app.state.choosing_k.sweeps import Sweep, runs_for, shared_sweep
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.on_demand import OnDemand
from centroid_lab.app.state.saved import MAX_SEED, Fields, SavedState, next_seed, read_integer

TABS = {
    "checks": "Checks",
    "inside": "One K",
    "stability": "Stability",
    "quiz": "Real or noise?",
    "limit": "K to N",
}
CHECKS = ("elbow", "silhouette", "ratio", "gap", "stability")
DATA_SETS = (*SHAPES, "penguins", "iris")
MOST_POINTS = 20_000
MAX_K = 120
FEW = 30  # the points for sliding K up to N

_SETTING = tuple(asdict(Setting()))


class ChoosingKState(SavedState):
    linked = (
        *("tab", *_SETTING, "guess", "reveal", "k", "check", "singles", "log"),
        *("vary", "run", "flips", "game", "asked", "few_k"),
    )

    tab: param.Selector[str] = param.Selector(objects=list(TABS))
    data: param.Selector[str] = param.Selector(objects=[*DATA_SETS, ANSWERS])
    n = param.Integer(300, bounds=(10, MOST_POINTS))
    seed = param.Integer(0, bounds=(0, MAX_SEED))
    clusters = param.Integer(0, bounds=(0, MAX_CLUSTERS), doc="0 lets the seed choose.")
    spread = param.Number(1.0, bounds=(0.2, 3.0))
    method: param.Selector[str] = param.Selector(objects=list(METHODS))
    max_k = param.Integer(10, bounds=(3, MAX_K))
    guess = param.Integer(0, bounds=(0, MAX_K), doc="0: none was made.")
    reveal = param.Boolean(False, doc="Whether the checks are shown.")
    k = param.Integer(0, bounds=(0, MAX_K), doc="0 follows the verdict.")
    check: param.Selector[str] = param.Selector(objects=["", *CHECKS], doc="The enlarged one.")
    singles = param.Boolean(False, doc="Whether single starts are drawn over the elbow.")
    log = param.Boolean(False, doc="Whether the elbow is on a log scale.")
    vary: param.Selector[str] = param.Selector(objects=["subsamples", "starts"])
    run = param.Integer(1, bounds=(1, 50), doc="The stability run on the plot.")
    flips = param.Boolean(False, doc="Whether the points that flip are lit.")
    game = param.Integer(0, bounds=(0, MAX_SEED))
    asked = param.Integer(1, bounds=(1, quiz.ROUNDS), doc="The quiz question in view.")
    few_k = param.Integer(1, bounds=(1, FEW))

    def __init__(self, runner: Runner | None = None, **values: Any) -> None:
        super().__init__(runner, **values)
        self.sweep = Sweep(self.runner, self._refresh)
        self.consensus = OnDemand[Consensus]("choosing-k consensus", self.runner, self._refresh)
        self.descent = OnDemand[Elbow]("choosing-k descent", self.runner, self._refresh)
        self.questions = OnDemand[tuple[quiz.Question, ...]](
            "choosing-k quiz", self.runner, self._refresh
        )
        self.answers = ""
        self._tells_verdict = True
        self.pinned: tuple[int, ...] = ()  # one or two of the plot's points
        self.hovered: tuple[int, ...] = ()

    @property
    def setting(self) -> Setting:
        return Setting(**{name: getattr(self, name) for name in _SETTING})

    @property
    def subject(self) -> Subject:
        return subject_of(self.setting)

    @property
    def few(self) -> Subject:
        return self.subject.thinned(FEW)

    @property
    def top_k(self) -> int:
        found = self.sweep.value
        return found.last_k if found else min(self.max_k, len(self.subject.whole.points))

    @property
    def verdict(self) -> Verdict | None:
        """None until the sweep is complete, and always if the learner is left to judge."""
        return self.sweep.verdict if self._tells_verdict else None

    @property
    def shown_k(self) -> int:
        said = self.verdict
        return min(self.k or (said and said.k) or 2, self.top_k)

    @property
    def fit(self) -> Step | None:
        """The best clustering at the K in view, once the sweep has got there."""
        found, k = self.sweep.value, self.shown_k
        return found.elbow.fits[k - 1] if found and k <= len(found.ks) else None

    @property
    def stability(self) -> Stability | None:
        """The runs of the chosen kind, if they reach the K in view."""
        found = self.sweep.value
        runs = found and (found.starts if self.vary == "starts" else found.subsamples)
        return runs if runs and self.shown_k <= len(runs.ks) else None

    @property
    def lit(self) -> tuple[int, ...]:
        return self.hovered or self.pinned

    @property
    def question(self) -> quiz.Question | None:
        made = self.questions.value or ()
        return made[self.asked - 1] if self.asked <= len(made) else None

    @property
    def answer(self) -> str:
        """To the question in view, or "" if there is none yet."""
        return self.answers[self.asked - 1 : self.asked]

    def change(self, **values: Any) -> None:
        """Change any linked parameters. New data asks for a new guess."""
        before = self.setting
        self.param.update(**values)
        self._pair_method_and_data(data_wins="data" in values)
        if any(getattr(self, name) != getattr(before, name) for name in _SETTING[:5]):
            self.param.update(guess=0, reveal=False, k=0, few_k=1)
        if self.setting != before:
            self.pinned = ()
        self.hovered = ()
        self._refresh()

    def tell_verdict(self, is_told: bool) -> None:
        if is_told != self._tells_verdict:
            self._tells_verdict = is_told
            self._refresh()

    def choose_preset(self, name: str) -> None:
        self.change(**asdict(PRESETS[name].setting))

    def choose_data(self, data: str) -> None:
        self.change(data=data, clusters=0, spread=1.0, max_k=10)

    def new_points(self) -> None:
        is_made_up = self.data in (*SHAPES, ANSWERS)
        self.change(data=self.data if is_made_up else "blobs", seed=next_seed(self.seed))

    def make_guess(self, k: int) -> None:
        """0 skips the guess."""
        self.change(guess=k, k=k, reveal=True)

    def show_stable_noise(self) -> None:
        self.choose_preset("cloud")
        self.change(k=2)

    def hover(self, items: tuple[int, ...]) -> bool:
        """Returns whether anything changed."""
        before, self.hovered = self.hovered, items
        return items != before

    def pin(self, items: tuple[int, ...]) -> None:
        """Keep these points lit, or let them go if they are."""
        self.pinned, self.hovered = () if items == self.pinned else items, ()

    def answer_with(self, answer: str) -> None:
        if self.question and not self.answer:
            self.answers += answer

    def next_question(self) -> None:
        if self.answer and self.asked < quiz.ROUNDS:
            self.change(asked=self.asked + 1)
        elif self.answer:
            self.answers = ""
            self.change(game=next_seed(self.game), asked=1)

    def save(self) -> dict[str, str]:
        pinned = ",".join(str(item + 1) for item in self.pinned)
        return super().save() | {"answers": self.answers, "point": pinned}

    def restore(self, fields: Fields) -> None:
        method = self.method
        self._pair_method_and_data(data_wins="data" in fields)
        if "method" in fields and self.method != method:
            fields.notices.append(f"{METHODS[method].title} cannot cluster this kind of data.")
        self.reveal = self.reveal or self.guess > 0
        self.k = self.k or (0 if "k" in fields else self.guess)
        self.answers = fields.read("answers", "", quiz.read_answers)
        self.asked = min(self.asked, len(self.answers) + 1)
        self.pinned, self.hovered = fields.read("point", (), self._read_points), ()
        self._refresh()

    def _pair_method_and_data(self, data_wins: bool) -> None:
        """Modes need categories; means and medians need numbers. Medoids take either."""
        has_categories = self.data == ANSWERS
        if METHODS[self.method].takes_distances or has_categories == (self.method == "kmodes"):
            return
        if data_wins:
            self.method = "kmodes" if has_categories else "kmeans"
        else:
            self.data = "blobs" if has_categories else ANSWERS

    def _refresh(self) -> None:
        """Drop what is out of date, and start what the open tab needs."""
        setting = self.setting
        self.run = min(self.run, runs_for(setting))
        self.sweep.depend_on(setting)
        self.descent.depend_on(setting)
        self.questions.depend_on(self.game)
        self.consensus.depend_on(setting, self.shown_k, self.vary)
        if self.tab == "quiz":
            self.questions.want(lambda: quiz.questions(self.game))
        elif self.tab == "limit":
            self.descent.want(lambda: elbow_sweep(self.few.table(), FEW, self.method, self.seed))
        else:
            self.sweep.want(shared_sweep(setting).follow)
        runs, fit = self.stability, self.fit
        if self.tab == "inside" and runs and fit:
            labels = fit.labels[self.subject.rows]
            self.consensus.want(lambda: consensus_work(runs.runs_at(self.shown_k), labels))

    def _read_points(self, text: str) -> tuple[int, ...]:
        numbers = text.split(",") if text else []
        if len(numbers) > 2:
            raise ValueError("it must be one or two numbers, such as 4,17")
        return tuple(read_integer(number, 1, len(self.subject.rows)) - 1 for number in numbers)
