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
    sizes = [int(random.randint(20, 26)), int(random.randint(6, 9))]
    nearby: list[list[int]] = [[], []]  # for each job, the roles in use in its department
    for department in _DEPARTMENTS:
        shared = [ids.pop() for _ in range(random.randint(2, 5))]
        owns = [[ids.pop() for _ in range(random.randint(1, 4))] for _ in department]
        standard += [tuple(sorted(shared + own)) for own in owns]
        sizes += random.choice([6, 8, 8, 10, 12, 16, 24], len(owns)).tolist()
        nearby += [[role for own in owns for role in own]] * len(owns)
    held = {roles: (job, sizes[job]) for job, roles in enumerate(standard)}
    in_use = sorted({role for roles in standard[2:] for role in roles})
    while len(held) < CONFIGURATIONS:
        job = int(random.randint(len(JOBS)))
        strays = nearby[job] if nearby[job] and random.random_sample() < 0.6 else in_use
        held.setdefault(_decayed(standard[job], strays, random), (job, int(random.randint(1, 4))))
    people = [(roles, job) for roles, (job, count) in held.items() for _ in range(count)]
    people = [people[index] for index in random.permutation(len(people))]
    return Staff(
        tuple(f"user{number:03}" for number in range(1, len(people) + 1)),
        tuple(tuple(map(str, roles)) for roles, _ in people),
        tuple(JOBS[job] for _, job in people),
    )


def _decayed(standard: Roles, strays: list[int], random: RandomState) -> Roles:
    """A job's roles, with strays left over from other jobs and perhaps one never granted."""
    roles = set(standard)
    is_long = len(standard) > 2
    if is_long and random.random_sample() < 0.3:
        roles.remove(standard[random.randint(len(standard))])
    for _ in range(random.randint(1, 3) if is_long else 1):
        roles.add(strays[random.randint(len(strays))])
    return tuple(sorted(roles))
