"""Who holds which roles: one row a user, `user,role` pairs, or a 0/1 table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from centroid_lab.algorithms.distances.symbols import check_symbol_count, sorted_ids
from centroid_lab.algorithms.roles.company import Staff
from centroid_lab.app.tables.grid import Grid, is_blank
from centroid_lab.app.tables.items import split_list
from centroid_lab.app.tables.numbers import is_missing
from centroid_lab.app.tables.trimming import Rows, trimmed
from centroid_lab.app.wording import count, listing, quote, rows_named

MAX_ROLE_COLUMNS = 5_001  # what to pass to `read_grid`

_SUFFIX = r"(?:[ _-]?(?:ids?|names?|numbers?|no\.?|list|titles?))?"
_USER = re.compile(rf"(?:users?|employees?|person|login|account|e-?mail|name|id){_SUFFIX}", re.I)
_ROLE = re.compile(rf"(?:role|permission|group|entitlement)s?{_SUFFIX}(?:[ _]?\d+)?", re.I)
_JOB = re.compile(rf"(?:job|title|position){_SUFFIX}", re.I)
_LIST = re.compile(r"[,;|]|^[\d\s\[\]{}]+$")
_LIST_OF_NUMBERS = re.compile(r"^[\[{]?\d+(?:(?:, |; ?|\|)\d+)+[\]}]?$")
_TOTAL = re.compile(r"(?:grand )?totals?:?", re.I)
_TICKS = {
    **dict.fromkeys(["1", "1,0", "x", "y", "yes", "true", "✓", "✔"], True),
    **dict.fromkeys(["0", "0,0", "", "n", "no", "false", "-"], False),
}
_TOP = 30  # the header is looked for in this many rows


@dataclass(frozen=True)
class RoleFile:
    staff: Staff
    notes: tuple[str, ...]  # how the file was read


def read_roles(grid: Grid) -> RoleFile:
    """Each user's sorted role IDs, and their job if a column is headed "job" or "title"."""
    rows = trimmed(grid)
    at = _header_row(rows)
    header = rows.get(at, [])
    skipped = [n for n, row in rows.items() if n < at or _is_remark(row)]
    left_out = {at, *skipped}
    body = {n: row for n, row in rows.items() if n not in left_out and row != header}
    if not body:
        raise ValueError("The file has a header but no users.")
    width = max(len(header), *map(len, body.values()))
    user, job = _column(header, _USER), _column(header, _JOB)
    ticks = _tick_columns(list(body.values()), width)
    starts_with_roles = 0 in ticks or all(row[0].startswith(("[", "{")) for row in body.values())
    if user is None and not starts_with_roles:
        others = (at for at, name in enumerate(header) if at != job and not _ROLE.fullmatch(name))
        user = next(others, 0 if job is None else None)
    users = {n: f"row {n}" if user is None else _name(row, user) for n, row in body.items()}
    for number in (n for n, name in users.items() if not name):
        raise ValueError(f"Row {number} has no user. Put a user's name or ID on every row.")

    blanks: list[str] = []
    places = [place for place in ticks if place not in (user, job)]
    if places:
        held, form = _from_ticks(body, header, places), "a 0/1 table"
    else:
        places = _role_columns(header, width, {user, job})
        are_pairs = len(places) == 1 and len(set(users.values())) < len(users)
        held, blanks = _from_lists(body, places, are_pairs)
        form = "user and role pairs" if are_pairs else "one row a user"
    jobs = None if job is None else {users[n]: _name(row, job) for n, row in body.items()}
    staff = _staff(users, held, jobs)
    notes = [f"Read as {form}: {count(len(staff.users), 'user')}.", *grid.notes]
    if skipped:
        notes.append(f"Skipped {rows_named(skipped)} as a title, total or remark.")
    used = {user, job, *places}
    if unused := [quote(name) for place, name in enumerate(header) if name and place not in used]:
        notes.append(f"Left out {listing(unused)}.")
    if blanks:
        notes.append(f"Read {listing([quote(cell) for cell in blanks])} as no role.")
    every_role = (role for roles in staff.roles for role in roles)
    for twins in filter(None, map(_twins, (staff.users, every_role, staff.jobs or ()))):
        notes.append(f"{listing(twins)} differ only in capitals, and were not merged.")
    return RoleFile(staff, tuple(notes))


def _twins(names: Iterable[str]) -> list[str]:
    """The first two names that may be one name. Merging them could hand out wrong permissions."""
    first: dict[str, str] = {}
    for name in names:
        if (twin := first.setdefault(name.casefold(), name)) != name:
            return [quote(twin), quote(name)]
    return []


def _name(row: list[str], place: int) -> str:
    return unicodedata.normalize("NFKC", _cell(row, place))


