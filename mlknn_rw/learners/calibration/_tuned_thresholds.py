"""Gives any multi-label estimator a threshold for each label."""

from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.model_selection import KFold

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._scores import label_scores
from mlknn_rw.learners.calibration._stack import Stack
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, count, has_method
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix


def _best_cuts(scores: Array, Y: Array) -> Array:
    """For each label, the score whose calibrated probability is the threshold for macro F."""
    centre = scores.mean(axis=0)
    spread = (scores - centre).std() or 1.0
    votes = ((scores - centre) / spread).T[:, :, None]
    stack = Stack(votes, Y, per_label=True, correlation=False)
    odds = logit(macro_f_thresholds(stack.probabilities(votes)))
    slopes = stack.weights[:, 0]
    # Where the scores say nothing, F is highest when the label is always predicted.
    cuts = np.divide(odds - stack.intercepts, slopes, out=np.full(len(slopes), -np.inf), where=slopes > 0)
    return centre + spread * cuts


@own
class TunedThresholds(MetaEstimatorMixin, MultiLabelClassifier):
    """Predicts a label when the estimator's score passes a threshold tuned for macro F.

    Out-of-fold scores on the training rows are calibrated, with rare labels borrowing from the others, and
    each threshold maximises the expected F. The estimator is then fitted on all rows. `predict_proba`
    gives its probabilities, or the logistic function of its `decision_function`.

    Parameters
    ----------
    estimator : multi-label estimator
        It needs `predict_proba`, `decision_function` or `predict`.
    n_splits : int, default=3
        The number of inner folds. It shrinks to the rows available.
    random_state : int, RandomState or None, default=0
        Shuffles the rows into the inner folds.

    Attributes
    ----------
    estimator_ : estimator
        Fitted on all training rows.
    thresholds_ : array of shape (labels,)
        On the scale of the estimator's scores. Infinite where a label is always or never predicted.

    References
    ----------
    Lipton, Elkan and Naryanaswamy, "Optimal thresholding of classifiers to maximize F1 measure", 2014.

    Examples
    --------
    >>> from mlknn_rw import MLkNN
    >>> X, Y = [[x] for x in [*range(9), *range(20, 29)]], [[1, 0]] * 9 + [[0, 1]] * 9
    >>> TunedThresholds(MLkNN(n_neighbors=3)).fit(X, Y).predict([[1.5]])
    array([[1, 0]])
    """

    _constraints = {
        "estimator": has_method("fit"),
        "n_splits": count(2),
        "random_state": SEED,
    }

    def __init__(self, estimator: Any, *, n_splits: int = 3, random_state: Any = 0) -> None:
        self.estimator = estimator
        self.n_splits = n_splits
        self.random_state = random_state

    def _out_of_fold_scores(self, X: Matrix, Y: Array) -> Array:
        scores = np.empty(Y.shape)
        folds = KFold(min(self.n_splits, max(len(Y), 2)), shuffle=True, random_state=self.random_state)
        with sharing(None):  # no other model will meet these subsets
            for train, test in folds.split(Y):
                model = clone(self.estimator).fit(X[train], Y[train])
                scores[test] = label_scores(model, X[test], Y.shape[1])
        return scores

    def _fit(self, X: Matrix, Y: Array) -> None:
        Y = Y.astype(int)  # not every estimator is safe from overflow in int8
        scores = self._out_of_fold_scores(X, Y)
        self.estimator_ = clone(self.estimator).fit(X, Y)
        self._margins = hasattr(self.estimator_, "decision_function") and not hasattr(
            self.estimator_, "predict_proba"
        )
        if self._margins:
            self.thresholds_ = _best_cuts(scores, Y)
        else:
            angles = _best_cuts(np.arcsin(np.sqrt(scores.clip(0, 1))), Y)
            inside = angles.clip(0, np.pi / 2)
            self.thresholds_ = np.where(angles == inside, np.sin(inside) ** 2, np.copysign(np.inf, angles))
        self.thresholds_[~Y.any(axis=0)] = np.inf
        self.thresholds_[Y.all(axis=0)] = -np.inf

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores = label_scores(self.estimator_, X, len(self.thresholds_))
        return expit(scores) if self._margins else scores.clip(0, 1), scores > self.thresholds_
