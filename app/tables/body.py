"""What an ordinary row of a table looks like, by which titles, headers and totals stand out."""

from collections import Counter

from centroid_lab.algorithms.step import Array
from centroid_lab.app.tables.numbers import is_missing, marks_of, read_numbers, take_apart


class Body:
    """Learnt from a sample of rows."""

    def __init__(self, sample: list[list[str]], separator: str | None) -> None:
        self.sample = sample
        self.width = max(Counter(map(len, sample)).items(), key=lambda pair: pair[::-1])[0]
        self.filled = sorted(map(count_filled, sample))[len(sample) // 2]
        self.numeric: dict[int, set[str]] = {}  # a number column's place -> the units in it
        columns = [[cell_at(row, place) for row in sample] for place in range(self.width)]
        for place, column in enumerate(columns):
            cells = [cell for cell in column if not is_missing(cell)]
            units = [parts.unit for parts in map(take_apart, cells) if parts]
            if units and len(units) >= len(cells) / 2:
                self.numeric[place] = {"", *units}
        self._marks = {".": True, ",": False, **marks_of(columns, separator)}

    def numbers(self, rows: list[list[str]], place: int) -> Array:
        return read_numbers([cell_at(row, place) for row in rows], "", self._marks).values

    def is_full(self, row: list[str]) -> bool:
        return count_filled(row) > self.filled / 2 or len(row) == self.width <= 2

    def numbers_and_words(self, row: list[str]) -> tuple[int, int]:
        """How many of each the row has in the number columns."""
        numbers = words = 0
        for place, units in self.numeric.items():
            parts = take_apart(cell_at(row, place))
            if parts and parts.unit in units:
                numbers += 1
            elif not is_missing(cell_at(row, place)):
                words += 1
        return numbers, words

    def is_wordy(self, row: list[str]) -> bool:
        numbers, words = self.numbers_and_words(row)
        return words > 0 and words >= numbers


def spread_out(items: list[int], count: int = 60) -> list[int]:
    """A sample from all along a list."""
    return items[:: max(1, len(items) // count)]


def cell_at(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def count_filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))
