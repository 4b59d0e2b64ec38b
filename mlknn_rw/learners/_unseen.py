"""Keeps an unseen category from passing for one of two known ones, which share a single column."""

import numpy as np
from scipy import sparse

from mlknn_rw.learners._categories import Indicators
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array, Matrix


class TwoCategories:
    """The nominal `columns` that have exactly two values in the training rows, `low` and `high`."""

    def __init__(self, X: Matrix, nominal: Array) -> None:
        columns = np.flatnonzero(nominal)
        values = dense(X[:, columns])
        low, high = values.min(axis=0), values.max(axis=0)
        two = (low < high) & ((values == low) | (values == high)).all(axis=0)
        self.columns, self.low, self.high = columns[two], low[two], high[two]

    def fill_unseen(self, X: Matrix, out: Matrix, fill: Array | float) -> Matrix:
        """`out`, with `fill` in each cell of these columns where X has a third value. It copies to write."""
        values = dense(X[:, self.columns])
        rows, places = np.nonzero((values != self.low) & (values != self.high))
        if len(rows) == 0:
            return out
        filled = out.tolil() if sparse.issparse(out) else out.copy()
        filled[rows, self.columns[places]] = np.broadcast_to(fill, len(self.columns))[places]
        return filled.tocsr() if sparse.issparse(out) else filled


class IndicatorsWithUnseen(Indicators):
    """An unseen category sets the one indicator of a column of two categories to a half."""

    def __init__(self, X: Matrix, columns: Array) -> None:
        super().__init__(X, columns)
        self._two_categories = TwoCategories(X, columns)

    def transform(self, X: Matrix) -> Matrix:
        return self._two_categories.fill_unseen(X, super().transform(X), 0.5)
