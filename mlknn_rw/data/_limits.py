"""How large a dataset may be. Each reader checks before it allocates."""

import math
import os
from pathlib import Path

from mlknn_rw.data._errors import DatasetError

MAX_FILE_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000_000
MAX_DENSE_CELLS = 250_000_000
MAX_SPARSE_CELLS = 5_000_000_000

_FACTOR = "MLKNN_RW_LIMIT_FACTOR"


def scaled(limit: int) -> int:
    """A limit, as the user has raised or lowered it."""
    setting = os.environ.get(_FACTOR, "").strip() or "1"
    try:
        factor = float(setting)
    except ValueError:
        factor = math.nan
    if not 0 < factor <= 1e6:
        raise DatasetError(f"{_FACTOR} is {setting!r}; it must be a positive number, up to a million")
    return int(limit * factor)


def most_bytes() -> int:
    return scaled(MAX_FILE_BYTES)


def check_bytes(path: Path, size: int, what: str = "its size") -> None:
    _check(path, what, size, MAX_FILE_BYTES, "bytes")


def check_shape(path: Path, rows: int, columns: int, *, dense: bool, what: str = "columns") -> None:
    shape = f"{rows:,} rows by {columns:,} {what}"
    _check(path, shape, rows, MAX_ROWS, "rows")
    _check(path, shape, columns, MAX_COLUMNS, what)
    _check(path, shape, rows * columns, MAX_DENSE_CELLS if dense else MAX_SPARSE_CELLS, "cells")


def check_line_count(path: Path, lines: int) -> None:
    """Before the text is split. There is room for a header, and for an empty line after each row."""
    _check(path, f"a text of {lines:,} lines", lines, 2 * (MAX_ROWS + MAX_COLUMNS), "lines")


def check_line_width(path: Path, line: str) -> None:
    """Before the line is split. A sparse row has two separators for each value."""
    if len(line) > MAX_COLUMNS:
        values = max(map(line.count, ",;\t| ")) // 2
        _check(path, f"a line of {values:,} values or more", values, MAX_COLUMNS, "columns")


def _check(path: Path, what: str, size: int, limit: int, unit: str) -> None:
    if size > (limit := scaled(limit)):
        raise DatasetError(
            f"{path}: {what} is over the limit of {limit:,} {unit}; use a sample, or, if you have the "
            f"memory, multiply the limits by setting {_FACTOR}"
        )
