"""Rank-SVM."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import OneHotEncoder

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.learners._scores import BELOW_HALF, squashed
from mlknn_rw.learners._unseen import TwoCategories
from mlknn_rw.learners.ranksvm._circulation import min_cost_circulation
from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SCALE, SEQUENCE, choice, count, number, unless
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix

_MIN_STEP = 1e-6
_MIN_MOVE = 1e-4
_INSIDE_BOUNDS = 1e-6


class _Coordinates:
    """Scales the features, and gives a column to each value of a nominal feature with more than two.

    Where there are two, an unseen value lies halfway between them.
    """

    def __init__(self, X: Matrix, scale: str | None, nominal: Array) -> None:
        columns = np.flatnonzero(nominal)
        values = dense(X[:, columns])
        many = ((values != values.min(axis=0)) & (values != values.max(axis=0))).any(axis=0)
        self._expanded, self._two = columns[many], TwoCategories(X, nominal)
        self._encoder = OneHotEncoder(handle_unknown="ignore").fit(values[:, many]) if many.any() else None
        self._scaler = Scaler(X, scale)
        if sparse.issparse(X) and (self._scaler.offset * self._scaler.factor).any():
            self._scaler = Scaler(X.toarray(), scale)  # a sparse matrix would not be shifted
        self._scaler.factor[self._expanded] = 0

    def transform(self, X: Matrix) -> Matrix:
        scaled = self._scaler.transform(self._two.fill_unseen(X, X, (self._two.low + self._two.high) / 2))
        if self._encoder is None:
            return scaled
        return append_columns(scaled, self._encoder.transform(dense(X[:, self._expanded])))


def _solve_dual(
    gram_times: Callable[[Array], Array], Y: Array, C: float, max_iter: int
) -> tuple[Array, Array, list[float]]:
    """Frank-Wolfe from zero: the (rows, labels) coefficients, the biases, and each step's objective."""
    n_labels = Y.shape[1]
    # One variable for each row, relevant label p and irrelevant label q.
    rows, p, q = np.nonzero((Y[:, :, None] == 1) & (Y[:, None, :] == 0))
    at_p, at_q = rows * n_labels + p, rows * n_labels + q
    bounds = C / np.bincount(rows)[rows]
    alpha, beta, outputs = np.zeros(len(rows)), np.zeros(Y.shape), np.zeros(Y.shape)
    gradient, objective = np.full(len(rows), -1.0), []
    for _ in range(max_iter if len(rows) else 0):
        direction = min_cost_circulation(p, q, gradient, bounds, n_labels) - alpha
        change = (np.bincount(at_p, direction, Y.size) - np.bincount(at_q, direction, Y.size)).reshape(
            Y.shape
        )
        output_change = gram_times(change)
        descent, curvature = -gradient @ direction, np.vdot(change, output_change)
        step = min(descent / curvature, 1.0) if curvature > 0 else float(descent > 0)
        if step <= _MIN_STEP or step * np.linalg.norm(direction) <= _MIN_MOVE:
            break
        alpha += step * direction
        beta += step * change
        outputs += step * output_change
        gradient = outputs.take(at_p) - outputs.take(at_q) - 1
        objective.append(float(np.vdot(beta, outputs) / 2 - alpha.sum()))

    free = (alpha >= _INSIDE_BOUNDS) & (alpha <= bounds - _INSIDE_BOUNDS)
    if not free.any():
        return beta, 2.0 * Y.sum(axis=0) - len(Y), objective
    # Least squares on b_p - b_q = -gradient, by its normal equations: a Laplacian on the labels.
    p, q, target = p[free], q[free], -gradient[free]
    adjacency = np.bincount(p * n_labels + q, minlength=n_labels**2).reshape(n_labels, n_labels)
    adjacency = adjacency + adjacency.T
    right_side = np.bincount(p, target, n_labels) - np.bincount(q, target, n_labels)
    biases = np.linalg.lstsq(np.diag(adjacency.sum(axis=1)) - adjacency, right_side, rcond=1e-12)[0]
    return beta, biases, objective


def _best_cuts(outputs: Array, Y: Array) -> Array:
    """For each row, the lowest threshold between its outputs that makes the fewest label errors."""
    order = np.argsort(outputs, axis=1, kind="stable")
    ascending = np.take_along_axis(outputs, order, axis=1)
    cuts = np.c_[ascending[:, 0] - 0.1, (ascending[:, :-1] + ascending[:, 1:]) / 2, ascending[:, -1] + 0.1]
    # Passing a relevant label adds an error, and passing an irrelevant one removes one.
    errors = np.c_[np.zeros(len(Y)), np.cumsum(2 * np.take_along_axis(Y, order, axis=1) - 1, axis=1)]
    errors[:, 1:-1][ascending[:, :-1] == ascending[:, 1:]] = np.inf  # no cut parts equal outputs
    return cuts[np.arange(len(Y)), errors.argmin(axis=1)]


