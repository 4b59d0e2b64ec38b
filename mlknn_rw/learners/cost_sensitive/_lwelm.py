"""Label-weighted extreme learning machine."""

from typing import Any

import numpy as np
from scipy import linalg
from scipy.special import expit
from sklearn.utils import check_random_state

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SCALE, SEED, SEQUENCE, choice, count
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix


def _ridge(hidden: Array, targets: Array, C: float) -> Array:
    gram = hidden.T @ hidden + np.eye(hidden.shape[1]) / C
    try:
        return linalg.cho_solve(linalg.cho_factor(gram), hidden.T @ targets)
    except linalg.LinAlgError:  # 1/C is lost in rounding
        return linalg.lstsq(hidden, targets)[0]


@own
class LWELM(MultiLabelClassifier):
    """Ridge regression on a random sigmoid layer, with larger targets for the positives of rare labels.

    A negative row's target is -1. A label scores the logistic function of its output, and is predicted
    when the output is positive. A label that is constant in training scores that constant.

    Parameters
    ----------
    n_hidden : int, default=350
        Hidden units, with weights uniform on [-1, 1] and biases on [0, 1].
    C : float, default=200.0
        The inverse of the ridge penalty.
    weighting : {"sqrt", "ratio"}, default="sqrt"
        A positive row's target: the square root of negatives / positives, or that ratio itself.
    scale : {"range", "standard", None}, default="range"
        Scaling of the features, fitted on the training rows. "range" maps them to [0, 1]; that default
        was chosen against the printed emotions cell of the CS-MLAkNN paper.
    random_state : int, RandomState or None, default=None
        Seeds the hidden layer.
    categorical_features : array-like of bool, int or str, default=None
        Features that become indicators: a mask, column numbers or column names.

    Attributes
    ----------
    hidden_weights_ : ndarray of shape (n_features, n_hidden)
        The random weights. Indicators count as features.
    hidden_biases_ : ndarray of shape (n_hidden,)
        The random biases.
    output_weights_ : ndarray of shape (n_hidden, n_labels)
        The coefficients of the ridge regression.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Yu et al., "LW-ELM: A fast and flexible cost-sensitive learning framework for classifying imbalanced
    data", 2018.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> LWELM(random_state=0).fit(X, Y).predict([[1.5]])
    array([[1, 0]])
    """

    _constraints = {
        "n_hidden": count(),
        "C": POSITIVE,
        "weighting": choice("sqrt", "ratio"),
        "scale": SCALE,
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        n_hidden: int = 350,
        *,
        C: float = 200.0,
        weighting: str = "sqrt",
        scale: str | None = "range",
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.C = C
        self.weighting = weighting
        self.scale = scale
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array) -> None:
        random = check_random_state(self.random_state)
        self._scaler = Scaler(X, self.scale)
        self.hidden_weights_ = random.uniform(-1, 1, (X.shape[1], self.n_hidden))
        self.hidden_biases_ = random.uniform(0, 1, self.n_hidden)
        positives = Y.sum(axis=0)
        self._always, self._never = positives == len(Y), positives == 0
        ratio = (len(Y) - positives) / np.maximum(positives, 1)
        targets = np.where(Y == 1, np.sqrt(ratio) if self.weighting == "sqrt" else ratio, -1.0)
        self.output_weights_ = _ridge(self._hidden(X), targets, self.C)

    def _hidden(self, X: Matrix) -> Array:
        # Scaling the weights in place of X keeps sparse rows sparse.
        weights = self._scaler.factor[:, None] * self.hidden_weights_
        inputs = X @ weights
        inputs += self.hidden_biases_ - self._scaler.offset @ weights
        return expit(inputs, out=inputs)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        outputs = self._hidden(X) @ self.output_weights_
        outputs[:, self._always], outputs[:, self._never] = np.inf, -np.inf
        return expit(outputs), outputs > 0
