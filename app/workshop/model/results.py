"""A room's results as rows, one for each run or answer."""

import math
from collections.abc import Iterable, Iterator

from centroid_lab.app.state.placement import rounded, write_positions
from centroid_lab.app.tables.safe_csv import write_csv
from centroid_lab.app.workshop.model.questions import Landing, Question
from centroid_lab.app.workshop.model.round import Round
from centroid_lab.app.workshop.model.seat import Seat

COLUMNS = (
    *("task", "activity", "learner", "nickname", "data", "method", "k", "try", "start", "end"),
    *("steps", "ending", "error", "percent_above_best", "guess", "answer", "miss"),
)
Row = tuple[Seat, dict[str, object]]


def rows_of(task: Round | Question, number: int) -> Iterator[Row]:
    fields = task.challenge.fields
    shared = {"task": number, "data": fields["data"], "method": fields["method"]}
    for seat, cells in _runs(task) if isinstance(task, Round) else _answers(task):
        yield seat, {**shared, **cells}


def write_results(rows: Iterable[Row]) -> bytes:
    named = (
        cells | {"learner": seat.number, "nickname": seat.nickname}
        for seat, cells in rows
        if not seat.is_removed
    )
    in_order = sorted(named, key=lambda cells: (cells["task"], cells["learner"]))
    return write_csv([COLUMNS, *([cells.get(name) for name in COLUMNS] for cells in in_order)])


def _runs(round_: Round) -> Iterator[Row]:
    results = [result for tries in round_.tries.values() for result in tries]
    endings = sorted({result.ending for result in results}, key=lambda ending: ending.cost)
    ranks = {ending: rank for rank, ending in enumerate(endings, 1)}
    excesses = {ending: round_.excess(ending.cost) for ending in endings}
    for result in results:
        excess = excesses[result.ending]
        yield (
            result.seat,
            {
                "activity": "your turn",
                "k": round_.k,
                "try": result.number,
                "start": write_positions(result.start),
                "end": write_positions(rounded(result.end, round_.challenge.box)),
                "steps": result.steps,
                "ending": ranks[result.ending],
                "error": f"{result.ending.cost:.9g}",
                "percent_above_best": f"{100 * excess:.2f}" if math.isfinite(excess) else None,
            },
        )


def _answers(question: Question) -> Iterator[Row]:
    if not isinstance(question, Landing):
        for seat, k in question.answers.items():
            yield seat, {"activity": "vote for K", "guess": k, "answer": question.challenge.true_k}
        return
    box = question.challenge.box
    for seat, position in question.answers.items():
        yield (
            seat,
            {
                "activity": "predict the landing",
                "k": len(question.start),
                "guess": write_positions(rounded(position[None], box)),
                "answer": write_positions(rounded(question.after[[question.asked]], box)),
                "miss": f"{question.miss(position):.4g}",
            },
        )
