"""The features as kernel ridge and the bagged trees see them."""

import numpy as np
from scipy import sparse

from mlknn_rw.learners.rivals._unit_scaler import UnitScaler
from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._types import Array, Matrix

_KNOTS = 256  # of a column's distribution function


def _distribution(column: Array) -> tuple[Array, Array]:
    """Some of the column's values, and their mid-ranks scaled from 0 to 1."""
    ordered = np.sort(column)
    knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, _KNOTS).round().astype(int)])
    ranks = ordered.searchsorted(knots) + ordered.searchsorted(knots, "right")
    return knots, (ranks - ranks[0]) / max(ranks[-1] - ranks[0], 1)


class RankScaler:
    """Turns dense features into ranks, so that outliers do not matter, and then applies `UnitScaler`.

    A feature is dense if it is non-zero in half of the rows. One with a negative value is ranked too, or
    `UnitScaler` would make the words beside it dense.
    """

    def __init__(self, X: Matrix, scale: str) -> None:
        nonzero, negative = (np.asarray(mask.sum(axis=0)).ravel() for mask in (X != 0, X < 0))
        self._is_ranked = (2 * nonzero >= X.shape[0]) | (negative > 0)
        self._distributions = [_distribution(column) for column in dense(X[:, self._is_ranked]).T]
        self._scaler = UnitScaler(scale).set_output(transform="default").fit(self._ranked(X))
        self.bag_of_words: bool = self._scaler.bag_of_words_

    def _ranked(self, X: Matrix) -> Matrix:
        ranks = dense(X[:, self._is_ranked])  # a copy
        for at, distribution in enumerate(self._distributions):
            ranks[:, at] = np.interp(ranks[:, at], *distribution)
        return append_columns(X[:, ~self._is_ranked], ranks)

    def transform(self, X: Matrix) -> Matrix:
        scaled = self._scaler.transform(self._ranked(X))
        return sparse.csr_array(scaled) if self.bag_of_words else scaled
