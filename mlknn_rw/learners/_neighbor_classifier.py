"""Keeps the order of the training rows, and copies among them, from misleading a neighbour learner."""

from abc import abstractmethod
from copy import copy
from typing import Self

import numpy as np

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.learners._copies import Copies, TwinFinder, find_copies, take_rows
from mlknn_rw.utils._arrays import shuffled
from mlknn_rw.utils._types import Array, Matrix

_MANY_COPIES = 0.05  # of the rows; fewer are not worth a second model


class NeighborClassifier(BuiltInClassifier):
    """A subclass holds the published method, in `_fit_model` and `_predict_model`.

    With `ties="random"` that method gets one of each distinct row, in a fixed shuffled order. If many rows
    are copies, a second model learns from all rows, and answers the queries that equal a training row.

    `_rows` has the input row at each of the model's positions, and `_positions` the position of each input
    row. A subclass draws its samples and folds in the input's order, so that on data without tied distances
    the shuffle changes nothing.
    """

    ties: str

    @abstractmethod
    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        """Learn. A tie goes to the earlier row, and a row that is left out takes its group with it."""

    @abstractmethod
    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        """Return the scores and the decisions."""

    def _shuffles(self) -> bool:
        return self.ties == "random"

    def _order(self, n_rows: int) -> Array:
        return shuffled(n_rows)

    def _keep_order(self, n_rows: int) -> None:
        self._twin_model: Self | None = None
        self._rows = self._positions = np.arange(n_rows)

    def _fit(self, X: Matrix, Y: Array, groups: Array | None = None) -> None:
        self._keep_order(len(Y))
        if not self._shuffles():
            self._fit_model(X, Y, groups)
            return
        copies = find_copies(X, groups)
        if len(copies.first) <= (1 - _MANY_COPIES) * len(Y):
            self._twin_model, self._twins = self._model_for_twins(X, Y, groups, copies), TwinFinder(copies)
        order, groups = self._order(len(copies.first)), copies.distinct_groups()
        self._rows, self._positions = copies.first[order], np.argsort(order)[copies.distinct]
        # Copies may differ in their labels, and in a sorted file the first one is no fair pick.
        everyone = shuffled(len(Y))
        picked = everyone[np.unique(copies.distinct[everyone], return_index=True)[1]]
        self._fit_model(take_rows(X, self._rows), Y[picked[order]], None if groups is None else groups[order])

    def _model_for_twins(self, X: Matrix, Y: Array, groups: Array | None, copies: Copies) -> Self:
        rows = copies.without_repetition(Y, *([] if groups is None else [groups]))[0]
        if len(rows) == len(copies.first):  # no copies would be left to learn from
            rows = np.arange(len(Y))
        model, order = copy(self), self._order(len(rows))
        model._rows, model._positions, rows = order, np.argsort(order), rows[order]
        model._fit_model(take_rows(X, rows), Y[rows], None if groups is None else groups[rows])
        return model

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores, labels = self._predict_model(X)
        if self._twin_model is None or not (has_twin := self._twins.find(X)[:, None] >= 0).any():
            return scores, labels
        twin_scores, twin_labels = self._twin_model._predict_model(X)
        return np.where(has_twin, twin_scores, scores), np.where(has_twin, twin_labels, labels)
