"""Operations that treat dense and sparse matrices alike. None changes its input."""

import numpy as np
from scipy import sparse

from mlknn_rw.utils._types import Array, Matrix

_SAFE_EXPONENT = 250  # of 2; such values can be squared, summed and inverted


def dense(X: Matrix) -> Array:
    return X.toarray() if sparse.issparse(X) else X


def canonical(X: Matrix) -> Matrix:
    """A CSR copy with sorted columns, and no duplicate or zero entries."""
    X = sparse.csr_array(X, copy=True)
    X.sum_duplicates()
    X.eliminate_zeros()
    return X


def shuffled(n: int) -> Array:
    """The numbers below n, in a random order that is the same on every call."""
    return np.random.RandomState(0).permutation(n)


def append_columns(X: Matrix, columns: Matrix) -> Matrix:
    """Sparse if X is."""
    if sparse.issparse(X):
        return sparse.hstack([X, sparse.csr_array(columns)], format="csr")
    return np.hstack([X, dense(columns)])


def stack_rows(parts: list[Matrix]) -> Matrix:
    return sparse.vstack(parts, format="csr") if sparse.issparse(parts[0]) else np.vstack(parts)


def mean_and_variance(X: Matrix) -> tuple[Array, Array]:
    """Of each column. A CSR matrix must have no duplicate entries."""
    if not sparse.issparse(X):
        return X.mean(axis=0), X.var(axis=0)
    n, width = X.shape
    mean = np.bincount(X.indices, X.data, width) / n
    zeros = n - np.bincount(X.indices, minlength=width)
    return mean, (np.bincount(X.indices, (X.data - mean[X.indices]) ** 2, width) + zeros * mean**2) / n


def extreme_exponents(X: Matrix) -> Array:
    """The binary exponent of each column's largest value, if its square may overflow or vanish; else 0."""
    if sparse.issparse(X):
        largest = np.zeros(X.shape[1])
        np.maximum.at(largest, X.indices, np.abs(X.data))
    else:
        largest = np.maximum(X.max(axis=0), -X.min(axis=0))
    exponents = np.frexp(largest)[1]
    return np.where(np.abs(exponents) > _SAFE_EXPONENT, exponents, 0)


def without_exponents(X: Matrix, exponents: Array) -> Matrix:
    """Each column divided by that power of two, which rounds nothing."""
    if not exponents.any():
        return X
    with np.errstate(over="ignore"):
        if sparse.issparse(X):
            return sparse.csr_array((np.ldexp(X.data, -exponents[X.indices]), X.indices, X.indptr), X.shape)
        return np.ldexp(X, -exponents)
