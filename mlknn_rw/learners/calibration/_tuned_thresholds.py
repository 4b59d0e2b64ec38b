"""Gives any multi-label estimator a threshold for each label."""

from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.base import MetaEstimatorMixin
from sklearn.model_selection import KFold

from mlknn_rw.learners._label_model import LabelModel, fit_label_model
from mlknn_rw.learners._wrapper import Wrapper
from mlknn_rw.learners.calibration._stack import Stack
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, SEQUENCE, count, has_method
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
class TunedThresholds(MetaEstimatorMixin, Wrapper):
    """Predicts a label when the estimator's score passes a threshold tuned for macro F.

    Out-of-fold scores on the training rows are calibrated, with rare labels borrowing from the others, and
    each threshold maximises the expected F. The estimator is then fitted on all rows. `predict_proba`
    gives its probabilities, or the logistic function of its `decision_function`.

    Parameters
    ----------
    estimator : classifier
        It needs `predict_proba`, `decision_function` or `predict`. One that is not multi-label is fitted
        once for each label.
    n_splits : int, default=3
        The number of inner folds. It shrinks to the rows available.
    random_state : int, RandomState or None, default=0
        Shuffles the rows into the inner folds.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.

    Attributes
    ----------
    estimator_ : estimator
        Fitted on all training rows.
    thresholds_ : ndarray of shape (n_labels,)
        On the scale of the estimator's scores. Infinite where a label is always or never predicted.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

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
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any,
        *,
        n_splits: int = 3,
        random_state: Any = 0,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_splits = n_splits
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array) -> None:
        Y = Y.astype(int)  # not every estimator is safe from overflow in int8
        template, scores, margins = self._member(self.estimator), np.empty(Y.shape), False
        folds = KFold(min(self.n_splits, max(len(Y), 2)), shuffle=True, random_state=self.random_state)
        per_label = None

        def fitted(X: Matrix, Y: Array) -> LabelModel:
            if per_label is None:
                return fit_label_model(template, X, Y, expect_multilabel=True)
            return LabelModel(template, X, Y, per_label)

        with sharing(None):  # no other model will meet these subsets
            for train, test in folds.split(Y):
                model = fitted(X[train], Y[train])
                scores[test], are_margins = model.scores(X[test])
                margins |= are_margins
                if np.ptp(Y[train], axis=0).any():  # or the estimator has not shown which form it takes
                    per_label = model.per_label
        self._model = fitted(X, Y)
        self.estimator_ = self._model.estimator
        scores = np.nan_to_num(scores, posinf=1, neginf=-1)  # a label that was constant in an inner fold
        if margins:
            self.thresholds_ = _best_cuts(scores, Y)
        else:
            angles = _best_cuts(np.arcsin(np.sqrt(scores.clip(0, 1))), Y)
            inside = angles.clip(0, np.pi / 2)
            self.thresholds_ = np.where(angles == inside, np.sin(inside) ** 2, np.copysign(np.inf, angles))
        self.thresholds_[~Y.any(axis=0)] = np.inf
        self.thresholds_[Y.all(axis=0)] = -np.inf

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores, margins = self._model.scores(X)
        return expit(scores) if margins else scores.clip(0, 1), scores > self.thresholds_
