"""How large a table may be, and what is said of a larger one."""

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_HOLLOW_CELLS = 5_000_000  # in a table that is over 99% empty


def check_size(size: int) -> None:
    """Refuse a file by its size in bytes, before it is read."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is over the limit of {MAX_BYTES // 10**6} MB. "
            "Save fewer rows or columns, and try again."
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, which is "
            "the limit. Save only the sheet that you need."
        )


def check_spread(height: int, width: int, filled: int) -> None:
    """One stray cell can turn a tiny file into gigabytes of empty ones."""
    if height * width > max(MAX_HOLLOW_CELLS, 100 * filled):
        raise ValueError(
            f"The cells reach row {height:,} and column {width:,}, but over 99% of that area is "
            "empty. Delete any stray cells far from the table, or copy the table to a new file."
        )


def too_many_rows() -> ValueError:
    return ValueError(
        f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
        "Save a random sample of them, and try again."
    )


def too_many_columns(row: int, columns: int, limit: int) -> ValueError:
    return ValueError(
        f"Row {row:,} has {columns:,} columns, and the limit is {limit:,}. "
        "Save only the columns that you need."
    )
