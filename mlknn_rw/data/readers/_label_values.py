"""Turns the ways of spelling a label into 0 and 1."""

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._table import Columns, fold, quote
from mlknn_rw.utils._types import Array, Matrix

_WORDS = {"true": 1, "yes": 1, "t": 1, "y": 1, "false": 0, "no": 0, "f": 0, "n": 0}
# Stands for any value that is not -1, 0 or 1.
_NOT_BINARY = 2


def decode_labels(table: Columns, columns: list[int]) -> Array:
    """The columns as a boolean matrix."""
    rows = table.values.shape[0]
    check_shape(table.path, rows, len(columns), dense=True, what="labels")
    block = table.values[:, columns]
    block = block.tocsc() if sparse.issparse(block) else block
    signs = np.empty((rows, len(columns)), dtype=np.int8, order="F")
    for position, column in enumerate(columns):
        signs[:, position] = _signs(_column(block, position), table.categories[column])

    # Beside 0 and 1, a -1 usually means "unknown", so it is negative only where there is no 0.
    wrong = (signs == _NOT_BINARY) | ((signs == -1) & (signs == 0).any())
    if wrong.any():
        row, position = np.unravel_index(wrong.argmax(), wrong.shape)
        raise _not_binary(table, int(row), columns[position])
    Y = signs == 1
    if sparse.issparse(block):
        _refuse_inverted_declarations(table, columns, Y)
    return Y


def start_of_trailing_binary_columns(table: Columns) -> int:
    by_column = table.values.tocsc() if sparse.issparse(table.values) else table.values
    for column in reversed(range(len(table.names))):
        values = _column(by_column, column)
        present = values[~np.isnan(values)]
        if not len(present) or _NOT_BINARY in _signs(present, table.categories[column]):
            return column + 1
    return 0


def _column(values: Matrix, column: int) -> Array:
    return values[:, [column]].toarray().ravel() if sparse.issparse(values) else values[:, column]


def _signs(values: Array, categories: list[str] | None) -> Array:
    if categories is not None:
        meanings = np.array([*map(_meaning, categories), np.nan])
        values = meanings[np.where(np.isnan(values), -1, values).astype(np.intp)]
    return np.where((values == 0) | (np.abs(values) == 1), values, _NOT_BINARY)


def _meaning(category: str) -> float:
    try:
        return float(category)
    except ValueError:
        return _WORDS.get(fold(category), np.nan)


def _not_binary(table: Columns, row: int, column: int) -> DatasetError:
    value, categories = table.values[row, column], table.categories[column]
    fault = f"{table.origins.place(row)}: label {quote(table.names[column])}"
    if np.isnan(value):
        return DatasetError(f"{fault} is missing; every label needs a value in every row")
    shown = f"{value:g}" if categories is None else quote(categories[int(value)])
    return DatasetError(
        f"{fault} is {shown}, which is not binary; use 0/1, true/false, yes/no, or only -1/+1"
    )


def _refuse_inverted_declarations(table: Columns, columns: list[int], Y: Array) -> None:
    """A sparse row omits an attribute's first value. Under {1,0} that is 1, which few writers intend."""
    for position in np.flatnonzero(Y.all(axis=0)):
        name, categories = table.names[columns[position]], table.categories[columns[position]]
        if categories and len(categories) > 1 and _meaning(categories[0]) == 1:
            raise DatasetError(
                f"{table.path}, header: label {quote(name)} would be positive in every row, because a sparse "
                f"row omits the first declared value, {quote(categories[0])}; declare the negative one first"
            )
