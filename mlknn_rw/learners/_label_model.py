"""Makes a multi-label model of any classifier, for the wrappers that hold a single one."""

import warnings
from functools import reduce
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import DataConversionWarning

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._protocol import (
    fit_estimator,
    is_own,
    predicted_labels,
    scores_and_labels,
    scores_or_margins,
)
from mlknn_rw.learners._routing import fit_takes, only_label_reader
from mlknn_rw.learners._scores import squashed
from mlknn_rw.learners.transformation._binary_relevance import BinaryRelevance
from mlknn_rw.utils._ownership import tags_of
from mlknn_rw.utils._types import Array, Matrix


def _offered_scores(estimator: Any, is_weighted: bool) -> Any:
    """The held-out scores of a fitted estimator's training rows, or None."""
    if hasattr(estimator, "held_out_scores_"):
        return estimator.held_out_scores_
    # scikit-learn draws a heavy row into nearly every bag, and gives 0 to a row that is in all of them.
    if is_weighted or not hasattr(estimator, "oob_score_"):
        return None
    if len(reduce(np.intersect1d, getattr(estimator, "estimators_samples_", [[]]))):
        return None
    by_class: Any = getattr(estimator, "oob_decision_function_", np.empty(0))  # [row, class, label]
    if by_class.ndim == 3 and by_class.shape[1] == 2:
        return by_class[:, 1]
    return getattr(estimator, "oob_prediction_", None)


class LabelModel:
    """A fitted copy of `template`: one for all labels, or with `per_label` one for each."""

    def __init__(self, template: Any, X: Matrix, Y: Array, metadata: Metadata, per_label: bool) -> None:
        self.per_label, self._first_row, self._varies = per_label, Y[0].copy(), np.ptp(Y, axis=0) > 0
        self._learnt, self._n_rows = np.ones_like(self._varies), len(Y)
        groups, weights, known = metadata
        self._has_groups, self._is_weighted = groups is not None, weights is not None
        self.estimator = BinaryRelevance(template) if per_label else clone(template, safe=False)
        try:
            fit_estimator(
                self.estimator, X, Y if known is None else np.where(known, Y, np.nan), groups, weights
            )
        except ValueError:
            if is_own(self.estimator) or self._varies.all() or known is not None:
                raise
            # Many estimators refuse a label with one class, which needs no model.
            self._learnt, self.estimator = self._varies, clone(template, safe=False)
            if self._learnt.any():
                fit_estimator(self.estimator, X, Y[:, self._learnt], groups, weights)

    def _constants(self, n_rows: int) -> Array:
        return np.tile(self._first_row, (n_rows, 1))

    def _with_constants(self, learnt: Array, margins: bool) -> Array:
        scores = self._constants(len(learnt)).astype(np.float64)
        if margins:
            scores = np.where(scores == 1, np.inf, -np.inf)
        scores[:, self._learnt] = learnt
        return scores

    def scores(self, X: Matrix) -> tuple[Array, bool]:
        """(rows, labels) scores, and whether they are margins. A label with no model has an infinite one."""
        if not self._learnt.any():
            return self._constants(X.shape[0]).astype(np.float64), False
        learnt, margins = scores_or_margins(self.estimator, X, int(self._learnt.sum()))
        return self._with_constants(learnt, margins), margins

    def held_out_scores(self) -> tuple[Array, bool] | None:
        """As `scores`, for the training rows, if the estimator offers scores that it really held out."""
        last = only_label_reader(self.estimator)
        offered = _offered_scores(last, self._is_weighted)
        if offered is None or (self._has_groups and not fit_takes(last, "groups")):
            return None
        offered, shape = np.array(offered, dtype=np.float64), (self._n_rows, int(self._learnt.sum()))
        if offered.shape != shape and (offered.shape, 1) != (shape[:1], shape[1]):
            name = type(last).__name__
            raise ValueError(f"{name}'s held-out scores have shape {offered.shape}, but Y has {shape}.")
        if np.isnan(offered).any():  # some rows were never held out
            return None
        margins = hasattr(last, "decision_function") and not hasattr(last, "predict_proba")
        return self._with_constants(offered.reshape(shape), margins), margins

    def scores_and_labels(self, X: Matrix) -> tuple[Array, Array]:
        """Scores in [0, 1] and boolean decisions."""
        if is_own(self.estimator):
            scores, labels = scores_and_labels(self.estimator, X, len(self._learnt))
            return scores, scores > 0.5 if self.per_label else labels == 1
        (scores, margins), labels = self.scores(X), self._constants(X.shape[0])
        if self._learnt.any():
            labels[:, self._learnt] = predicted_labels(self.estimator, X, int(self._learnt.sum()))
        return np.where(self._varies, squashed(scores), labels) if margins else scores, labels == 1


def fit_label_model(
    template: Any, X: Matrix, Y: Array, metadata: Metadata, expect_multilabel: bool
) -> LabelModel:
    """One model for all labels if the template takes a matrix of them, and otherwise one for each.

    Tags settle that only where they say multi-label, since many such estimators leave them at the default.
    For the others, the likelier form is tried first.
    """
    tags = tags_of(template)
    if isinstance(template, MultiLabelClassifier) or metadata.known is not None:
        return LabelModel(template, X, Y, metadata, per_label=False)
    if tags is None or tags.classifier_tags is None or not tags.target_tags.single_output:
        expect_multilabel = True
    elif tags.classifier_tags.multi_label and Y.shape[1] > 1:  # scikit-learn takes one column for a vector
        return LabelModel(template, X, Y, metadata, per_label=False)
    errors = []
    for per_label in (not expect_multilabel, expect_multilabel):
        try:
            model = LabelModel(template, X, Y, metadata, per_label)
            model.scores(X[:2])
            return model
        except (ValueError, TypeError, IndexError) as error:
            errors.append(error)
    raise errors[0]


class PartlyLabelledModel:
    """For a template that cannot take unknown labels: a copy for each label, on the rows where it is known.

    Labels that are known in the same rows share a copy. `estimator` is the list of the copies.
    """

    def __init__(self, template: Any, X: Matrix, Y: Array, metadata: Metadata) -> None:
        known = np.ones(Y.shape, dtype=bool) if metadata.known is None else metadata.known
        patterns, self._parts = np.unique(np.packbits(known, axis=0), axis=1, return_inverse=True)[1], []
        for pattern in range(patterns.max() + 1):
            labels = np.flatnonzero(patterns == pattern)
            rows = np.flatnonzero(known[:, labels[0]])
            problem = template, X[rows], Y[np.ix_(rows, labels)], metadata._replace(known=None).take(rows)
            with warnings.catch_warnings(action="ignore", category=DataConversionWarning):  # about one column
                # A learner that ranks the labels needs two, so a single label becomes two classes.
                if len(labels) == 1 and isinstance(template, MultiLabelClassifier):
                    self._parts.append((labels, LabelModel(*problem, per_label=True)))
                else:
                    self._parts.append((labels, fit_label_model(*problem, expect_multilabel=len(labels) > 1)))
        self.estimator, self._n_labels = [model.estimator for _, model in self._parts], Y.shape[1]

    def scores(self, X: Matrix) -> tuple[Array, bool]:
        """As `LabelModel.scores`. Margins are squashed, as some copies may give probabilities."""
        scores = np.empty((X.shape[0], self._n_labels))
        for labels, model in self._parts:
            part, margins = model.scores(X)
            scores[:, labels] = squashed(part) if margins else part
        return scores, False

    def held_out_scores(self) -> None:
        """No copy has scores for the rows where its labels are unknown."""
