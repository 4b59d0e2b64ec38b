"""Joins a training and a test file, by the names of their columns."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._matrices import by_column, dense_column, recoded, with_columns
from mlknn_rw.data._table import Origins, Table
from mlknn_rw.data._wording import list_names, quote


def join_pair(train: Table, test: Table) -> Table:
    order = [_position(train, test, column) for column in range(len(train.names))]
    is_sparse = sparse.issparse(train.values) or sparse.issparse(test.values)
    check_shape(train.path, train.rows + test.rows, len(order), dense=not is_sparse)
    table = replace(
        train,
        origins=Origins(
            [train.path, test.path], train.origins.lines + test.origins.lines, train.origins.unit
        ),
        index=(*train.index, *test.index) if train.index and test.index else None,
        notices=train.notices + test.notices,
    )
    if extra := sorted(set(range(len(test.names))).difference(order)):
        names = list_names([test.names[column] for column in extra])
        table.notices.append(f"{test.path}: left out {names}, which {train.path} lacks")
    if train.frame is not None and test.frame is not None:
        table.frame = pd.concat(
            [train.frame, test.frame.iloc[:, order].set_axis(train.frame.columns, axis=1)]
        )
    elif train.values is not None:
        table.categories, recodings = _shared_categories(train, test, order, is_sparse)
        parts = [train.values, with_columns(test.values[:, order], recodings)]
        table.values = (
            sparse.vstack(list(map(sparse.csr_matrix, parts)), "csr") if is_sparse else np.vstack(parts)
        )
    table.cells = {column: (*cells, *test.cells[order[column]]) for column, cells in train.cells.items()}
    if train.weights is not None or test.weights is not None:
        weights = [np.ones(part.rows) if part.weights is None else part.weights for part in (train, test)]
        table.weights = np.concatenate(weights)
    return table


def _position(train: Table, test: Table, column: int) -> int:
    name = train.names[column]
    if (position := test.position(name)) is None:
        here = quote(test.names[column]) if column < len(test.names) else "absent"
        raise DatasetError(
            f"{test.path}, header: column {column + 1} is {here}, but {quote(name)} in {train.path}, "
            "and no other column has that name"
        )
    return position


def _shared_categories(
    train: Table, test: Table, order: list[int], is_sparse: bool
) -> tuple[dict[int, list[str]], dict[int, Any]]:
    """The training file's values and then those that only the test file declares; and the new test codes."""
    categories, recodings, values = dict(train.categories), {}, by_column(test.values)
    for column, position in enumerate(order):
        ours, theirs = train.categories.get(column), test.categories.get(position)
        if ours == theirs and (column in train.cells) == (position in test.cells):
            continue
        fault = f"{test.path}, header: attribute {quote(train.names[column])}"
        if ours is None or theirs is None:
            is_text = column in train.cells or position in test.cells
            kind = "nominal" if is_text and (ours or theirs) else "numeric"
            raise DatasetError(f"{fault} is {kind} in only one of this file and {train.path}")
        if is_sparse and ours[0] != theirs[0]:
            raise DatasetError(
                f"{fault} must list {quote(ours[0])} first, as {train.path} does, "
                "because a sparse row omits the first value"
            )
        codes = {value: code for code, value in enumerate(dict.fromkeys(ours + theirs))}
        categories[column] = list(codes)
        if categories[column][: len(theirs)] != theirs:
            recodings[column] = recoded(dense_column(values, position), [codes[value] for value in theirs])
    return categories, recodings
