"""Tells a header from a row of data."""

import re
from collections.abc import Sequence

from mlknn_rw.data._cells import FLAGS, MISSING, is_number, to_number
from mlknn_rw.data.columns._times import is_date

_SHORTEST_NUMBERING = 3


def looks_like_data(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is like those below it. A word above a column of numbers shows that it is not."""
    names = [name for name in header if name]
    numbers = list(filter(is_number, names))
    # As pandas numbers the columns of an array.
    if len(numbers) >= _SHORTEST_NUMBERING and numbers == list(map(str, range(len(numbers)))):
        return False
    if len(numbers) == len(names):
        return True
    is_alike = False
    for name, cells in zip(header, zip(*rows, strict=False), strict=False):
        present = {cell for cell in cells if cell.lower() not in MISSING}
        if not present or name.lower() in MISSING:
            continue
        if not all(map(is_number, present)):
            is_alike = is_alike or _is_among(name, present)
        elif is_number(name):
            # 2019 and 2020 may name columns of sales.
            value, values = to_number(name), list(map(to_number, present))
            is_alike = (
                is_alike or value in (-1, 0, 1) or not name.isdecimal() or min(values) <= value <= max(values)
            )
        elif any(map(str.isalpha, name)):
            return False
    return is_alike


def _is_among(name: str, cells: set[str]) -> bool:
    if (len(name) > 1 and name.lower() in FLAGS) or (is_date(name) and any(map(is_date, cells))):
        return True
    return not set(_pieces(name)).isdisjoint(piece for cell in cells for piece in _pieces(cell))


def _pieces(cell: str) -> list[str]:
    return [tag for piece in re.split("[,;|]", cell) if (tag := piece.strip(" []'\""))]
