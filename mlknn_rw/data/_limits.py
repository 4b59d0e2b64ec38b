"""How large a dataset may be. Each reader checks before it allocates."""

from pathlib import Path

from mlknn_rw.data._dataset import DatasetError

MAX_FILE_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000_000
MAX_DENSE_CELLS = 250_000_000
MAX_SPARSE_CELLS = 5_000_000_000


def check_file_size(path: Path) -> None:
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise DatasetError(f"{path}: {size:,} bytes is over the limit of {MAX_FILE_BYTES:,}; use a sample")


def check_shape(path: Path, rows: int, columns: int, *, dense: bool, what: str = "columns") -> None:
    cells = MAX_DENSE_CELLS if dense else MAX_SPARSE_CELLS
    for size, limit, unit in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, what),
        (rows * columns, cells, "cells"),
    ]:
        if size > limit:
            raise DatasetError(
                f"{path}: {rows:,} rows by {columns:,} {what} is over the limit of {limit:,} {unit}; "
                "use a sample"
            )
