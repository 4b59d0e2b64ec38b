"""What every multi-label learner has in common."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from mlknn_rw.utils._parameters import Constrained
from mlknn_rw.utils._sharing import shared_work
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix

_FEATURES: dict[str, Any] = {"accept_sparse": "csr", "dtype": np.float64, "order": "C"}


def class_probabilities(scores: Array) -> Array:
    """Each row scaled to sum to 1; a row of zeros becomes uniform."""
    total = scores.sum(axis=1, keepdims=True)
    return np.divide(scores, total, out=np.full(scores.shape, 1 / scores.shape[1]), where=total > 0)


class MultiLabelClassifier(ClassifierMixin, Constrained, ABC):
    """Validates input once, so that a subclass holds only its idea.

    A subclass gets X as a float64 array or CSR matrix and Y as an int8 matrix, and changes neither.
    A vector of classes is accepted too: each class becomes a label and the scores are scaled to sum
    to 1, which lets any learner serve as the base of another.
    """

    @abstractmethod
    def _fit(self, X: Matrix, Y: Array) -> None:
        """Learn."""

    @abstractmethod
    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        """Scores in [0, 1] and boolean decisions, both (rows, labels)."""

    def _choices(self) -> dict[str, Any]:
        """What the fit chose, as JSON values. The harness stores it with the predictions."""
        return {}

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from features X and a (rows, labels) matrix y of 0 and 1."""
        self._check_parameters()
        X, y = validate_data(self, X, y, multi_output=True, **_FEATURES)
        y = y.toarray() if sparse.issparse(y) else y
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
        with shared_work():
            self._fit(X, Y)
        return self

    def _scores_and_labels(self, X: Any) -> tuple[Array, Array]:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, **_FEATURES)
        with shared_work():
            scores, labels = self._predict(X)
        if self._multilabel:
            return scores, labels.astype(int)
        scores = class_probabilities(scores)
        return scores, self.classes_[scores.argmax(axis=1)]

    def predict_proba(self, X: Any) -> Array:
        """A (rows, labels) array of scores in [0, 1]."""
        return self._scores_and_labels(X)[0]

    def predict(self, X: Any) -> Array:
        """A (rows, labels) array of 0 and 1."""
        return self._scores_and_labels(X)[1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.multi_output = True
        tags.classifier_tags.multi_label = True
        return tags
