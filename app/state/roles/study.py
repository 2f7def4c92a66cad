"""Where a learner is in the roles case study, and everything computed for it."""

import json
from collections import Counter
from collections.abc import Iterable

import param

from centroid_lab.algorithms import Elbow, Step, Work, elbow_sweep
from centroid_lab.algorithms.choosing_k.consensus import Consensus, consensus_work
from centroid_lab.algorithms.choosing_k.stability import Stability, stability_sweep
from centroid_lab.algorithms.distances import measure
from centroid_lab.algorithms.distances.symbols import check_symbol_count, distinct_items, sorted_ids
from centroid_lab.algorithms.keep_apart import KeepApart, pairs_between
from centroid_lab.algorithms.roles.company import MANAGER, REP, Staff, make_company
from centroid_lab.algorithms.roles.proposal import Ids, Proposal, propose
from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import pausing
from centroid_lab.app.state.jobs import Runner, once
from centroid_lab.app.state.on_demand import OnDemand
from centroid_lab.app.state.saved import Fields, SavedState, read_integer
from centroid_lab.app.tables.grid import read_grid
from centroid_lab.app.tables.role_files import MAX_ROLE_COLUMNS, RoleFile, read_roles

CHAPTERS = ("Distances", "Elbow", "Keep apart", "Stability", "Consensus", "Proposal")
DISTANCES, ELBOW, APART, STABILITY, CONSENSUS, PROPOSAL = range(1, 7)
METRICS = {"levenshtein": "Levenshtein", "jaccard": "Jaccard"}
GROUPS = "ABCD"
RUNS = 50
LARGEST_K = 100
_MANY_LISTS = 150  # above this, runs swap eagerly, as pricing every swap each time is slow
Groups = tuple[frozenset[int], ...]
_NO_GROUPS: Groups = (frozenset(),) * len(GROUPS)