@own
class RankSVM(BuiltInClassifier):
    """A large-margin ranking of the labels, cut by a threshold that is learnt from the outputs.

    A label whose output is m above its row's threshold scores `(1 + m / (1 + |m|)) / 2`. That keeps the
    ranking, does not saturate as a sigmoid would, and is at least 0.5 for the predicted labels. Rows
    with no label or with all of them have no pair to rank, and count only towards the threshold. A label
    that is constant in training is predicted as that constant, and its score stops at 0.5.

    Parameters
    ----------
    C : float, default=1.0
        The cost of ranking errors.
    kernel : {"linear", "poly", "rbf"}, default="linear"
        The kernel. All but the linear one hold a matrix of rows by rows.
    gamma : float, default=None
        The factor on products ("poly") or squared distances ("rbf"). None means 1 / n_features.
    degree : int, default=3
        The degree of "poly".
    coef0 : float, default=1.0
        The constant term of "poly".
    max_iter : int, default=50
        The most Frank-Wolfe steps. The default is the reference code's, and often stops short of the
        optimum.
    scale : {"range", "standard", None}, default="range"
        Scaling of the features, fitted on the training rows. Sparse X is made dense if it must shift.
    categorical_features : array-like of bool, int or str, default=None
        The nominal features. Those with more than two values are one-hot coded.

    Attributes
    ----------
    dual_coef_ : ndarray of shape (n_ranked_rows, n_labels)
        The weight of each training row in each label's output.
    intercept_ : ndarray of shape (n_labels,)
        The bias of each label.
    objective_ : list of float
        The dual objective, which is minimised, after each step.
    n_iter_ : int
        The linear programmes solved.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    A. Elisseeff and J. Weston, "A kernel method for multi-labelled classification", NIPS, 2001.

    Examples
    --------
    >>> from mlknn_rw import RankSVM
    >>> X, Y = [[0], [1], [4], [5]], [[1, 0], [1, 0], [0, 1], [0, 1]]
    >>> RankSVM().fit(X, Y).predict([[0.5], [4.5]]).tolist()
    [[1, 0], [0, 1]]
    """

    _constraints = {
        "C": POSITIVE,
        "kernel": choice("linear", "poly", "rbf"),
        "gamma": unless(None, POSITIVE),
        "degree": count(),
        "coef0": number(),
        "max_iter": count(),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        C: float = 1.0,
        *,
        kernel: str = "linear",
        gamma: float | None = None,
        degree: int = 3,
        coef0: float = 1.0,
        max_iter: int = 50,
        scale: str | None = "range",
        categorical_features: Any = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.max_iter = max_iter
        self.scale = scale
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array) -> None:
        self._coordinates = _Coordinates(X, self.scale, self._nominal)
        X = self._coordinates.transform(X)
        ranked = Y.any(axis=1) & ~Y.all(axis=1)
        support = X[ranked]
        self._support = support if self.kernel != "linear" and ranked.any() else None
        gram = None if self._support is None else self._similarities(support)
        self.dual_coef_, self.intercept_, self.objective_ = _solve_dual(
            lambda beta: support @ (support.T @ beta) if gram is None else gram @ beta,
            Y[ranked],
            self.C,
            self.max_iter,
        )
        self.n_iter_ = min(len(self.objective_) + 1, self.max_iter)
        self._weights = support.T @ self.dual_coef_ if gram is None else self.dual_coef_
        self._score_limits = np.where(Y.all(axis=0), 0.5, 0), np.where(Y.any(axis=0), 1, BELOW_HALF)
        outputs = self._outputs(X)
        # The outputs of a row sum to a constant, so the cut-off must drop that direction's rounding noise.
        self._threshold = np.linalg.lstsq(
            np.c_[outputs, np.ones(len(Y))], _best_cuts(outputs, Y), rcond=1e-9
        )[0]

    def _similarities(self, X: Matrix) -> Array:
        settings = {"gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}
        return pairwise_kernels(X, self._support, self.kernel, filter_params=True, **settings)

    def _outputs(self, X: Matrix) -> Array:
        return (X if self._support is None else self._similarities(X)) @ self._weights + self.intercept_

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        outputs = self._outputs(self._coordinates.transform(X))
        margins = outputs - (outputs @ self._threshold[:-1] + self._threshold[-1])[:, None]
        scores = squashed(margins).clip(*self._score_limits)
        return scores, scores >= 0.5

    def _choices(self) -> dict[str, Any]:
        return {"objective": self.objective_}
