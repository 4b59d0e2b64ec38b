"""Puts features of any kind on one scale, on which units and outliers do not matter."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mlknn_rw.learners._ranks import knots_and_ranks
from mlknn_rw.neighbors._space import SPARSE_BELOW, filled_columns
from mlknn_rw.utils._arrays import canonical, dense
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix


class Encoded(NamedTuple):
    """Dense columns as `ranks` in (-1, 1), and mostly-zero ones as `counts` with a typical value of 1.

    `matrix` has both side by side. The counts stay sparse in it only if it is mostly zero.
    """

    ranks: Array
    counts: Matrix
    matrix: MixedMatrix


def _distribution(column: Array) -> tuple[Array, Array]:
    """Some of the column's values, and their mid-ranks scaled to (-1, 1)."""
    knots, ranks = knots_and_ranks(column)
    return knots, ranks / len(column) - 1


def _dense_columns(X: Matrix, columns: Array) -> Array:
    return dense(X[:, columns]) if len(columns) else np.empty((X.shape[0], 0))


class Encoder:
    """Fitted on training rows. It looks at values only, so dense and sparse input encode alike.

    Constant columns are dropped, and a nominal column becomes one 0/1 column for each category. A
    nominal column of 0 and 1 stays one column, in which an unseen category lies halfway.
    `sources` has the input column of each encoded one.
    """

    def __init__(self, X: Matrix, nominal: Array) -> None:
        if sparse.issparse(X):
            X = canonical(X)
            binary = np.bincount(X.indices, X.data != 1, X.shape[1]) == 0
        else:
            binary = ((X == 0) | (X == 1)).all(axis=0)
        varies = dense(X.max(axis=0)).ravel() > dense(X.min(axis=0)).ravel()
        self._is_flag, nominal = nominal & binary, nominal & ~binary
        mostly_zero = filled_columns(X)[1]

        self._ranked = np.flatnonzero(varies & ~nominal & ~mostly_zero)
        self._distributions = in_parallel(_distribution, _dense_columns(X, self._ranked).T)

        self._counted = np.flatnonzero(varies & ~nominal & mostly_zero)
        sizes = abs(canonical(X[:, self._counted])).tocsc()
        owners = np.repeat(np.arange(len(self._counted)), np.diff(sizes.indptr))
        ordered = sizes.data[np.lexsort((sizes.data, owners))]
        self._typical = ordered[(sizes.indptr[:-1] + sizes.indptr[1:] - 1) // 2]
        self._largest = ordered[sizes.indptr[1:] - 1]

        self._nominal = np.flatnonzero(varies & nominal)
        self._categories = [np.unique(column) for column in _dense_columns(X, self._nominal).T]
        expanded = np.repeat(self._nominal, [len(known) for known in self._categories])
        self.sources = np.concatenate([self._ranked, self._counted, expanded])

        n_filled = sizes.nnz + X.shape[0] * (len(self._ranked) + len(self._nominal))
        is_mostly_counts = len(self.sources) > 2 * len(self._ranked)
        self._stays_sparse = is_mostly_counts and n_filled < SPARSE_BELOW * X.shape[0] * len(self.sources)

    def _ranks(self, X: Matrix) -> Array:
        values = _dense_columns(X, self._ranked)
        if (flags := self._is_flag[self._ranked]).any():
            values = np.where(flags & (values != 0) & (values != 1), 0.5, values)
        ranks = np.empty(values.shape)

        def rank(j: int) -> None:
            ranks[:, j] = np.interp(values[:, j], *self._distributions[j])

        in_parallel(rank, range(len(self._ranked)))
        return ranks

    def _indicators(self, X: Matrix) -> Matrix:
        values, width = _dense_columns(X, self._nominal), 0
        columns = np.empty(values.shape, dtype=np.int32)
        for j, known in enumerate(self._categories):
            places = known.searchsorted(values[:, j]).clip(max=len(known) - 1)
            columns[:, j] = np.where(known[places] == values[:, j], width + places, -1)
            width += len(known)
        seen = columns >= 0
        starts = np.r_[0, seen.sum(axis=1).cumsum()].astype(np.int32)
        return sparse.csr_array((np.ones(starts[-1]), columns[seen], starts), shape=(len(values), width))

    def encode(self, X: Matrix) -> Encoded:
        ranks, counts = self._ranks(X), canonical(X[:, self._counted])
        unseen = self._is_flag[self._counted[counts.indices]] & (counts.data != 1)
        sizes, typical = (
            np.minimum(abs(counts.data), self._largest[counts.indices]),
            self._typical[counts.indices],
        )
        # log2(1 + size / typical), in a form that cannot overflow
        counts.data = np.sign(counts.data) * np.logaddexp2(0, np.log2(sizes) - np.log2(typical))
        counts.data[unseen] = 0.5
        if len(self._nominal):
            counts = sparse.hstack([counts, self._indicators(X)], format="csr")

        if self._stays_sparse:
            matrix = MixedMatrix(ranks, counts)
        else:
            matrix = MixedMatrix(np.hstack([ranks, counts.toarray()]) if counts.shape[1] else ranks)
        if unseen.any():  # they count in distances, but are no key feature
            is_flag, counts = self._is_flag[self.sources[len(self._ranked) :]], counts.copy()
            counts.data[is_flag[counts.indices] & (counts.data == 0.5)] = 0
        return Encoded(ranks, counts, matrix)
