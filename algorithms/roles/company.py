"""A made-up company whose permission system has decayed. The same seed gives the same company."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from centroid_lab.algorithms.problem import random_state

Roles = tuple[int, ...]

CONFIGURATIONS = 86
REP, MANAGER = "Sales rep", "Sales manager"
_DEPARTMENTS = (
    ("Accountant", "Payroll clerk", "Auditor", "Controller"),
    ("Developer", "Tester", "Data engineer", "Release manager"),
    ("Support agent", "Support lead", "Field engineer", "Trainer"),
    ("Picker", "Dispatcher", "Buyer", "Stock planner"),
    ("Designer", "Copywriter", "Campaign analyst"),
    ("Recruiter", "HR adviser", "Lawyer"),
)
JOBS = (REP, MANAGER, *(job for department in _DEPARTMENTS for job in department))


@dataclass(frozen=True)
class Staff:
    """Users and the role IDs that each holds. Only a made-up company knows their true jobs."""

    users: tuple[str, ...]
    roles: tuple[tuple[str, ...], ...]
    jobs: tuple[str, ...] | None = None


def make_company(seed: int = 0) -> Staff:
    """Users in 24 jobs, who between them hold 86 different lists of roles."""
    random = random_state(seed)
    ids = [int(role) for role in random.permutation(np.arange(8, 500))]
    standard: list[Roles] = [(5,), (5, 7)]
    sizes = [int(random.randint(30, 45)), int(random.randint(9, 13))]
    for department in _DEPARTMENTS:
        shared = [ids.pop() for _ in range(random.randint(2, 5))]
        for _ in department:
            own = [ids.pop() for _ in range(random.randint(1, 5))]
            standard.append(tuple(sorted(shared + own)))
            sizes.append(int(np.clip(random.lognormal(2.4, 0.7), 5, 60)))
    held = {roles: (job, sizes[job]) for job, roles in enumerate(standard)}
    in_use = sorted({role for roles in standard[2:] for role in roles})
    while len(held) < CONFIGURATIONS:
        job = int(random.randint(len(JOBS)))
        roles = _decayed(standard[job], in_use, random)
        held.setdefault(roles, (job, int(random.randint(1, 4))))
    people = [(roles, job) for roles, (job, count) in held.items() for _ in range(count)]
    people = [people[index] for index in random.permutation(len(people))]
    return Staff(
        tuple(f"user{number:03}" for number in range(1, len(people) + 1)),
        tuple(tuple(map(str, roles)) for roles, _ in people),
        tuple(JOBS[job] for _, job in people),
    )


def _decayed(standard: Roles, in_use: list[int], random: RandomState) -> Roles:
    """A job's roles, with strays left over from other jobs and perhaps one never granted."""
    roles = set(standard)
    is_long = len(standard) > 2
    if is_long and random.random_sample() < 0.3:
        roles.remove(standard[random.randint(len(standard))])
    for _ in range(random.randint(1, 3) if is_long else 1):
        roles.add(in_use[random.randint(len(in_use))])
    return tuple(sorted(roles))
