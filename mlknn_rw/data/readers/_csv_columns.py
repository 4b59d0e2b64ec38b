"""Decides whether each column of a CSV holds numbers or categories, and decodes it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data.readers._table import Columns, Origins, fold, quote
from mlknn_rw.utils._types import Array

_MISSING = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
_NUMBER = re.compile(r"[-+−]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)
# 1,234 is a thousand and more in one country, and just over one in another.
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
# An amount as a spreadsheet displays it: 1,234.5 or 12% or $3 or (4.5).
_FORMATTED = re.compile(r"[-+−(']?[$€£¥]?\s?-?\d(\d|[.,'’\s]\d)*\s?[%$€£¥)-]?")
# Up to this many whole numbers beside words are taken for a scale such as 2, 3, 4, more.
_MOST_LEVELS = 10
# Letter case carries meaning in a short code, such as the genotypes AA, Aa and aa.
_LONGEST_CODE = 2


class _Fault(Exception):
    """A cell that cannot be read, and why."""


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def decode_columns(
    names: list[str], columns: Sequence[Sequence[str]], origins: Origins, separator: str
) -> Columns:
    table = Columns(names, np.empty((len(columns[0]), len(names))), [None] * len(names), origins)
    # The first number with a comma, the first that must be a decimal comma, and the first with a point.
    marks: dict[str, tuple[int, str]] = {}
    for column, cells in enumerate(columns):
        try:
            table.values[:, column], table.categories[column], remark = _decode(cells)
        except _Fault as fault:
            raise _error(table, columns, column, *fault.args) from None
        if table.categories[column] is None:
            marks = {mark: (column, cell) for mark, cell in _decimal_marks(cells).items()} | marks
        if remark:
            table.feature_notices[column] = f"{table.path}: column {quote(names[column])} {remark}"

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
    table: Columns, columns: Sequence[Sequence[str]], column: int, cell: str, cause: str
) -> DatasetError:
    place = table.origins.place(columns[column].index(cell))
    return DatasetError(f"{place}: column {quote(table.names[column])} is {quote(cell)}, {cause}")


def _decode(cells: Sequence[str]) -> tuple[Array, list[str] | None, str | None]:
    """A column's values, its categories if it is text, and anything its author should be told."""
    # float() would read the code 1_2 as twelve.
    if "_" not in "".join(cells):
        try:
            return np.array(cells, dtype=np.float64), None, None
        except ValueError:
            pass
    counts = Counter(cell for cell in cells if cell.lower() not in _MISSING)
    words = [cell for cell in counts if not is_number(cell)]
    categories, remark = None, None
    if words:
        _refuse_damaged_numbers(counts, words)
        usual = _usual_spellings(counts)
        categories = sorted(set(usual.values()))
        codes = {category: float(code) for code, category in enumerate(categories)}
        values = {cell: codes[category] for cell, category in usual.items()}
        remark = _remark(usual, words, len(cells))
    else:
        values = {cell: float(cell.replace(",", ".").replace("−", "-")) for cell in counts}
        remark = None if counts else "has no values"
    return np.array([values.get(cell, np.nan) for cell in cells]), categories, remark


def _tidy(cell: str) -> str:
    """Removes the differences that a reader cannot see: Unicode forms and kinds of space."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Maps `rock`, `Rock` and `rock.` to whichever is commonest."""
    commonest: dict[str, str] = {}
    usual = {}
    for cell, _ in counts.most_common():
        text = _tidy(cell)
        key = text if len(text) <= _LONGEST_CODE else text.casefold().removesuffix(".")
        usual[cell] = commonest.setdefault(key, text)
    return usual


def _refuse_damaged_numbers(counts: Counter[str], words: list[str]) -> None:
    """One bad cell must not turn a column of quantities into categories."""
    if all(map(_FORMATTED.fullmatch, words)):
        raise _Fault(words[0], "a formatted number; write plain numbers, without units or grouping")
    numbers = set(counts).difference(words)
    is_scale = len(numbers) <= _MOST_LEVELS and all(map(str.isdecimal, numbers))
    if 2 * sum(counts[number] for number in numbers) > counts.total() and not is_scale:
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


def _remark(usual: dict[str, str], words: list[str], rows: int) -> str | None:
    """Why a text column may not be the categories that its author meant."""
    if len(words) < len(usual):
        return f"is categorical, because it has text such as {quote(words[0])} beside its numbers"
    if len(usual) == rows > _MOST_LEVELS:
        return "is categorical, but differs in every row, like an identifier or a date"
    for cell, category in usual.items():
        if _tidy(cell) != category:
            return f"has {quote(cell)}, which was read as {quote(category)}"
    seen: dict[str, str] = {}
    for category in usual.values():
        if (other := seen.setdefault(fold(category), category)) != category:
            return f"has both {quote(other)} and {quote(category)}, which were kept as different codes"
    return None
