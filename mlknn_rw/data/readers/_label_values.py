"""Turns the ways of spelling labels into 0 and 1."""

import re

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import is_number, to_number
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._tags import tag_matrix
from mlknn_rw.data._wording import fold, quote
from mlknn_rw.data.readers._table import LabelMatrix, RawTable
from mlknn_rw.data.readers._unknown import ADVICE, UnknownRule, spelling
from mlknn_rw.utils._types import Array

_WORDS = {"true": 1, "yes": 1, "t": 1, "y": 1, "false": 0, "no": 0, "f": 0, "n": 0}
# These stand for any value that is not -1, 0 or 1, and for none.
_NOT_BINARY, _MISSING = 2, 3


class NotBinary(DatasetError):
    """A label has a value that is neither positive nor negative."""


def decode_labels(table: RawTable, columns: list[int], rule: UnknownRule, hint: str = "") -> LabelMatrix:
    """`hint` ends the complaint about a value that is not binary."""
    check_shape(table.path, table.rows, len(columns), dense=True, what="labels")
    signs = np.empty((table.rows, len(columns)), dtype=np.int8, order="F")
    told = np.full(signs.shape, -1, dtype=np.int8, order="F")
    for position, column in enumerate(columns):
        signs[:, position] = _signs(table, column)
        if rule.values:
            told[:, position] = [rule.values.get(spelling(cell), -1) for cell in table.text(column)]

    # Beside 0 and 1, a -1 usually means "unknown", so it is negative only where there is no 0.
    unsure = (signs == -1) & (signs == 0).any()
    for cells, outcome in ((signs == _MISSING, rule.blank), (unsure, rule.minus_one)):
        if outcome is not None:
            told[cells & (told < 0)] = outcome
    if (wrong := ((signs >= _NOT_BINARY) | unsure) & (told < 0)).any():
        row, position = np.unravel_index(wrong.argmax(), wrong.shape)
        raise _not_binary(table, int(row), columns[position], hint)
    Y = np.where(told < 0, signs == 1, told)
    if sparse.issparse(table.values):
        _refuse_inverted_declarations(table, columns, Y == 1)
    return LabelMatrix(Y, [table.names[column] for column in columns])


def holds_tags(table: RawTable, column: int, rule: UnknownRule) -> bool:
    """Otherwise the column is one label, perhaps with a slip in it."""
    if rule.values:
        signs = _signs(table, column)[[spelling(cell) not in rule.values for cell in table.text(column)]]
        if _NOT_BINARY not in signs:
            return False
    share = binary_share(table, column)
    return share < 1 and (share <= 0.5 or any(re.search(r"[\s|;,]", cell) for cell in table.text(column)))


def decode_tags(table: RawTable, column: int, rule: UnknownRule) -> LabelMatrix:
    """A blank cell has no tag, unless `rule` says otherwise."""
    cells = table.text(column)
    told = np.array([rule.values.get(spelling(cell), -1) if rule.values else -1 for cell in cells])
    if rule.blank is not None:
        told[(told < 0) & [cell.lower() in table.missing for cell in cells]] = rule.blank
    cells = [cell if outcome < 0 else "" for cell, outcome in zip(cells, told, strict=True)]
    about = f"{table.path}: column {quote(table.names[column])}"
    try:
        Y, names, remarks = tag_matrix(cells, table.missing)
    except ValueError as error:
        raise DatasetError(f"{about} {error}") from None
    check_shape(table.path, *Y.shape, dense=True, what="labels")
    table.notices += [f"{about} {remark}" for remark in remarks]
    return LabelMatrix(np.where(told[:, None] < 0, Y.toarray(), told[:, None].astype(np.int8)), names)


def binary_share(table: RawTable, column: int) -> float:
    """The share of a column's values that could be those of a label."""
    signs = _signs(table, column)
    present = signs[signs != _MISSING]
    return float(np.mean(present != _NOT_BINARY)) if len(present) else 0.0


def is_binary(table: RawTable, column: int) -> bool:
    return binary_share(table, column) == 1


def _signs(table: RawTable, column: int) -> Array:
    values, categories = table.coded(column)
    is_missing = np.isnan(values)
    if categories is not None:
        meanings = np.array([*map(_meaning, categories), np.nan])
        values = meanings[np.where(is_missing, -1, values).astype(np.intp)]
    return np.where(
        (values == 0) | (np.abs(values) == 1), values, np.where(is_missing, _MISSING, _NOT_BINARY)
    )


def _meaning(category: str) -> float:
    text = fold(category)
    return to_number(text) if is_number(text) else _WORDS.get(text.removesuffix("."), np.nan)


def _not_binary(table: RawTable, row: int, column: int, hint: str) -> NotBinary:
    cell = table.text(column)[row]
    fault = f"{table.origins.place(row)}: label {quote(table.names[column])}"
    if _signs(table, column)[row] == _MISSING:
        return NotBinary(f"{fault} is missing; {ADVICE}{hint}")
    shown = cell[:30] if is_number(cell) else quote(cell)
    return NotBinary(
        f"{fault} is {shown}, which is not binary; use 0/1, true/false, yes/no, or only -1/+1, or say what "
        f"it means, as in unknown={{{shown}: mask}}{hint}"
    )


def _refuse_inverted_declarations(table: RawTable, columns: list[int], Y: Array) -> None:
    """A sparse row omits an attribute's first value. Under {1,0} that is 1, which few writers intend."""
    for position in np.flatnonzero(Y.all(axis=0)):
        name, categories = table.names[columns[position]], table.categories.get(columns[position])
        if categories and len(categories) > 1 and _meaning(categories[0]) == 1:
            raise DatasetError(
                f"{table.path}, header: label {quote(name)} would be positive in every row, because a sparse "
                f"row omits the first declared value, {quote(categories[0])}; declare the negative one first"
            )
