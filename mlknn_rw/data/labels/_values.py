"""Turns the ways of spelling labels into 0 and 1."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import flag_value, is_number
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._matrices import recoded
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import quote
from mlknn_rw.data.labels._unknown import ADVICE, POSITIVE, UnknownRule, spelling
from mlknn_rw.utils._types import Array

# These stand for any value that is not -1, 0 or 1, and for none.
_NOT_BINARY, _MISSING = 2, 3


@dataclass
class LabelMatrix:
    """Labels of shape (rows, labels), with their names. A cell is one of the outcomes in `_unknown`."""

    outcomes: Array
    names: list[str]
    # How the file held them, as JSON values, so that a second file can be read alike.
    form: dict[str, Any] = field(default_factory=dict)


class NotBinary(DatasetError):
    """A label has a value that is neither positive nor negative."""


def decode_labels(
    table: Table, columns: list[int], rule: UnknownRule, hint: str = "", *, has_zeros: bool = False
) -> LabelMatrix:
    """`hint` ends the complaint about a value that is not binary. `has_zeros` is true of an earlier file."""
    check_shape(table.path, table.rows, len(columns), dense=True, what="labels")
    signs = np.empty((table.rows, len(columns)), dtype=np.int8, order="F")
    told = np.full(signs.shape, -1, dtype=np.int8, order="F")
    for position, column in enumerate(columns):
        signs[:, position] = _signs(table, column)
        if rule.values:
            told[:, position] = rule.outcomes(table.text(column))

    # Beside 0 and 1, a -1 usually means "unknown", so it is negative only where there is no 0.
    has_zeros = has_zeros or bool((signs == 0).any())
    unsure = (signs == -1) & has_zeros
    for cells, outcome in ((signs == _MISSING, rule.blank), (unsure, rule.minus_one)):
        if outcome is not None:
            told[cells & (told < 0)] = outcome
    if (wrong := ((signs >= _NOT_BINARY) | unsure) & (told < 0)).any():
        row, at = np.unravel_index(wrong.argmax(), wrong.shape)
        raise _not_binary(table, int(row), columns[at], hint)
    outcomes = np.where(told < 0, signs == 1, told)
    if sparse.issparse(table.values):
        _refuse_inverted_declarations(table, columns, outcomes == POSITIVE)
    return LabelMatrix(outcomes, [table.names[column] for column in columns], {"has_zeros": has_zeros})


def holds_tags(table: Table, column: int, rule: UnknownRule) -> bool:
    """Otherwise the column is one label, perhaps with a slip in it."""
    if rule.values:
        signs = _signs(table, column)[[spelling(cell) not in rule.values for cell in table.text(column)]]
        if _NOT_BINARY not in signs:
            return False
    share = binary_share(table, column)
    if share == 1:  # 01 and 001 are vectors
        return any(re.fullmatch("0[01]+", cell) for cell in set(table.text(column)))
    return share <= 0.5 or any(re.search(r"[\s|;,]", cell) for cell in table.text(column))


def binary_share(table: Table, column: int) -> float:
    """The share of a column's values that could be those of a label."""
    signs = _signs(table, column)
    present = signs[signs != _MISSING]
    return float(np.mean(present != _NOT_BINARY)) if len(present) else 0.0


def is_binary(table: Table, column: int) -> bool:
    return binary_share(table, column) == 1


def _signs(table: Table, column: int) -> Array:
    values, categories = table.coded(column)
    is_missing = np.isnan(values)
    if categories is not None:
        values = recoded(values, list(map(flag_value, categories)))
    return np.where(
        (values == 0) | (np.abs(values) == 1), values, np.where(is_missing, _MISSING, _NOT_BINARY)
    )


def _not_binary(table: Table, row: int, column: int, hint: str) -> NotBinary:
    cell = table.text(column)[row]
    subject = f"Y[{row}, {column}]" if table.is_nameless else f"label {quote(table.names[column])}"
    fault = f"{table.origins.place(row)}: {subject}"
    if _signs(table, column)[row] == _MISSING:
        return NotBinary(f"{fault} is missing; {ADVICE}{hint}")
    shown = cell[:30] if is_number(cell) else quote(cell)
    return NotBinary(
        f"{fault} is {shown}, which is not binary; use 0/1, true/false, yes/no, or only -1/+1, or say what "
        f"it means, as in unknown={{{shown}: mask}}{hint}"
    )


def _refuse_inverted_declarations(table: Table, columns: list[int], Y: Array) -> None:
    """A sparse row omits an attribute's first value. Under {1,0} that is 1, which few writers intend."""
    for position in np.flatnonzero(Y.all(axis=0)):
        name, categories = table.names[columns[position]], table.categories.get(columns[position])
        if categories and len(categories) > 1 and flag_value(categories[0]) == 1:
            raise DatasetError(
                f"{table.path}, header: label {quote(name)} would be positive in every row, because a sparse "
                f"row omits the first declared value, {quote(categories[0])}; declare the negative one first"
            )
