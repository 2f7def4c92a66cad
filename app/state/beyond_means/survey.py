"""A made-up multiple-choice survey, clustered by k-modes and, on its codes, by k-means."""

from functools import cache

import numpy as np

from centroid_lab.algorithms import METHODS, choose_start
from centroid_lab.algorithms.matching import changed
from centroid_lab.algorithms.step import Array
from centroid_lab.app.state.beyond_means.lockstep import Lockstep
from centroid_lab.app.state.jobs import Runner
from centroid_lab.app.state.run import Task
from centroid_lab.app.wording import count, listing

QUESTIONS = {
    "Travel": ("Walk", "Bike", "Bus", "Car"),
    "Pet": ("Cat", "Dog", "Fish", "None"),
    "Holiday": ("Beach", "City", "Hills", "Home"),
    "Music": ("Pop", "Rock", "Jazz", "Folk"),
    "Drink": ("Tea", "Coffee"),  # the 51/49 question
}
PEOPLE, K = 100, 3
_TYPES = np.array([(0, 0, 1, 2), (1, 1, 2, 3), (3, 3, 0, 0)])  # each type's usual answers
_COLUMNS = np.arange(len(QUESTIONS))
COMPARED = {"k-modes": "kmodes", "k-means": "kmeans"}


@cache
def answers_with(teas: int) -> Array:
    """(people, questions) positions in QUESTIONS. A person's drink is unrelated to their type."""
    random = np.random.RandomState(0)
    usual = _TYPES[random.permutation(PEOPLE) % K]
    answers = np.where(random.rand(*usual.shape) < 0.72, usual, random.randint(0, 4, usual.shape))
    table = np.column_stack([answers, random.permutation(PEOPLE) >= teas])
    table.flags.writeable = False
    return table


def codes_for(shuffle: int) -> Array:
    """(questions, 4): the number that stands for each answer. Shuffle 0 counts up from 1."""
    random = np.random.RandomState(shuffle)
    codes = np.zeros((len(QUESTIONS), 4), np.intp)
    for row, options in zip(codes, QUESTIONS.values(), strict=True):
        row[: len(options)] = 1 + (random.permutation if shuffle else np.arange)(len(options))
    return codes


class Survey:
    def __init__(self, runner: Runner) -> None:
        self.lockstep = Lockstep(runner, "survey")
        self.answers, self.codes = answers_with(51), codes_for(0)
        # For each method, who ends in another group than with the first codes. Empty at those.
        self.regrouped: dict[str, Array] = {}

    def begin(self, teas: int, shuffle: int, start_seed: int, step: int = 0) -> None:
        self.answers, self.codes = answers_with(teas), codes_for(shuffle)
        # Drawn from one version of the survey, so that changing two minds keeps the start.
        start = choose_start(answers_with(51), K, "random", start_seed, "kmodes")
        entries = self._entries(self.codes, start)
        self.lockstep.begin(entries, step)
        first = self._entries(codes_for(0), start) if shuffle else {}
        self.regrouped = {
            name: changed(_ending(*entries[name]), _ending(*first[name])) for name in first
        }

    def answer_coded(self, question: int, code: int) -> int:
        return int(np.flatnonzero(self.codes[question] == code)[0])

    def narrate(self) -> str:
        lockstep = self.lockstep
        step = lockstep.leader.step
        if step is None:
            return "Each thin row is one person. Both methods start from three of them. Press Step."
        if lockstep.leader.cursor == 1:
            return "Each person joined the nearest centre: by fewest mismatches, or by the codes."
        if step.converged and self.regrouped:
            modes, means = (int(self.regrouped[name].sum()) for name in COMPARED)
            return (
                f"Converged! The new codes regrouped {count(means, 'person', 'people')} "
                f"in k-means, and {modes or 'nobody'} in k-modes."
            )
        if step.converged:
            return "Converged! The modes are real answers; the averages are not. Shuffle the codes."
        if step.phase == "assign":
            return lockstep.narrate_switches("person", "people")
        centres = {"k-modes": "commonest answers", "k-means": "average codes"}
        moves = [f"its {centres[name]} in {name}" for name in lockstep.still_running]
        return f"Each group’s centre became {listing(moves)}."

    def _entries(self, codes: Array, start: Array) -> dict[str, tuple[Task, Array]]:
        """Both methods see only the codes."""
        return {
            name: (Task(method, codes[_COLUMNS, self.answers]), codes[_COLUMNS, start])
            for name, method in COMPARED.items()
        }


def _ending(task: Task, start: Array) -> Array:
    *_, last = METHODS[task.method].run(task.data, start)
    return last.labels
