"""Real or noise? The learner and the noise test judge the same data."""

from dataclasses import dataclass

import numpy as np

from centroid_lab.algorithms import Findings, Verdict, verdict
from centroid_lab.algorithms.choosing_k.verdict import best_of
from centroid_lab.algorithms.work import Work, pausing
from centroid_lab.app.state.choosing_k.subject import Setting, Subject, subject_of
from centroid_lab.app.state.choosing_k.sweeps import sweep

ROUNDS = 6
REAL, NOISE = "r", "n"


@dataclass(frozen=True, eq=False)
class Question:
    subject: Subject
    findings: Findings
    verdict: Verdict

    @property
    def k(self) -> int:
        """What a tool that always names a K would show."""
        return best_of(self.findings.silhouettes) or 1

    @property
    def truth(self) -> str:
        return REAL if (self.subject.whole.true_k or 1) > 1 else NOISE

    @property
    def test_says(self) -> str:
        return NOISE if self.verdict.k is None else REAL


def questions(game: int) -> Work[tuple[Question, ...]]:
    """The game's questions, one more each time."""
    made: tuple[Question, ...] = ()
    for setting in _settings(game):
        findings = yield from pausing(sweep(setting))
        made += (Question(subject_of(setting), findings, verdict(findings)),)
        yield made


def read_answers(text: str) -> str:
    if len(text) > ROUNDS or set(text) - {REAL, NOISE}:
        raise ValueError(f"it must be at most {ROUNDS} letters, each {REAL} or {NOISE}")
    return text


def _settings(game: int) -> list[Setting]:
    """Two to four are real, so that the last answer cannot be had by counting."""
    random = np.random.RandomState([game, 2])
    real = random.randint(2, 5)
    settings = []
    for kind in random.permutation(ROUNDS):
        n, seed, clusters = map(int, random.randint((90, 0, 3), (160, 10**6, 6)))
        if kind < real:
            settings.append(Setting("blobs", n + 40, seed, clusters, 2.0, max_k=8))
        elif kind == real:
            settings.append(Setting("stretched", n, seed, 1, 3.0, max_k=8))
        else:
            settings.append(Setting("uniform", n, seed, max_k=8))
    return settings
