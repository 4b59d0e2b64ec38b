"""Gives any multi-label estimator a threshold for each label."""

from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.model_selection import KFold, ParameterGrid

from mlknn_rw.learners._label_model import LabelModel, fit_label_model
from mlknn_rw.learners._wrapper import Wrapper
from mlknn_rw.learners.calibration._stack import Stack
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, SEQUENCE, count, has_method, number
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix


def _best_cuts(scores: Array, Y: Array, micro_weight: float) -> Array:
    """For each label, the score whose calibrated probability is the threshold for macro F."""
    centre = scores.mean(axis=0)
    spread = (scores - centre).std() or 1.0
    votes = ((scores - centre) / spread).T[:, :, None]
    stack = Stack(votes, Y, per_label=True, correlation=False)
    odds = logit(macro_f_thresholds(stack.probabilities(votes), micro_weight))
    slopes = stack.weights[:, 0]
    # Where the scores say nothing, F is highest when the label is always predicted.
    cuts = np.divide(odds - stack.intercepts, slopes, out=np.full(len(slopes), -np.inf), where=slopes > 0)
    return centre + spread * cuts


def _thresholds(scores: Array, margins: bool, Y: Array, micro_weight: float) -> Array:
    if margins:
        thresholds = _best_cuts(scores, Y, micro_weight)
    else:
        angles = _best_cuts(np.arcsin(np.sqrt(scores.clip(0, 1))), Y, micro_weight)
        inside = angles.clip(0, np.pi / 2)
        thresholds = np.where(angles == inside, np.sin(inside) ** 2, np.copysign(np.inf, angles))
    thresholds[~Y.any(axis=0)] = np.inf
    thresholds[Y.all(axis=0)] = -np.inf
    return thresholds


class _Trial:
    """One estimator's thresholds, from its out-of-fold scores, and the objective that they reach there."""

    def __init__(
        self, template: Any, X: Matrix, Y: Array, folds: list[tuple[Array, Array]], micro_weight: float
    ) -> None:
        self._template, scores, margins = template, np.empty(Y.shape), False
        self._per_label: bool | None = None
        with sharing(None):  # no other model will meet these subsets
            for train, test in folds:
                model = self.fitted(X[train], Y[train])
                scores[test], are_margins = model.scores(X[test])
                margins |= are_margins
                if np.ptp(Y[train], axis=0).any():  # or the estimator has not shown which form it takes
                    self._per_label = model.per_label
        scores = np.nan_to_num(scores, posinf=1, neginf=-1)  # a label that was constant in an inner fold
        self.thresholds = _thresholds(scores, margins, Y, micro_weight)
        predicted = scores > self.thresholds
        hits, totals = (predicted * Y).sum(axis=0), np.maximum((predicted + Y).sum(axis=0), 1e-12)
        self.objective = 2 * (np.mean(hits / totals) + micro_weight * hits.sum() / totals.sum())

    def fitted(self, X: Matrix, Y: Array) -> LabelModel:
        if self._per_label is None:
            return fit_label_model(self._template, X, Y, expect_multilabel=True)
        return LabelModel(self._template, X, Y, self._per_label)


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
    micro_weight : float, default=0.0
        The thresholds maximise macro F plus this much micro F. `LabelAdaptiveKNN` uses 0.1.
    param_grid : dict or list of dict, default=None
        Parameters of `estimator` to search, as in `GridSearchCV`. The same inner folds serve the search and
        the thresholds: the first candidate with the best out-of-fold objective wins.

    Attributes
    ----------
    best_params_ : dict
        The winner of `param_grid`; empty without one.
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
        "micro_weight": number(0, 1),
        "param_grid": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any,
        *,
        n_splits: int = 3,
        random_state: Any = 0,
        categorical_features: Any = None,
        micro_weight: float = 0.0,
        param_grid: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_splits = n_splits
        self.random_state = random_state
        self.categorical_features = categorical_features
        self.micro_weight = micro_weight
        self.param_grid = param_grid

    def _candidate(self, parameters: dict[str, Any]) -> Any:
        member = self._member(self.estimator)
        return member.set_params(**clone(parameters, safe=False)) if parameters else member

    def _fit(self, X: Matrix, Y: Array) -> None:
        Y = Y.astype(int)  # not every estimator is safe from overflow in int8
        splitter = KFold(min(self.n_splits, max(len(Y), 2)), shuffle=True, random_state=self.random_state)
        folds, grid = list(splitter.split(Y)), ParameterGrid(self.param_grid or {})
        trials = [_Trial(self._candidate(point), X, Y, folds, self.micro_weight) for point in grid]
        best = int(np.argmax([trial.objective for trial in trials]))
        self.best_params_, self.thresholds_ = grid[best], trials[best].thresholds
        self._model = trials[best].fitted(X, Y)
        self.estimator_ = self._model.estimator

    def _choices(self) -> dict[str, Any]:
        return dict(self.best_params_)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        scores, margins = self._model.scores(X)
        return expit(scores) if margins else scores.clip(0, 1), scores > self.thresholds_
