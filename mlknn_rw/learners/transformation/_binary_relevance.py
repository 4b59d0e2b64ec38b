"""Binary relevance: one classifier for each label."""

from typing import Any

import numpy as np

from mlknn_rw.learners._members import MemberPredictor
from mlknn_rw.learners.transformation._base import Transformation
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SEQUENCE
from mlknn_rw.utils._types import Array, Matrix


@own
class BinaryRelevance(Transformation):
    """Learns each label on its own, and predicts it at a probability of at least 0.5.

    Each label is learnt from the rows where it is known.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `C45`.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A mask or column numbers are for the default `C45` only. Column names, like
        a DataFrame's dtypes, hold for any `estimator`.

    Attributes
    ----------
    estimators_ : list
        The classifier of each label.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    M. R. Boutell, J. Luo, X. Shen and C. M. Brown, "Learning multi-label scene classification",
    Pattern Recognition, 2004.

    Examples
    --------
    >>> from mlknn_rw import BinaryRelevance
    >>> X, Y = [[0], [1], [2], [3]], [[1, 0], [1, 0], [0, 1], [0, 1]]
    >>> BinaryRelevance().fit(X, Y).predict([[0.5], [2.5]]).tolist()
    [[1, 0], [0, 1]]
    """

    _constraints = {"estimator": CLASSIFIER, "categorical_features": SEQUENCE}

    def __init__(self, estimator: Any = None, *, categorical_features: Any = None) -> None:
        self.estimator = estimator
        self.categorical_features = categorical_features

    def _fit(
        self,
        X: Matrix,
        Y: Array,
        groups: Array | None = None,
        sample_weight: Array | None = None,
        known: Array | None = None,
    ) -> None:
        trainer = self._trainer(X, groups, sample_weight)
        self.estimators_ = [
            trainer.fit(y, None if known is None else known[:, label]) for label, y in enumerate(Y.T)
        ]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        predictor = MemberPredictor(X)
        scores = np.column_stack([predictor.positive(member) for member in self.estimators_])
        return scores, scores >= 0.5
