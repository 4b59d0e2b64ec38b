"""A matrix whose first columns are dense and whose others are mostly zero."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import safe_sparse_dot

from mlknn_rw.utils._types import Array, Matrix


def _with_values(X: Matrix, values: Array) -> Matrix:
    """A CSR matrix with other values in the same cells."""
    return csr_array((values, X.indices, X.indptr), shape=X.shape)


def product(A: Matrix, B: Matrix) -> Array:
    """A @ B as an array, whether they are dense or sparse."""
    return safe_sparse_dot(A, B, dense_output=True)


class MixedMatrix:
    """An array and a CSR matrix side by side, so that each gets the arithmetic that suits it.

    Either may have no columns. No operation changes them, and a result may share their memory.
    """

    def __init__(self, dense: Array, sparse: Matrix = None) -> None:
        self.dense, self.sparse = dense, csr_array((len(dense), 0)) if sparse is None else sparse
        self.shape = (len(dense), dense.shape[1] + self.sparse.shape[1])

    @property
    def is_dense(self) -> bool:
        return self.sparse.shape[1] == 0

    def toarray(self) -> Array:
        return np.hstack([self.dense, self.sparse.toarray()])

    def take_rows(self, rows: Array | slice) -> "MixedMatrix":
        return MixedMatrix(self.dense[rows], self.sparse[rows])

    def take_columns(self, columns: Array) -> "MixedMatrix":
        """`columns` must be in rising order."""
        in_dense, width = columns < self.dense.shape[1], self.dense.shape[1]
        return MixedMatrix(self.dense[:, columns[in_dense]], self.sparse[:, columns[~in_dense] - width])

    def scaled(self, weights: Array) -> "MixedMatrix":
        """Each column times its weight. The result has values of its own."""
        first, rest = weights[: self.dense.shape[1]], weights[self.dense.shape[1] :]
        values = self.sparse.data * rest[self.sparse.indices]
        return MixedMatrix(self.dense * first, _with_values(self.sparse, values))

    def squared(self) -> "MixedMatrix":
        """Each value squared."""
        return MixedMatrix(self.dense**2, _with_values(self.sparse, self.sparse.data**2))

    def column_sums(self) -> Array:
        return np.concatenate([self.dense.sum(axis=0), self.sparse.sum(axis=0)])

    def times(self, other: Array) -> Array:
        """X @ other."""
        if self.is_dense:
            return self.dense @ other
        width = self.dense.shape[1]
        result = self.sparse @ other[width:]
        if width:
            result += self.dense @ other[:width]
        return result

    def transposed_times(self, other: Matrix) -> Array:
        """X.T @ other, where `other` is dense or sparse."""
        return np.vstack([product(self.dense.T, other), product(self.sparse.T, other)])

    def column_products(self) -> Array:
        """X.T @ X."""
        if self.is_dense:
            return self.dense.T @ self.dense
        width, rest = self.dense.shape[1], self.sparse
        padded = csr_array((rest.data, rest.indices + width, rest.indptr), shape=self.shape)
        result = product(padded.T.tocsr(), padded)
        result[:width, :width] = self.dense.T @ self.dense
        result[width:, :width] = rest.T @ self.dense
        result[:width, width:] = result[width:, :width].T
        return result

    def row_products(self) -> Array:
        """X @ X.T."""
        if self.is_dense:
            return self.dense @ self.dense.T
        result = product(self.sparse, self.sparse.T.tocsr())
        if self.dense.shape[1]:
            result += self.dense @ self.dense.T
        return result
