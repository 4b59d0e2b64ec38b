"""Makes a multi-label model of any classifier, for the wrappers that hold a single one."""

from typing import Any

import numpy as np
from sklearn.base import clone

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._protocol import (
    fit_estimator,
    is_own,
    predicted_labels,
    scores_and_labels,
    scores_or_margins,
)
from mlknn_rw.learners._scores import squashed
from mlknn_rw.learners.transformation._binary_relevance import BinaryRelevance
from mlknn_rw.utils._ownership import tags_of
from mlknn_rw.utils._types import Array, Matrix


class LabelModel:
    """A fitted copy of `template`: one for all labels, or with `per_label` one for each."""

    def __init__(self, template: Any, X: Matrix, Y: Array, per_label: bool) -> None:
        self.per_label, self._first_row, self._varies = per_label, Y[0].copy(), np.ptp(Y, axis=0) > 0
        self._learnt = np.ones_like(self._varies)
        self.estimator = BinaryRelevance(template) if per_label else clone(template, safe=False)
        try:
            fit_estimator(self.estimator, X, Y)
        except ValueError:
            if is_own(self.estimator) or self._varies.all():
                raise
            # Many estimators refuse a label with one class, which needs no model.
            self._learnt, self.estimator = self._varies, clone(template, safe=False)
            if self._learnt.any():
                fit_estimator(self.estimator, X, Y[:, self._learnt])

    def _constants(self, X: Matrix) -> Array:
        return np.tile(self._first_row, (X.shape[0], 1))

    def scores(self, X: Matrix) -> tuple[Array, bool]:
        """(rows, labels) scores, and whether they are margins. A label with no model has an infinite one."""
        scores = self._constants(X).astype(np.float64)
        if not self._learnt.any():
            return scores, False
        learnt, margins = scores_or_margins(self.estimator, X, int(self._learnt.sum()))
        if margins:
            scores = np.where(scores == 1, np.inf, -np.inf)
        scores[:, self._learnt] = learnt
        return scores, margins

    def scores_and_labels(self, X: Matrix) -> tuple[Array, Array]:
        """Scores in [0, 1] and boolean decisions."""
        if is_own(self.estimator):
            scores, labels = scores_and_labels(self.estimator, X, len(self._learnt))
            return scores, scores > 0.5 if self.per_label else labels == 1
        (scores, margins), labels = self.scores(X), self._constants(X)
        if self._learnt.any():
            labels[:, self._learnt] = predicted_labels(self.estimator, X, int(self._learnt.sum()))
        return np.where(self._varies, squashed(scores), labels) if margins else scores, labels == 1


def fit_label_model(template: Any, X: Matrix, Y: Array, expect_multilabel: bool) -> LabelModel:
    """One model for all labels if the template takes a matrix of them, and otherwise one for each.

    Tags settle that only where they say multi-label, since many such estimators leave them at the default.
    For the others, the likelier form is tried first.
    """
    tags = tags_of(template)
    if isinstance(template, MultiLabelClassifier):
        return LabelModel(template, X, Y, per_label=False)
    if tags is None or tags.classifier_tags is None or not tags.target_tags.single_output:
        expect_multilabel = True
    elif tags.classifier_tags.multi_label and Y.shape[1] > 1:  # scikit-learn takes one column for a vector
        return LabelModel(template, X, Y, per_label=False)
    errors = []
    for per_label in (not expect_multilabel, expect_multilabel):
        try:
            model = LabelModel(template, X, Y, per_label)
            model.scores(X[:2])
            return model
        except (ValueError, TypeError, IndexError) as error:
            errors.append(error)
    raise errors[0]
