"""The user's own table, given back with a cluster column."""

from centroid_lab.app.tables.clustering import Clustering
from centroid_lab.app.tables.safe_csv import write_csv
from centroid_lab.app.tables.table import Table


def labelled_csv(clustering: Clustering) -> bytes:
    """Every row as it came, titles and totals too. Clusters count from 1; left out is blank."""
    table = clustering.prepared.table
    added: dict[int | None, object] = {table.header_row: cluster_column_name(table)}
    for row_number, label in zip(
        table.row_numbers.tolist(), clustering.labels.tolist(), strict=True
    ):
        added[row_number] = label + 1 if label >= 0 else ""
    rows = table.grid.rows
    width = max(len(rows[at - 1]) for at in added if at)
    labelled = (
        [*row, *[""] * (width - len(row)), added.get(at, "")]
        if at in added or len(row) == width
        else row
        for at, row in enumerate(rows, 1)
    )
    # Semicolons go with decimal commas, so the spreadsheet that wrote them expects them back.
    return write_csv(labelled, ";" if table.grid.separator == ";" else ",")


def cluster_column_name(table: Table) -> str:
    taken = {column.name.casefold() for column in table.columns}
    names = ("cluster" + f" {copy}" * (copy > 1) for copy in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
