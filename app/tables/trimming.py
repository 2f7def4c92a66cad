"""A grid without its padding, for files whose rows need not be of one length."""

from centroid_lab.app.tables.grid import Grid, is_blank

Rows = dict[int, list[str]]  # by row number, from 1


def trimmed(grid: Grid) -> Rows:
    """Stripped cells, less empty rows and columns. Lines with no separator split at spaces."""
    rows = {at + 1: row for at, row in enumerate(grid.rows) if not is_blank(row)}
    if all(len(row) == 1 for row in rows.values()):
        return {at: row[0].split() for at, row in rows.items()}
    rows = {at: [cell.strip() for cell in row] for at, row in rows.items()}
    for place in reversed(range(max(map(len, rows.values())))):
        if not any(place < len(row) and row[place] for row in rows.values()):
            for row in rows.values():
                del row[place : place + 1]
    return rows
