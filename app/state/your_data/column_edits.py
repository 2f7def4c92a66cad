"""What the learner has changed about a table's columns.

Links name columns and values by position, so that an address shows nothing of a private table.
"""

from dataclasses import dataclass, field, replace

from centroid_lab.app.state.saved import Fields, read_integer
from centroid_lab.app.tables.columns import Column
from centroid_lab.app.tables.table import Table


@dataclass(frozen=True)
class ColumnEdits:
    chosen: tuple[int, ...] | None = None  # None: the defaults
    kinds: dict[int, str] = field(default_factory=dict)
    orders: dict[int, tuple[int, ...]] = field(default_factory=dict)  # into the sorted levels

    def applied_to(self, table: Table) -> Table:
        columns = list(table.columns)
        for place, kind in self.kinds.items():
            columns[place] = columns[place].read_as(kind)
        for place, order in self.orders.items():
            levels = sorted_levels(table.columns[place])
            if sorted(order) != list(range(len(levels))):
                raise ValueError("An order must hold each of the column's values once.")
            columns[place] = columns[place].read_as("ordered", [levels[at] for at in order])
        return replace(table, columns=tuple(columns))

    def with_kind(self, place: int, kind: str) -> "ColumnEdits":
        orders = {at: order for at, order in self.orders.items() if at != place}
        return replace(self, kinds=self.kinds | {place: kind}, orders=orders)

    def fields(self) -> dict[str, str]:
        fields = {} if self.chosen is None else {"columns": ",".join(map(str, self.chosen))}
        if self.kinds:
            fields["kinds"] = ",".join(f"{place}:{kind}" for place, kind in self.kinds.items())
        if self.orders:
            orders = (":".join(map(str, [at, *order])) for at, order in self.orders.items())
            fields["orders"] = ",".join(orders)
        return fields


def sorted_levels(column: Column) -> list[str]:
    return column.read_as("category").levels


def saved_edits(fields: Fields, table: Table) -> ColumnEdits:
    """The edits in a link, as far as they fit this table."""

    def place(text: str) -> int:
        return read_integer(text, 0, len(table.columns) - 1)

    def chosen(text: str) -> tuple[int, ...]:
        return tuple(sorted({place(word) for word in text.split(",") if word}))

    def kinds(text: str) -> dict[int, str]:
        pairs = (word.partition(":") for word in text.split(","))
        found = {place(at): kind for at, _, kind in pairs}
        ColumnEdits(kinds=found).applied_to(table)
        return found

    def orders(text: str) -> dict[int, tuple[int, ...]]:
        lists = (word.split(":") for word in text.split(","))
        found = {place(at): tuple(read_integer(n, 0, 10**6) for n in rest) for at, *rest in lists}
        ColumnEdits(orders=found).applied_to(table)
        return found

    return ColumnEdits(
        fields.read("columns", None, chosen),
        fields.read("kinds", {}, kinds),
        fields.read("orders", {}, orders),
    )
