"""Decides whether each feature that is still text holds numbers, dates, categories or free text."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import is_number, respelt, to_number, usual_spellings
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._features import Features, fill_in, is_free_text, remark_on_phrases
from mlknn_rw.data._wording import fold, quote
from mlknn_rw.data.readers._dates import milliseconds
from mlknn_rw.data.readers._table import DateCell, RawTable
from mlknn_rw.utils._types import Array

# 1,234 is a thousand and more in one country, and just over one in another.
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
# An amount as a spreadsheet displays it: 1,234.5 or 12% or $3 or (4.5).
_FORMATTED = re.compile(r"[-+−(']?[$€£¥]?\s?-?\d(\d|[.,'’\s]\d)*\s?[%$€£¥)-]?")
# Up to this many whole numbers beside words are taken for a scale such as 2, 3, 4, more.
_MOST_LEVELS = 10


class _Fault(Exception):
    """A cell that cannot be read, and why."""


def decode_features(table: RawTable, columns: list[int]) -> Features:
    as_text = [position for position, column in enumerate(columns) if column in table.cells]
    categorical = np.array([column in table.categories for column in columns])
    features = Features(None, [table.names[column] for column in columns], categorical)
    decoded = np.zeros((table.rows, len(as_text)))
    # The first number with a comma, the first that must be a decimal comma, and the first with a point.
    marks: dict[str, tuple[int, str]] = {}
    for slot, position in enumerate(as_text):
        column = columns[position]
        try:
            decoded[:, slot] = _decode(table.cells[column], table.missing, features, position)
        except _Fault as fault:
            raise _error(table, column, *fault.args) from None
        if not categorical[position] and position not in features.texts:
            found = _decimal_marks(table.cells[column])
            marks = {mark: (column, cell) for mark, cell in found.items()} | marks
    _require_one_decimal_mark(table, marks)
    features.X = decoded if table.values is None else fill_in(table.values[:, columns], as_text, decoded)
    _refuse_infinity(table, features)
    return features


def _error(table: RawTable, column: int, cell: str, cause: str) -> DatasetError:
    place = table.origins.place(table.cells[column].index(cell))
    return DatasetError(f"{place}: column {quote(table.names[column])} is {quote(cell)}, {cause}")


def _decode(cells: Sequence[str], missing: frozenset[str], features: Features, position: int) -> Array:
    """A column's values. Its kind, and anything its author should be told, go into `features`."""
    # float() would read the code 1_2 as twelve.
    if "_" not in "".join(cells):
        try:
            return np.array(cells, dtype=np.float64)
        except ValueError:
            pass
    present = [cell for cell in cells if cell.lower() not in missing]
    counts = Counter(present)
    words = [cell for cell in counts if not is_number(cell)]
    remark = None if counts else "has no values"
    if not words:
        values = {cell: to_number(cell) for cell in counts}
    elif all(isinstance(cell, DateCell) for cell in counts):
        values = {cell: milliseconds(datetime.fromisoformat(cell)) for cell in counts}
    elif is_free_text(present):
        features.texts[position] = [cell if cell in counts else "" for cell in cells]
        return np.zeros(len(cells))
    else:
        _refuse_damaged_numbers(counts, words)
        usual = usual_spellings(counts)
        codes = {category: float(code) for code, category in enumerate(sorted(set(usual.values())))}
        values = {cell: codes[category] for cell, category in usual.items()}
        features.categorical[position] = True
        remark = remark_on_phrases(present) or _remark(usual, words)
    if remark:
        features.remarks[position] = remark
    return np.array([values.get(cell, np.nan) for cell in cells])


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


def _require_one_decimal_mark(table: RawTable, marks: dict[str, tuple[int, str]]) -> None:
    if "comma" in marks and "point" in marks:
        cause = f"but other numbers have a decimal point ({marks['point'][1]}); use one decimal mark"
        raise _error(table, *marks["comma"], cause + " and no thousands separator")
    if "comma" in marks and "decimal comma" not in marks and table.separator != ";":
        cause = "where the comma may mark decimals or thousands; use decimal points"
        raise _error(table, *marks["comma"], cause + " and no thousands separator")


def _remark(usual: dict[str, str], words: list[str]) -> str | None:
    """Why a text column may not be the categories that its author meant."""
    if len(words) < len(usual):
        return f"is categorical, because it has text such as {quote(words[0])} beside its numbers"
    if changed := respelt(usual):
        return f"has {quote(changed[0])}, which was read as {quote(changed[1])}"
    seen: dict[str, str] = {}
    for category in usual.values():
        if (other := seen.setdefault(fold(category), category)) != category:
            return f"has both {quote(other)} and {quote(category)}, which were kept as different codes"
    return None


def _refuse_infinity(table: RawTable, features: Features) -> None:
    X = features.X
    if np.isinf(X.data if sparse.issparse(X) else X).any():
        rows, columns = (abs(X) == np.inf).nonzero()
        raise DatasetError(
            f"{table.origins.place(rows[0])}: column {quote(features.names[columns[0]])} is infinite; "
            "use a finite number or a missing value"
        )
