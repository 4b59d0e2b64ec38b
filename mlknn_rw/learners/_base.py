"""What every multi-label learner has in common."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from mlknn_rw.learners._categories import Indicators
from mlknn_rw.learners._features import FeatureReader
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._threads import using_threads
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix


def _class_probabilities(scores: Array) -> Array:
    """Each row scaled to sum to 1; a row of zeros becomes uniform."""
    total = scores.sum(axis=1, keepdims=True)
    return np.divide(scores, total, out=np.full(scores.shape, 1 / scores.shape[1]), where=total > 0)


def _with_top_label(scores: Array, labels: Array, label_counts: Array) -> Array:
    """Gives a row with no label its highest-scoring one; of equals, the commonest in training."""
    order = np.argsort(-label_counts, kind="stable")
    top = order[scores[:, order].argmax(axis=1)]
    return labels | (~labels.any(axis=1, keepdims=True) & (top[:, None] == np.arange(len(order))))


class MultiLabelClassifier(ClassifierMixin, FeatureReader, ABC):
    """Validates input once, so that a subclass holds only its idea.

    A subclass gets X as a float64 array or CSR matrix and Y as an int8 matrix. It changes neither, and
    keeps no view of X. A vector of classes is accepted too: each class becomes a label and the scores are
    scaled to sum to 1, which lets any learner serve as the base of another.
    """

    at_least_one_label = False
    n_jobs: int | None = None

    @abstractmethod
    def _fit(self, X: Matrix, Y: Array) -> None:
        """Learn."""

    @abstractmethod
    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        """Scores in [0, 1] and boolean decisions, both (rows, labels)."""

    def _choices(self) -> dict[str, Any]:
        """What the fit chose, as JSON values. See `_protocol.choices`."""
        return {}

    def _one_hot_columns(self) -> Array:
        """A mask of the features that `_fit` and `_predict` need as indicators."""
        return self._mask()

    def _read_training_set(self, X: Any, y: Any) -> tuple[Matrix, Array]:
        X, y = self._read_training(X, y, multi_output=True)
        X, y = self._fill(X), dense(y)
        if y.ndim == 2 and y.shape[1] == 1 and not np.isin(y, (0, 1)).all():
            y = column_or_1d(y, warn=True)
        self._multilabel = y.ndim == 2
        if self._multilabel:
            Y = label_matrix(y)
            self.classes_: Any = np.tile([0, 1], (Y.shape[1], 1))
        else:
            check_classification_targets(y)
            self.classes_, codes = np.unique(y, return_inverse=True)
            Y = np.eye(len(self.classes_), dtype=np.int8)[codes]
        self._label_counts, one_hot = Y.sum(axis=0), self._one_hot_columns()
        self._indicators = Indicators(X, one_hot) if one_hot.any() else None
        return X if self._indicators is None else self._indicators.transform(X), Y

    def _scores_and_labels(self, X: Any) -> tuple[Array, Array]:
        """Both outputs from one pass. See `_protocol.scores_and_labels`."""
        X = self._read_queries(X)
        with using_threads(self.n_jobs):
            scores, labels = self._predict(X if self._indicators is None else self._indicators.transform(X))
        if not self._multilabel:
            scores = _class_probabilities(scores)
            return scores, self.classes_[scores.argmax(axis=1)]
        if self.at_least_one_label:
            labels = _with_top_label(scores, labels, self._label_counts)
        return scores, labels.astype(int)

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the training rows.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_features)
            The features. A DataFrame is read by `TableEncoder`. A missing value gets its column's mean, or
            its commonest category.
        y : {array-like, sparse matrix} of shape (n_samples, n_labels) or (n_samples,)
            The labels, as 0 and 1; or a vector of classes, to act as an ordinary classifier.

        Returns
        -------
        self : object
            The fitted estimator.
        """
        X, Y = self._read_training_set(X, y)
        with using_threads(self.n_jobs):
            self._fit(X, Y)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Score each label.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        scores : ndarray of shape (n_queries, n_labels)
            From 0 to 1. After a fit on a vector of classes, each row sums to 1.
        """
        return self._scores_and_labels(X)[0]

    def predict(self, X: Any) -> Array:
        """Decide each label.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        labels : ndarray of shape (n_queries, n_labels) or (n_queries,)
            0 and 1; or the classes, after a fit on a vector of classes.
        """
        return self._scores_and_labels(X)[1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        tags.classifier_tags.multi_label = True
        return tags
