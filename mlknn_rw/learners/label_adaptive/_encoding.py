"""Puts features of any kind on one scale, on which units and outliers do not matter."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._space import filled_columns
from mlknn_rw.utils._arrays import canonical, dense
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix

_KNOTS = 256  # of a column's distribution function


class Encoded(NamedTuple):
    """Dense columns as `ranks` in (-1, 1), and mostly-zero ones as `counts` with a typical value of 1.

    `matrix` has both side by side, as an array or, if it is mostly counts, a CSR matrix.
    """

    ranks: Array
    counts: Matrix
    matrix: Matrix


def _distribution(column: Array) -> tuple[Array, Array]:
    """Some of the column's values, and their mid-ranks scaled to (-1, 1)."""
    ordered = np.sort(column)
    knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, _KNOTS).round().astype(int)])
    return knots, (ordered.searchsorted(knots) + ordered.searchsorted(knots, "right")) / len(ordered) - 1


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
        self._distributions = in_parallel(_distribution, dense(X[:, self._ranked]).T)

        self._counted = np.flatnonzero(varies & ~nominal & mostly_zero)
        sizes = abs(canonical(X[:, self._counted])).tocsc()
        owners = np.repeat(np.arange(len(self._counted)), np.diff(sizes.indptr))
        ordered = sizes.data[np.lexsort((sizes.data, owners))]
        self._typical = ordered[(sizes.indptr[:-1] + sizes.indptr[1:] - 1) // 2]
        self._largest = ordered[sizes.indptr[1:] - 1]

        self._nominal = np.flatnonzero(varies & nominal)
        self._categories = [np.unique(column) for column in self._nominal_columns(X)]
        expanded = np.repeat(self._nominal, [len(known) for known in self._categories])
        self.sources = np.concatenate([self._ranked, self._counted, expanded])

    def _nominal_columns(self, X: Matrix) -> Iterator[Array]:
        part = X[:, self._nominal].tocsc() if sparse.issparse(X) else X[:, self._nominal]
        return (dense(part[:, [j]]).ravel() for j in range(part.shape[1]))

    def encode(self, X: Matrix) -> Encoded:
        n = X.shape[0]
        values = dense(X[:, self._ranked])
        if (flags := self._is_flag[self._ranked]).any():
            values = np.where(flags & (values != 0) & (values != 1), 0.5, values)
        ranks = np.empty((n, len(self._ranked)))

        def rank(j: int) -> None:
            ranks[:, j] = np.interp(values[:, j], *self._distributions[j])

        in_parallel(rank, range(len(self._ranked)))

        counts = canonical(X[:, self._counted])
        unseen = self._is_flag[self._counted][counts.indices] & (counts.data != 1)
        sizes, typical = (
            np.minimum(abs(counts.data), self._largest[counts.indices]),
            self._typical[counts.indices],
        )
        # log2(1 + size / typical), in a form that cannot overflow
        counts.data = np.sign(counts.data) * np.logaddexp2(0, np.log2(sizes) - np.log2(typical))
        counts.data[unseen] = 0.5

        parts = [counts]
        for column, known in zip(self._nominal_columns(X), self._categories, strict=True):
            rows = np.flatnonzero(np.isin(column, known))
            cells = (rows, known.searchsorted(column[rows]))
            parts.append(sparse.csr_array((np.ones(len(rows)), cells), shape=(n, len(known))))
        counts = sparse.hstack(parts, format="csr")
        if counts.shape[1] == 0:
            return Encoded(ranks, counts, ranks)
        if counts.shape[1] <= ranks.shape[1]:
            matrix = np.hstack([ranks, counts.toarray()])
        else:
            matrix = sparse.hstack([sparse.csr_array(ranks), counts], format="csr")
        if unseen.any():  # they count in distances, but are no key feature
            is_flag = self._is_flag[self.sources[len(self._ranked) :]]
            counts.data[is_flag[counts.indices] & (counts.data == 0.5)] = 0
        return Encoded(ranks, counts, matrix)
