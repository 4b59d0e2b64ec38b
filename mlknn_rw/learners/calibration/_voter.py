"""Makes the scores of any estimator a vote that can be calibrated."""

from typing import Any

import numpy as np

from mlknn_rw.learners._label_model import LabelModel, PartlyLabelledModel, fit_label_model
from mlknn_rw.learners._metadata import Metadata, group_folds
from mlknn_rw.learners._routing import takes_unknown_labels
from mlknn_rw.learners.calibration._training_set import TrainingSet
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix

Folds = list[tuple[Array, Array]]


def inner_folds(training: TrainingSet, n_splits: int, random_state: Any) -> Folds:
    """Folds of the training rows that keep groups and copies whole."""
    groups = training.copies.groups
    return list(group_folds(np.arange(len(training.Y)) if groups is None else groups, n_splits, random_state))


class Voter:
    """One estimator. Its vote is its score, centred for each label and scaled to a variance of 1 over all.

    Probabilities are first put on the arcsine scale, where their noise is constant.
    """

    def __init__(self, template: Any, training: TrainingSet) -> None:
        self._template = template
        self._splits_labels = training.metadata.known is not None and not takes_unknown_labels(template)
        self._per_label: bool | None = None

    def _fitted(self, X: Matrix, Y: Array, metadata: Metadata) -> LabelModel | PartlyLabelledModel:
        Y = Y.astype(int)  # not every estimator is safe from overflow in int8
        if self._splits_labels:
            return PartlyLabelledModel(self._template, X, Y, metadata)
        if self._per_label is not None:
            return LabelModel(self._template, X, Y, metadata, self._per_label)
        model = fit_label_model(self._template, X, Y, metadata, expect_multilabel=True)
        if np.ptp(Y, axis=0).any():  # or the estimator has not shown which form it takes
            self._per_label = model.per_label
        return model

    def fit(self, X: Matrix, training: TrainingSet) -> None:
        """Fit the estimator on all the rows. X is `training.X`, as this estimator needs it."""
        self.model = self._fitted(X, training.Y, training.member_metadata())

    def offered_votes(self, training: TrainingSet) -> Array | None:
        """After `fit`, the held-out votes from the scores that the estimator offers, if it offers any."""
        offered = self.model.held_out_scores()
        return None if offered is None else self._standardised(*offered, training)

    def out_of_fold_votes(self, X: Matrix, training: TrainingSet, folds: Folds) -> Array:
        """The held-out votes, from a copy of the estimator for each fold."""
        scores, margins, metadata = np.empty(training.Y.shape), False, training.member_metadata()
        with sharing(None):  # no other model will meet these subsets
            for train, test in folds:
                model = self._fitted(X[train], training.Y[train], metadata.take(train))
                scores[test], are_margins = model.scores(X[test])
                margins |= are_margins
        return self._standardised(scores, margins, training)

    def _standardised(self, scores: Array, margins: bool, training: TrainingSet) -> Array:
        """Learn the scale from the held-out scores, and return the distinct rows' votes."""
        scores = scores[training.copies.first]
        self._are_probabilities = not margins and scores.min() > -1e-9 and scores.max() < 1 + 1e-9
        values = self._rescaled(scores)
        self._centre = values.mean(axis=0)
        spread = (values - self._centre).std()
        self._spread = spread if spread > 1e-12 * np.abs(values).max() else 1.0
        return self._as_votes(values)

    def _rescaled(self, scores: Array) -> Array:
        if self._are_probabilities:
            return np.arcsin(np.sqrt(scores.clip(0, 1)))
        return np.nan_to_num(scores, posinf=1, neginf=-1)  # a label that had no model

    def _as_votes(self, values: Array) -> Array:
        return ((values - self._centre) / self._spread).T[:, :, None]

    def votes(self, X: Matrix) -> Array:
        return self._as_votes(self._rescaled(self.model.scores(X)[0]))
