"""Calibrated label ranking."""

from itertools import combinations
from typing import Any

import numpy as np

from mlknn_rw.learners._members import MemberPredictor
from mlknn_rw.learners.transformation._base import Transformation
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, CLASSIFIER, SEQUENCE
from mlknn_rw.utils._types import Array, Matrix


@own
class CLR(Transformation):
    """Calibrated label ranking: every pair of labels votes, and a virtual label marks the cut.

    A pair's classifier learns from the rows that have exactly one of the two labels. Each label also
    has a classifier of its own, which votes for it or for the virtual label. A label scores its votes
    over the number of labels, and is predicted if it has at least as many as the virtual label.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `C45`.
    drop_later_votes : bool, default=False
        A pair of labels that never differ in training has no classifier and abstains. If True, every
        later pair abstains too. That is a defect of Mulan, offered to reproduce published figures.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A mask or column numbers are for the default `C45` only. Column names, like
        a DataFrame's dtypes, hold for any `estimator`.

    Attributes
    ----------
    estimators_ : list
        The classifier of each label against the virtual label.
    pair_estimators_ : dict
        The classifier of each pair of labels that votes. Its class 1 is the pair's first label.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    J. Fürnkranz, E. Hüllermeier, E. Loza Mencía and K. Brinker, "Multilabel classification via
    calibrated label ranking", Machine Learning, 2008.

    Examples
    --------
    >>> from mlknn_rw import CLR
    >>> X, Y = [[0], [1], [2], [3]], [[1, 0], [1, 0], [0, 1], [0, 1]]
    >>> CLR().fit(X, Y).predict_proba([[0.5], [2.5]]).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "drop_later_votes": BOOLEAN,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self, estimator: Any = None, *, drop_later_votes: bool = False, categorical_features: Any = None
    ) -> None:
        self.estimator = estimator
        self.drop_later_votes = drop_later_votes
        self.categorical_features = categorical_features

    def _fit(
        self, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        trainer = self._trainer(X, groups, sample_weight)
        self.estimators_ = [trainer.fit(label) for label in Y.T]
        self.pair_estimators_ = {}
        for first, second in combinations(range(Y.shape[1]), 2):
            differ = Y[:, first] != Y[:, second]
            if differ.any():
                self.pair_estimators_[first, second] = trainer.fit(Y[:, first], differ)
            elif self.drop_later_votes:
                break

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        predictor, pair_predictor = MemberPredictor(X), MemberPredictor(X, share=False)
        votes = np.column_stack([predictor.positive(member) >= 0.5 for member in self.estimators_]).astype(
            int
        )
        n_labels = votes.shape[1]
        virtual_votes = n_labels - votes.sum(axis=1, keepdims=True)
        for (first, second), member in self.pair_estimators_.items():
            first_wins = pair_predictor.positive(member) >= 0.5
            votes[:, first] += first_wins
            votes[:, second] += ~first_wins
        return votes / n_labels, votes >= virtual_votes
