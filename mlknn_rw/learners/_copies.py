"""Finds the training rows that have equal features.

A row that is held out while its copy stays in is not held out. A query that equals a training row, its
*twin*, is another case from one that does not.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from mlknn_rw.utils._arrays import shuffled
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._types import Array, Matrix

_FEWEST_DISTINCT = 20  # with fewer, the rows that are not held out are too few to learn from
_BLOCK_VALUES = 2**16


def _mixed(bits: Array) -> Array:
    """SplitMix64's finaliser, which maps 0 to 0."""
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
    return bits ^ (bits >> 31)


def row_hashes(X: Matrix) -> Array:
    """A 64-bit hash of each row's values. It is the same for dense and sparse rows."""

    def hashed(values: Array) -> Array:
        return _mixed(np.add(values, 0.0, dtype=np.float64).view(np.uint64))  # the sum turns -0.0 into 0.0

    factors = _mixed(np.arange(1, X.shape[1] + 1, dtype=np.uint64)) | 1
    if sparse.issparse(X):
        return sparse.csr_array((hashed(X.data), X.indices, X.indptr), shape=X.shape) @ factors
    step = max(1, _BLOCK_VALUES // X.shape[1])
    return np.concatenate([hashed(X[first : first + step]) @ factors for first in range(0, len(X), step)])


def _joined(groups: Array, distinct: Array) -> Array:
    """Each row's group, after the groups that have a distinct row in common are made one."""
    n_groups = groups.max() + 1
    size = n_groups + distinct.max() + 1
    links = sparse.coo_array((np.ones(len(groups)), (groups, n_groups + distinct)), shape=(size, size))
    return connected_components(links, directed=False)[1][groups].astype(np.int64)


class Copies:
    """The distinct rows of X.

    Where the features are coarse, equal rows are separate observations, and each counts as distinct. That is
    so if very few rows differ, or if copies would join groups into one that holds most of the rows.

    Attributes
    ----------
    found : bool
        Whether any row is a copy.
    first : ndarray of shape (n_distinct,)
        The first row of each distinct one.
    hashes : ndarray of shape (n_distinct,)
        Their `row_hashes`.
    distinct : ndarray of shape (n_rows,)
        The distinct row that each row is a copy of.
    groups : ndarray of shape (n_rows,) or None
        The rows that must be held out together: those of one group, and copies. None if there are none.
    """

    def __init__(self, X: Matrix, groups: Array | None) -> None:
        hashes, n = row_hashes(X), X.shape[0]
        self.distinct, self.groups = pd.factorize(hashes)[0].astype(np.int64), groups
        self.first = np.unique(self.distinct, return_index=True)[1]
        self.found = len(self.first) < n
        if self.found:
            together = self.distinct if groups is None else _joined(groups, self.distinct)
            most = n if groups is None else max(n / 2, np.bincount(groups).max())
            if len(self.first) >= _FEWEST_DISTINCT and np.bincount(together).max() <= most:
                self.groups = together
            else:
                self.found, self.first = False, shuffled(n)  # or their order would decide among equal rows
                self.distinct = np.argsort(self.first)
        self.hashes = hashes[self.first]

    def without_repetition(self, *columns: Array) -> tuple[Array, int]:
        """If the table is a smaller one given several times: the rows of that one, and how many times.

        `columns` are the rest of the table, such as its labels.
        """
        if np.gcd.reduce(np.bincount(self.distinct)) == 1:
            return np.arange(len(self.distinct)), 1
        records = pd.factorize(row_hashes(np.column_stack([self.distinct, *columns])))[0]
        counts, earlier = np.bincount(records), pd.Series(records).groupby(records).cumcount().to_numpy()
        times = int(np.gcd.reduce(counts))
        return np.flatnonzero(earlier < counts[records] // times), times

    def distinct_groups(self) -> Array | None:
        """The group of each distinct row, or None if each is alone in its group."""
        if self.groups is None:
            return None
        groups = self.groups[self.first]
        return groups if np.bincount(groups).max() > 1 else None


class TwinFinder:
    """Looks queries up among the distinct training rows."""

    def __init__(self, copies: Copies) -> None:
        self._order = np.argsort(copies.hashes)
        self._hashes = copies.hashes[self._order]
        # One wordless row says nothing of all the texts that have no known word. Zeros hash to 0.
        if self._hashes[0] == 0 and (copies.distinct == self._order[0]).sum() == 1:
            self._order[0] = -1

    def find(self, X: Matrix) -> Array:
        """For each query, the number of the distinct row that equals it, or -1."""
        hashes = shared((X,), "row hashes", lambda: row_hashes(X))
        places = self._hashes.searchsorted(hashes).clip(max=len(self._hashes) - 1)
        return np.where(self._hashes[places] == hashes, self._order[places], -1)


def find_copies(X: Matrix, groups: Array | None) -> Copies:
    return shared((X,), ("copies", None if groups is None else groups.tobytes()), lambda: Copies(X, groups))


def take_rows(X: Matrix, rows: Array) -> Matrix:
    """X[rows], as one object for all the models of a fold, so that they can share their work on it."""
    if np.array_equal(rows, np.arange(X.shape[0])):
        return X
    return shared((X,), ("rows", rows.tobytes()), lambda: X[rows])
