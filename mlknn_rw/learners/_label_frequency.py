"""The baseline that ignores the features."""

from typing import Any

import numpy as np

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEQUENCE
from mlknn_rw.utils._types import Array, Matrix


@own
class LabelFrequency(BuiltInClassifier):
    """Scores each label by its share of the training rows where it is known, and predicts it above 0.5.

    On fully labelled rows it equals scikit-learn's `DummyClassifier(strategy="prior")`.

    Parameters
    ----------
    categorical_features : array-like of bool, int or str, default=None
        As for the other learners. It changes nothing, except that such columns may hold any value.

    Attributes
    ----------
    frequencies_ : ndarray of shape (n_labels,)
        The share of each label.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> Y = [[1, 0], [1, 1], [np.nan, 0], [np.nan, 0]]
    >>> LabelFrequency().fit([[0], [1], [2], [3]], Y).predict_proba([[9]]).tolist()
    [[1.0, 0.25]]
    """

    __metadata_request__fit = {"sample_weight": None}
    _constraints = {"categorical_features": SEQUENCE}

    def __init__(self, *, categorical_features: Any = None) -> None:
        self.categorical_features = categorical_features

    def _fit(
        self, X: Matrix, Y: Array, known: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        weights = np.ones(len(Y)) if sample_weight is None else sample_weight
        totals = weights @ (np.ones_like(Y) if known is None else known)
        self.frequencies_ = np.divide(weights @ Y, totals, out=np.zeros(len(totals)), where=totals > 0)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores = np.tile(self.frequencies_, (X.shape[0], 1))
        return scores, scores > 0.5

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
