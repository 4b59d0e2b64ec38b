"""The features as kernel ridge and the bagged trees see them."""

import numpy as np
from scipy import sparse

from mlknn_rw.learners._ranks import knots_and_ranks
from mlknn_rw.learners.rivals._unit_scaler import UnitScaler
from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._types import Array, Matrix


def _distribution(column: Array) -> tuple[Array, Array]:
    """Some of the column's values, and their mid-ranks scaled from 0 to 1."""
    knots, ranks = knots_and_ranks(column)
    return knots, (ranks - ranks[0]) / max(ranks[-1] - ranks[0], 1)


def _unit_scaler(X: Matrix, scale: str) -> UnitScaler:
    return UnitScaler(scale).set_output(transform="default").fit(X)


class RankScaler:
    """Turns dense features into ranks, so that outliers do not matter, and then applies `UnitScaler`.

    A feature is dense if it is non-zero in half of the rows. The negative values of any other get a column
    of their own, so that words stay sparse.

    tf-idf would drown measurements that stand beside a bag of words. They are scaled apart, and each weighs
    as much as one word of a row. A dense feature of whole numbers from 0 counts as a common word.
    """

    def __init__(self, X: Matrix, scale: str) -> None:
        nonzero, negative = (np.asarray(mask.sum(axis=0)).ravel() for mask in (X != 0, X < 0))
        self._is_ranked = 2 * nonzero >= X.shape[0]
        self._is_signed = (negative > 0)[~self._is_ranked]
        values = dense(X[:, self._is_ranked])
        self._distributions = [_distribution(column) for column in values.T]
        features = self._ranked(X)
        self._scaler = _unit_scaler(features, scale)
        self.bag_of_words: bool = self._scaler.bag_of_words_

        is_measured = (values % 1 != 0).any(axis=0) | (values.min(axis=0) != 0)
        is_measured &= self.bag_of_words & (np.ptp(values, axis=0) > 0)
        self._is_apart = np.r_[np.zeros(features.shape[1] - len(is_measured), bool), is_measured]
        self._is_apart &= not self._is_apart.all()  # there are no words
        if self._is_apart.any():
            words = features[:, ~self._is_apart]
            self._scaler = _unit_scaler(words, scale)
            self._measurements = _unit_scaler(features[:, self._is_apart], scale)
            self._share = is_measured.sum() / (is_measured.sum() + (words != 0).sum() / X.shape[0])

    def _ranked(self, X: Matrix) -> Matrix:
        ranks, rest = dense(X[:, self._is_ranked]), X[:, ~self._is_ranked]  # copies
        for at, distribution in enumerate(self._distributions):
            ranks[:, at] = np.interp(ranks[:, at], *distribution)
        if self._is_signed.any():
            rest = sparse.csr_array(rest)
            rest = sparse.hstack([rest.maximum(0), (-rest[:, self._is_signed]).maximum(0)], format="csr")
        return append_columns(rest, ranks)

    def transform(self, X: Matrix) -> Matrix:
        features = self._ranked(X)
        if not self._is_apart.any():
            scaled = self._scaler.transform(features)
            return sparse.csr_array(scaled) if self.bag_of_words else scaled
        words = sparse.csr_array(self._scaler.transform(features[:, ~self._is_apart]))
        measured = dense(self._measurements.transform(features[:, self._is_apart]))
        return sparse.csr_array(
            append_columns(words * np.sqrt(1 - self._share), measured * np.sqrt(self._share))
        )
