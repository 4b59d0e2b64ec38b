"""Columns and missing values of a matrix that is dense or sparse."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array, Matrix


def by_column(X: Matrix) -> Matrix:
    """In the form that `dense_column` needs."""
    return X.tocsc() if sparse.issparse(X) else X


def dense_column(X: Matrix, column: int) -> Array:
    if not sparse.issparse(X):
        return X[:, column]
    values, stored = np.zeros(X.shape[0]), slice(*X.indptr[column : column + 2])
    values[X.indices[stored]] = X.data[stored]
    return values


def with_columns(X: Matrix, columns: dict[int, Array]) -> Matrix:
    """A copy with these columns replaced, or `X` itself if there are none. A sparse matrix stays sparse."""
    if not columns:
        return X
    if not sparse.issparse(X):
        X = X.copy()
        for position, values in columns.items():
            X[:, position] = values
        return X
    order = np.arange(X.shape[1])
    order[list(columns)] = X.shape[1] + np.arange(len(columns))
    added = sparse.csr_matrix(np.column_stack(list(columns.values())))
    return sparse.hstack([X, added], "csr")[:, order].sorted_indices()


def recoded(codes: Array, new_codes: Sequence[float]) -> Array:
    """Each code's entry in `new_codes`. A missing value stays so."""
    return np.array([*new_codes, np.nan])[np.where(np.isnan(codes), -1, codes).astype(np.intp)]


def first_infinite(X: Matrix) -> tuple[int, int] | None:
    if not np.isinf(X.data if sparse.issparse(X) else X).any():
        return None
    rows, columns = (abs(X) == np.inf).nonzero()
    return int(rows[0]), int(columns[0])


def has_missing(X: Matrix) -> bool:
    return bool(np.isnan((X.data if sparse.issparse(X) else X).min(initial=0)))


def filled(X: Matrix, fill: Array) -> Matrix:
    """`X` itself if nothing is missing."""
    if not has_missing(X):
        return X
    if not sparse.issparse(X):
        return np.where(np.isnan(X), fill, X)
    X = X.copy()
    np.copyto(X.data, fill[X.indices], where=np.isnan(X.data))
    return X


def _pairwise_sums(X: Matrix) -> Array:
    if not sparse.issparse(X):
        return np.asfortranarray(X).sum(axis=0)
    X = X.tocsc()
    X.eliminate_zeros()
    # A zero before each column's values, so that none is empty and `reduceat` adds as `sum` does.
    starts = X.indptr[:-1]
    return np.add.reduceat(np.insert(X.data, starts, 0), starts + np.arange(len(starts)))


def fill_values(X: Matrix, nominal: Array, *, pairwise: bool = False) -> Array:
    """Each column's mean, or if it is nominal its commonest value (the lowest of equals); 0 if empty.

    With `pairwise` it is slower, and the means are those of scikit-learn's imputer to the last bit.
    """
    n, width = X.shape
    known, n_known = X, np.full(width, n)
    if has_missing(X):
        known = filled(X, np.zeros(width))
        n_known -= (
            np.bincount(X.indices[np.isnan(X.data)], minlength=width)
            if sparse.issparse(X)
            else np.isnan(X).sum(axis=0)
        )
    with np.errstate(over="ignore", invalid="ignore"):
        sums = _pairwise_sums(known) if pairwise else np.ravel(known.sum(axis=0))
        fill = np.nan_to_num(sums / np.maximum(n_known, 1))
    if nominal.any():
        fill[nominal] = 0
        undecided = np.flatnonzero(
            nominal & (2 * np.ravel((known != 0).sum(axis=0)) >= np.maximum(n_known, 1))
        )
        block = dense(X[:, undecided])
        mostly_one = 2 * (block == 1).sum(axis=0) > n_known[undecided]
        fill[undecided[mostly_one]] = 1
        for column, values in zip(undecided[~mostly_one], block.T[~mostly_one], strict=True):
            values, counts = np.unique(values[~np.isnan(values)], return_counts=True)
            fill[column] = values[counts.argmax()]
    return fill