def _plain(cell: str) -> str:
    """A whole number that was saved as 5.0 or 5.0E+00 is 5. An ID such as 007 or 1.10 stays."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"\d+\.0|\d(\.\d+)?[eE]\+0\d", cell):
        return f"{float(cell):.12g}"
    return cell


def _tick(cell: str) -> bool | None:
    return _TICKS[cell] if cell in _TICKS else _TICKS.get(_plain(cell).lower())


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _column(header: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((place for place, name in enumerate(header) if pattern.fullmatch(name)), None)


def _is_remark(row: list[str]) -> bool:
    is_note = re.match(r"#|```|(?:source|notes?):", row[0], re.I) and is_blank(row[1:])
    return bool(is_note or _TOTAL.fullmatch(row[0]))


def _header_row(rows: Rows) -> int:
    """The header's row number, or 0 if there is none."""
    top = list(rows)[:_TOP]
    sample = list(rows.values())[len(top) // 2 :][:200]
    if ticks := _tick_columns(sample, max(map(len, sample))):
        named = (n for n in top if _share_of_names(rows[n], ticks) > 0.5)
        return max(named, default=0)
    for number in top:
        names = [cell for cell in rows[number] if not re.search(r"\d", cell)]
        known = any(_USER.fullmatch(name) or _ROLE.fullmatch(name) for name in names)
        if known and sum(map(bool, rows[number])) > 1:
            return number
    # In another language, a header still stands out by having no IDs in it.
    plain = [n for n in top if not re.search(r"\d", "".join(rows[n]))]
    return top[0] if plain == top[:1] and len(top) > 2 else 0


def _share_of_names(row: list[str], ticks: list[int]) -> float:
    is_name = [_tick(_cell(row, place)) is None for place in ticks]
    return 0 if _is_remark(row) else sum(is_name) / len(ticks)


def _tick_columns(rows: list[list[str]], width: int) -> list[int]:
    """The columns of a 0/1 table, or none if the rows are not one."""
    sample = rows[:200]
    ticks, others = [], 0
    for place in range(width):
        cells = Counter(_cell(row, place) for row in sample)
        unknown = sum(count for cell, count in cells.items() if _tick(cell) is None)
        if unknown <= (cells.total() - cells[""]) / 4:
            ticks.append(place)
        else:
            others += 1
    ticked = sum(any(_tick(_cell(row, at)) for row in sample) for at in ticks)
    return ticks if ticked >= max(2, others) else []


def _from_ticks(body: Rows, header: list[str], places: list[int]) -> Rows:
    names = {place: _cell(header, place) or f"column {place + 1}" for place in places}
    held: Rows = {}
    for number, row in body.items():
        ticks = {place: _tick(_cell(row, place)) for place in places}
        for place in (place for place, tick in ticks.items() if tick is None):
            raise ValueError(
                f"Row {number} has {quote(row[place])} under {quote(names[place])}. "
                "In a 0/1 table, each cell must be 1 (held), or 0 or empty (not held)."
            )
        held[number] = [names[place] for place, tick in ticks.items() if tick]
    return held


def _role_columns(header: list[str], width: int, taken: set[int | None]) -> list[int]:
    """The columns headed as roles and any without a heading, or else all that are left."""
    free = [place for place in range(width) if place not in taken]
    named = [place for place in free if _ROLE.fullmatch(_cell(header, place))]
    # "role_id" and "role_name" say the same thing twice, unlike "role 1" and "role 2".
    named = [at for at in named if header[at] == header[named[0]] or header[at][-1].isdecimal()]
    return named + [place for place in free if not _cell(header, place)] if named else free


def _from_lists(body: Rows, places: list[int], are_pairs: bool) -> tuple[Rows, list[str]]:
    """Each row's roles, and the words such as NaN that stood for none."""

    def ids(cell: str) -> list[str]:
        # A role's name can have spaces in it, and in a file of pairs, commas too.
        if not (_LIST_OF_NUMBERS if are_pairs else _LIST).search(cell):
            return [cell.strip("[]{}'")]
        return split_list(cell)

    found = {n: [one for at in places for one in ids(_cell(row, at))] for n, row in body.items()}
    different = {one for row in found.values() for one in row}
    roles = {one: _plain(one) for one in different if not is_missing(one)}
    held = {n: [roles[one] for one in row if one in roles] for n, row in found.items()}
    return held, sorted(different - roles.keys() - {""})


def _staff(users: dict[int, str], held: Rows, jobs: dict[str, str] | None) -> Staff:
    roles: dict[str, set[str]] = {}
    for number, user in users.items():
        roles.setdefault(user, set()).update(held[number])
    if not any(roles.values()):
        raise ValueError(
            "No user has any role. Give a user and their roles on each row (ann, 5, 7), "
            "one user and one role on each row, or a table of 0s and 1s with a column a role."
        )
    for user, ids in roles.items():
        check_symbol_count(len(ids), f"The list of {quote(user)}")
    titles = None if jobs is None else tuple(jobs[user] or "(no job)" for user in roles)
    return Staff(tuple(roles), tuple(map(sorted_ids, roles.values())), titles)
