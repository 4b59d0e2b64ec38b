"""Decides whether each column of a CSV holds numbers or categories, and decodes it."""

import re
from collections.abc import Sequence

import numpy as np

from mlknn_rw._types import Array
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._table import Origins, Table, fold, quote

_MISSING = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
_NUMBER = re.compile(r"[-+−]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)
# 1,234 is a thousand and more in one country, and just over one in another.
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
# An amount as a spreadsheet displays it: 1,234.5 or 12% or $3 or (4.5).
_FORMATTED = re.compile(r"[-+−(']?[$€£¥]?\s?-?\d(\d|[.,'’\s]\d)*\s?[%$€£¥)-]?")
# Up to this many whole numbers beside words are taken for a scale such as 2, 3, 4, more.
_MOST_LEVELS = 10


class _Fault(Exception):
    """A cell that cannot be read, and why."""


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def decode_columns(
    names: list[str], columns: Sequence[Sequence[str]], origins: Origins, separator: str
) -> Table:
    table = Table(names, np.empty((len(columns[0]), len(names))), [None] * len(names), origins)
    # The first number with a comma, the first that must be a decimal comma, and the first with a point.
    marks: dict[str, tuple[int, str]] = {}
    for column, cells in enumerate(columns):
        try:
            table.values[:, column], table.categories[column] = _decode(cells)
        except _Fault as fault:
            raise _error(table, columns, column, *fault.args) from None
        categories = table.categories[column]
        if categories is None:
            marks = {mark: (column, cell) for mark, cell in _decimal_marks(cells).items()} | marks
        elif doubt := _doubt(categories, len(cells)):
            table.notices.append(f"{table.path}: column {quote(names[column])} is categorical, but {doubt}")

    if "comma" in marks and "point" in marks:
        cause = f"but other numbers have a decimal point ({marks['point'][1]}); use one decimal mark"
        raise _error(table, columns, *marks["comma"], cause + " and no thousands separator")
    if "comma" in marks and "decimal comma" not in marks and separator != ";":
        cause = (
            "where the comma may mark decimals or thousands; use decimal points and no thousands separator"
        )
        raise _error(table, columns, *marks["comma"], cause)
    return table


def _error(
    table: Table, columns: Sequence[Sequence[str]], column: int, cell: str, cause: str
) -> DatasetError:
    place = table.origins.place(columns[column].index(cell))
    return DatasetError(f"{place}: column {quote(table.names[column])} is {quote(cell)}, {cause}")


def _decode(cells: Sequence[str]) -> tuple[Array, list[str] | None]:
    # float() would read the code 1_2 as twelve.
    if "_" not in "".join(cells):
        try:
            return np.array(cells, dtype=np.float64), None
        except ValueError:
            pass
    distinct = [cell for cell in dict.fromkeys(cells) if cell.lower() not in _MISSING]
    words = [cell for cell in distinct if not is_number(cell)]
    if words:
        _refuse_damaged_numbers(cells, distinct, words)
        categories = sorted(distinct)
        values = {cell: float(code) for code, cell in enumerate(categories)}
    else:
        categories = None
        values = {cell: float(cell.replace(",", ".").replace("−", "-")) for cell in distinct}
    return np.array([values.get(cell, np.nan) for cell in cells]), categories


def _refuse_damaged_numbers(cells: Sequence[str], distinct: list[str], words: list[str]) -> None:
    """One bad cell must not turn a column of quantities into categories."""
    if all(map(_FORMATTED.fullmatch, words)):
        raise _Fault(words[0], "a formatted number or date; write plain numbers, without units or grouping")
    numbers = set(distinct).difference(words)
    n_numbers = sum(cell in numbers for cell in cells)
    n_words = sum(map(set(words).__contains__, cells))
    is_scale = len(numbers) <= _MOST_LEVELS and all(map(str.isdecimal, numbers))
    if n_numbers > n_words and not is_scale:
        raise _Fault(words[0], "but the column is mostly numbers; correct the cell, or leave it empty")


def _decimal_marks(cells: Sequence[str]) -> dict[str, str]:
    """An example of each way in which a numeric column writes its fractions."""
    text, marks = "".join(cells), {}
    if "." in text:
        marks["point"] = next(cell for cell in cells if "." in cell)
    if "," in text:
        with_comma = [cell for cell in cells if "," in cell]
        marks["comma"] = with_comma[0]
        if certain := next((cell for cell in with_comma if not _MAYBE_THOUSANDS.fullmatch(cell)), None):
            marks["decimal comma"] = certain
    return marks


def _doubt(categories: list[str], rows: int) -> str | None:
    """Why a text column may not be the categories that its author meant."""
    if any(map(is_number, categories)):
        word = next(value for value in categories if not is_number(value))
        return f"has numbers beside text such as {quote(word)}"
    if len(categories) == rows > _MOST_LEVELS:
        return "differs in every row, like an identifier or a date"
    seen: dict[str, str] = {}
    for value in categories:
        if seen.setdefault(fold(value), value) != value:
            return f"has both {quote(seen[fold(value)])} and {quote(value)}, which stay different values"
    return None
