"""Gives any multi-label estimator calibrated probabilities, and a decision rule for a chosen measure."""

from typing import Any

import numpy as np
from scipy.special import xlog1py, xlogy
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.model_selection import ParameterGrid

from mlknn_rw.learners._wrapper import Wrapper
from mlknn_rw.learners.calibration._base import DECISION_RULE, CalibratedClassifier
from mlknn_rw.learners.calibration._training_set import TrainingSet
from mlknn_rw.learners.calibration._voter import Voter, inner_folds
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, SEQUENCE, count, has_method, number
from mlknn_rw.utils._types import Array, Matrix


@own
class TunedThresholds(MetaEstimatorMixin, Wrapper, CalibratedClassifier):
    """Calibrates an estimator's scores, and cuts them for the measure that you choose.

    Out-of-fold scores on the training rows go under the calibration of `LabelAdaptiveKNN`: rare labels
    borrow from the others, and each label sees the others' probabilities. The estimator is then fitted on
    all rows. `predict_proba` gives the calibrated probabilities.

    Parameters
    ----------
    estimator : classifier
        It needs `predict_proba`, `decision_function` or `predict`. One that is not multi-label is fitted
        once for each label.
    target : {"f_macro", "f_micro", "hamming_loss", "subset_accuracy"}, default="f_macro"
        The measure that `predict` serves. It can be changed on a fitted model.
    min_precision : float, default=None
        In place of `target`, predict as much as keeps the precision over all labels together at this or
        above. It can be changed on a fitted model.
    n_splits : int, default=3
        The number of inner folds. It shrinks to the rows or groups available.
    random_state : int, RandomState or None, default=0
        Shuffles the rows into the inner folds.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.
    micro_weight : float, default=0.0
        The thresholds for "f_macro" maximise macro F plus this much micro F. `LabelAdaptiveKNN` uses 0.1.
    param_grid : dict or list of dict, default=None
        Parameters of `estimator` to search, as in `GridSearchCV`. The same inner folds serve the search and
        the calibration. The first candidate with the lowest log loss after calibration wins, so the choice
        holds for every `target`.

    Attributes
    ----------
    best_params_ : dict
        The winner of `param_grid`; empty without one.
    estimator_ : estimator
        Fitted on all training rows. If labels are unknown and it cannot take that, this is a list of copies,
        each fitted on the rows where its labels are known.
    thresholds_ : ndarray of shape (n_labels,)
        A label is predicted when its probability is above this. NaN for subset accuracy.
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
        **DECISION_RULE,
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
        target: str = "f_macro",
        min_precision: float | None = None,
        n_splits: int = 3,
        random_state: Any = 0,
        categorical_features: Any = None,
        micro_weight: float = 0.0,
        param_grid: Any = None,
    ) -> None:
        self.estimator = estimator
        self.target = target
        self.min_precision = min_precision
        self.n_splits = n_splits
        self.random_state = random_state
        self.categorical_features = categorical_features
        self.micro_weight = micro_weight
        self.param_grid = param_grid

    def _candidate(self, parameters: dict[str, Any]) -> Any:
        member = self._member(self.estimator)
        return member.set_params(**clone(parameters, safe=False)) if parameters else member

    def _log_loss(self, votes: Array, training: TrainingSet) -> float:
        p, Y = self._calibration(votes, training).probabilities(votes), training.labels
        losses = -xlogy(Y, p) - xlog1py(1 - Y, -p)
        return float(
            losses.mean()
            if training.weights is None
            else (losses * training.weights)[training.weights > 0].mean()
        )

    def _fit_voters(self, training: TrainingSet) -> Array:
        folds, grid = (
            inner_folds(training, self.n_splits, self.random_state),
            ParameterGrid(self.param_grid or {}),
        )
        best, lowest = None, np.inf
        for parameters in grid:
            voter = Voter(self._candidate(parameters), training)
            votes = voter.out_of_fold_votes(training.X, training, folds)
            loss = self._log_loss(votes, training) if len(grid) > 1 else 0.0
            if best is None or loss < lowest:
                best, lowest, self._voter, self.best_params_ = votes, loss, voter, parameters
        assert best is not None
        self._voter.fit(training.X, training)
        self.estimator_ = self._voter.model.estimator
        return best

    def _votes(self, X: Matrix) -> Array:
        return self._voter.votes(X)

    def _choices(self) -> dict[str, Any]:
        return self.best_params_ | super()._choices()
