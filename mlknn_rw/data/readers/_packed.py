"""Holds many cells in one string.

A string for each cell takes several times the memory. Made row by row and read column by column, such
strings also miss the processor's cache, so that time grows faster than the rows do.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

# ASCII's own mark for this. Python takes it for a space.
MARK = "\x1f"
_BATCH_CELLS = 20_000
_FEWEST_ROWS = 50


def pack(cells: Sequence[str]) -> str:
    row = MARK.join(cells)
    return row if row.count(MARK) < len(cells) else MARK.join(cell.replace(MARK, " ") for cell in cells)


def unpack(row: str) -> list[str]:
    return row.split(MARK)


class PackedColumn(Sequence[str]):
    """Quick to go through from the start. Make a list of it for anything else."""

    def __init__(self) -> None:
        self.batches: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(unpack, self.batches))

    def __len__(self) -> int:
        return sum(batch.count(MARK) + 1 for batch in self.batches)

    def __getitem__(self, at: Any) -> Any:
        return list(self)[at]


def transpose(rows: Sequence[str], width: int) -> list[PackedColumn]:
    """Each of the packed rows has `width` cells."""
    columns, step = [PackedColumn() for _ in range(width)], max(_BATCH_CELLS // width, _FEWEST_ROWS)
    for start in range(0, len(rows), step):
        cells = unpack(MARK.join(rows[start : start + step]))
        for at, column in enumerate(columns):
            column.batches.append(MARK.join(cells[at::width]))
    return columns