class RoleStudy(SavedState):
    """Users with the same list of roles count as one item, weighted by their number."""

    linked = ("seed", "chapter", "metric", "k", "k1", "k2", "max_k")

    seed = param.Integer(0, bounds=(0, 2**32 - 1))
    chapter = param.Integer(DISTANCES, bounds=(DISTANCES, PROPOSAL))
    metric: param.Selector[str] = param.Selector(objects=list(METRICS))
    k = param.Integer(20, bounds=(1, LARGEST_K))
    k1 = param.Integer(20, bounds=(1, LARGEST_K), doc="One of the two Ks to choose between.")
    k2 = param.Integer(24, bounds=(1, LARGEST_K), doc="The other.")
    max_k = param.Integer(30, bounds=(2, LARGEST_K))

    def __init__(self, runner: Runner | None = None) -> None:
        super().__init__(runner)
        shared = self.runner, self.refresh
        self.matrices = OnDemand[dict[str, Array]]("role matrices", *shared)
        self.elbow = OnDemand[Elbow]("role elbow", *shared)
        self.boosted = OnDemand[Array]("boosted matrix", *shared)
        self.boosted_elbow = OnDemand[Elbow]("boosted elbow", *shared)
        self.separated = OnDemand[Step]("separated fit", *shared)
        self.stability = OnDemand[Stability]("role stability", *shared)
        self.consensus = OnDemand[Consensus]("role consensus", *shared)
        self.proposal = OnDemand[Proposal]("role proposal", *shared)
        self.largest: dict[str, float] = {}  # of each matrix, once it is measured
        self._edition = 0
        self.use_company(self.seed)

    def change(self, **values: object) -> None:
        self.param.update(**values)
        self.refresh()

    def use_company(self, seed: int) -> None:
        self.seed = seed
        self._use(make_company(seed), "", ())
        self.refresh()

    def next_company(self) -> None:
        self.use_company((self.seed + (not self.file_name)) % 2**32)

    def open_file(self, name: str, content: bytes) -> None:
        def read() -> RoleFile:
            return read_roles(read_grid(content, name, max_columns=MAX_ROLE_COLUMNS))

        def use(found: RoleFile) -> None:
            self._use(found.staff, name or "your file", found.notes)
            self.change(chapter=DISTANCES)

        self.runner.start("role file", once(read), use)

    def mark(self, group: int | None, rows: Iterable[int]) -> None:
        """Put role lists in one of the groups to keep apart, or with None, in no group."""
        moved = frozenset(rows)
        self._set_groups(
            tuple(old | moved if at == group else old - moved for at, old in enumerate(self.groups))
        )
        self.refresh()

    def mark_sales(self) -> None:
        sales = self.lists_of(REP), self.lists_of(MANAGER)
        self._set_groups((*sales, *_NO_GROUPS[2:]))
        self.refresh()

    def sweep_again(self) -> None:
        self.stability.forget()
        self.refresh()

    def lists_of(self, job: str) -> frozenset[int]:
        """The role lists held by anyone in the job."""
        return frozenset(row for row, jobs in enumerate(self.jobs_of) if job in jobs)

    @property
    def reading(self) -> bool:
        return self.runner.busy("role file")

    @property
    def top_k(self) -> int:
        return int(min(self.max_k, len(self.lists.items)))

    @property
    def distances(self) -> Array | None:
        return self.matrices.final[self.metric] if self.matrices.final else None

    @property
    def plain_fit(self) -> Step | None:
        """The best fit at K with nothing kept apart."""
        return self.elbow.final.fits[self.k - 1] if self.elbow.final else None

    @property
    def fit(self) -> Step | None:
        return self.separated.final if self.apart else self.plain_fit

    def refresh(self) -> None:
        """Drop what is out of date, and start whatever this chapter needs and can have."""
        self.param.update(
            {name: min(getattr(self, name), self.top_k) for name in ("k", "k1", "k2")}
        )
        inputs = self._edition, self.metric, self.top_k
        self.matrices.depend_on(self._edition)
        self.elbow.depend_on(*inputs)
        for swept in (self.boosted, self.boosted_elbow, self.stability):
            swept.depend_on(*inputs, self.groups)
        for fitted in (self.separated, self.consensus, self.proposal):
            fitted.depend_on(*inputs, self.groups, self.k)

        self.matrices.want(self._measure)
        if matrices := self.matrices.final:
            self.largest = self.largest or {
                metric: float(matrix.max()) for metric, matrix in matrices.items()
            }
            self._start_fitting(matrices[self.metric])

    def save(self) -> dict[str, str]:
        # The marks are row numbers, which mean nothing without the file that they came from.
        return super().save() | ({} if self.file_name else self._saved_groups())

    def attachments(self) -> dict[str, str]:
        if not self.file_name:
            return {}
        staff = [self.file_name, self.staff.users, self.staff.roles, self.staff.jobs]
        return {"staff": json.dumps(staff), **self._saved_groups()}

    def restore(self, fields: Fields) -> None:
        name, staff = fields.read("staff", None, _read_staff) or ("", make_company(self.seed))
        self._use(staff, name, ())
        fields.read("apart", None, self._read_groups)
        self.refresh()

    def _use(self, staff: Staff, file_name: str, notes: tuple[str, ...]) -> None:
        self.lists = distinct_items(staff.roles)  # first, as it refuses too many
        self.runner.cancel("role file")
        self.staff, self.file_name, self.notes = staff, file_name, notes
        self.names = tuple(list_name(ids) for ids in self.lists.items)
        self.jobs_of: list[Counter[str]] = [Counter() for _ in self.names]
        for row, job in zip(self.lists.rows, staff.jobs or (), strict=False):
            self.jobs_of[row][job] += 1
        self._edition += 1
        self.largest = {}
        self._set_groups(_NO_GROUPS)

    def _set_groups(self, groups: Groups) -> None:
        self.apart = KeepApart(pairs_between([sorted(rows) for rows in groups]), len(self.names))
        self.groups = groups

    def _saved_groups(self) -> dict[str, str]:
        text = "~".join(",".join(map(str, sorted(rows))) for rows in self.groups).rstrip("~")
        return {"apart": text} if text else {}

    def _read_groups(self, text: str) -> None:
        last = len(self.names) - 1
        groups = tuple(
            frozenset(read_integer(row, 0, last) for row in rows.split(",") if row)
            for rows in text.split("~")
        )
        if len(groups) > len(GROUPS):
            raise ValueError(f"there can be at most {len(GROUPS)} groups")
        self._set_groups((groups + _NO_GROUPS)[: len(GROUPS)])

    def _measure(self) -> Work[dict[str, Array]]:
        items, matrices = self.lists.items, {}
        for metric in METRICS:
            matrices[metric] = yield from pausing(measure(items, metric).matrix_work())
        yield matrices

    def _start_fitting(self, distances: Array) -> None:
        apart, top_k, k = self.apart, self.top_k, self.k
        staff, lists, weights = self.staff, self.lists, self.lists.weights
        self.elbow.want(lambda: elbow_sweep(distances, top_k, "pam", weights=weights))
        if self.chapter >= APART and apart:
            self.boosted.want(lambda: once(lambda: apart.boosted(distances)))
        if (far := self.boosted.final) is not None:
            self.boosted_elbow.want(lambda: elbow_sweep(far, top_k, "pam", weights=weights))
        if boosted := self.boosted_elbow.final:
            start = boosted.fits[k - 1]
            self.separated.want(lambda: apart.enforce(start, distances, "pam", weights))
        if self.chapter == STABILITY:
            ks = list(range(min(2, top_k), top_k + 1))
            self.stability.want(lambda: self._runs(distances, ks))
        if (fit := self.fit) and self.chapter == CONSENSUS:
            self.consensus.want(lambda: _consensus(self._runs(distances, [k]), fit, weights))
        if fit and self.chapter == PROPOSAL:
            self.proposal.want(lambda: once(lambda: propose(staff, lists, fit)))

    def _runs(self, distances: Array, ks: list[int]) -> Work[Stability]:
        weights, pairs = self.lists.weights, self.apart.pairs
        quick = len(distances) > _MANY_LISTS
        return stability_sweep(
            distances, ks, "pam", RUNS, weights=weights, keep_apart=pairs, quick=quick
        )


def list_name(ids: Ids) -> str:
    return f"[{', '.join(ids)}]"


def _consensus(runs: Work[Stability], fit: Step, weights: Array) -> Work[Consensus]:
    found = yield from pausing(runs)
    yield from consensus_work(found.labels[0], fit.labels, weights)


def _read_staff(text: str) -> tuple[str, Staff]:
    try:
        name, users, roles, jobs = json.loads(text)
        lists = tuple(sorted_ids(map(str, ids)) for ids in roles)
        staff = Staff(tuple(map(str, users)), lists, tuple(map(str, jobs)) if jobs else None)
    except (ValueError, TypeError, RecursionError):
        raise ValueError("it is not a list of users and their roles") from None
    if not lists or {len(staff.users), len(staff.jobs or lists)} != {len(lists)}:
        raise ValueError("it must have one list of roles for each user")
    check_symbol_count(max(map(len, distinct_items(lists).items)), "One user's list")
    return str(name) or "your file", staff
