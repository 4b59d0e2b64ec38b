"""Stacked nearest neighbours with learnt label weights and thresholds."""

from typing import Any

import numpy as np

from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.cost_sensitive._candidates import Candidates
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.neighbors._kernels import Points
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, SCALE, SEQUENCE, TIES, count, number, odd_count
from mlknn_rw.utils._sharing import fast_path_cache, sharing
from mlknn_rw.utils._types import Array, Matrix

_TINY = 1e-12  # added to a distance, so that duplicates have a ratio
_MARGIN = 1.03  # of the range of v² that candidates are kept for; it changes only the speed
_LARGEST_SETTING = 1e6  # of beta and the step; far larger ones could overflow v
_LARGEST_LOG_THRESHOLD = 100.0


@kernel
def _f1_and_slopes(squared: Array, Y: Array, theta: Array, beta: float) -> tuple[Array, Array]:
    """F and ∂F/∂ln θ. `squared` holds q² and p² as [row, label, class], and is replaced by ∂F/∂ of them."""
    n, n_labels = Y.shape
    by_log_ratio, sizes, errors = np.empty((n, n_labels)), np.zeros(n_labels), np.zeros((n_labels, 2))
    for i in range(n):
        for label in range(n_labels):
            q, p = np.sqrt(squared[i, label, 0]) + _TINY, np.sqrt(squared[i, label, 1]) + _TINY
            squared[i, label, 0], squared[i, label, 1] = q * q, p * p
            ratio = p / (theta[label] * q) if Y[i, label] else theta[label] * q / p
            error = 1 / (1 + np.exp(beta * (1 - ratio)))
            by_log_ratio[i, label] = beta * error * (1 - error) * ratio
            errors[label, Y[i, label]] += error
            sizes[label] += Y[i, label]
    f, factors, by_log_theta = np.empty(n_labels), np.empty((n_labels, 2)), np.zeros(n_labels)
    for label in range(n_labels):
        tp, fp = sizes[label] - errors[label, 1], errors[label, 0]
        total = sizes[label] + tp + fp
        f[label] = 2 * tp / total
        factors[label, 0], factors[label, 1] = 2 * tp / total**2, -2 * (sizes[label] + fp) / total**2
    for i in range(n):
        for label in range(n_labels):
            gamma = by_log_ratio[i, label] * factors[label, Y[i, label]]  # ∂F/∂ln(p/θq)
            by_log_theta[label] -= gamma
            squared[i, label, 0] = -gamma / (2 * squared[i, label, 0])
            squared[i, label, 1] = gamma / (2 * squared[i, label, 1])
    return f, by_log_theta


class _SmoothedF1:
    """Each label's objective on the training rows. It searches them again only when v² leaves its range."""

    def __init__(self, distances: Distances, Z: Array, Y: Array, h: Array, beta: float) -> None:
        self._problem, self._Y, self._beta = (distances, None, Z, Y, h), Y, float(beta)
        self._candidates: Candidates | None = None

    def __call__(self, v: Array, log_theta: Array) -> tuple[Array, Array, Array]:
        """F, and its derivatives by v and by ln θ with the neighbours held fixed."""
        weights = v * v
        low, high = weights.min(), weights.max()
        if self._candidates is None or low < self._candidates.low or high > self._candidates.high:
            self._candidates = Candidates(*self._problem, low / _MARGIN, high * _MARGIN)
        nearest, squared = self._candidates.select(weights)
        f, by_log_theta = _f1_and_slopes(squared, self._Y, np.exp(log_theta), self._beta)
        return f, 2 * v * self._candidates.by_weight(nearest, slopes=squared), by_log_theta


@own
class MWBRWDNN(KNeighborsMixin, NeighborClassifier):
    """Two layers of nearest neighbours; the second also sees the labels that the first predicts.

    This is a reconstruction from the method's abstract and a later paper's description. The objective,
    the score and all defaults are our own choices, so it may differ from the authors' method.

    The first layer is a plain vote, giving a 0/1 vector z (leave-one-out for a training row). In the
    second, each label has the squared distance ‖x - x'‖² + Σ v²(z - z')². With p and q the distances to
    the h-th nearest positive and negative row, h = (k + 1) / 2, the label scores θq / (p + θq) and is
    predicted above 0.5. Its v and θ start at 1 and climb a smoothed F1; the best step is kept.

    Parameters
    ----------
    n_neighbors : int, default=5
        k, which must be odd. h shrinks to one less than the label's smaller class; at 0 the label keeps
        the first layer's vote.
    beta : float, default=8.0
        The steepness of the sigmoid that smooths an error.
    learning_rate : float, default=0.1
        The step in v and ln θ, as a multiple of the gradient.
    n_steps : int, default=30
        The steps of the ascent.
    scale : {"standard", "range", None}, default="standard"
        Scaling of numeric features, fitted on the training rows.
    categorical_features : array-like of bool, int or str, default=None
        Features that add 0 to the squared distance when equal and 1 otherwise: a mask, column numbers or
        column names.
    ties : {"random", "first"}, default="random"
        "random" shuffles the training rows in a fixed way, so that their order does not decide among tied
        distances, and counts copies of a row once. "first" takes the rows as given: the earlier one wins.
    at_least_one_label : bool, default=False
        Give a row with no predicted label its highest-scoring one.
    n_jobs : int, default=None
        Threads for `fit` and prediction; -1 is all cores. The results do not depend on it.

    Attributes
    ----------
    label_weights_ : ndarray of shape (n_labels, n_labels)
        Each label's v, as a row.
    thresholds_ : ndarray of shape (n_labels,)
        Each label's θ.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Rastin, Taheri and Jahromi, "A stacking weighted k-nearest neighbour with thresholding", 2021.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> MWBRWDNN(n_neighbors=3).fit(X, Y).predict([[1.5]])
    array([[1, 0]])
    """

    _constraints = {
        "n_neighbors": odd_count,
        "beta": number(0, _LARGEST_SETTING, above=True),
        "learning_rate": number(0, _LARGEST_SETTING, above=True),
        "n_steps": count(0),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "ties": TIES,
        "at_least_one_label": BOOLEAN,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        beta: float = 8.0,
        learning_rate: float = 0.1,
        n_steps: int = 30,
        scale: str | None = "standard",
        categorical_features: Any = None,
        ties: str = "random",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.beta = beta
        self.learning_rate = learning_rate
        self.n_steps = n_steps
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._index, self._Y = build_index(X, self.scale, self._nominal), Y
        votes, distances = self._first_layer(self._index.grouped(groups), None)
        self._Z = votes > 0.5
        positives, n_labels = Y.sum(axis=0), Y.shape[1]
        h = np.minimum(np.minimum(positives, len(Y) - positives) - 1, (self.n_neighbors + 1) // 2)
        self._learnt, self._h = np.flatnonzero(h > 0), h[h > 0]
        self.label_weights_, self.thresholds_ = np.ones((n_labels, n_labels)), np.ones(n_labels)
        if len(self._learnt):
            self._ascend(distances)

    def _first_layer(self, index: Index, queries: Points | None) -> tuple[Array, Distances]:
        """The plain vote, and the distances that the second layer adds to."""
        with sharing(fast_path_cache()):
            counts, sizes = index.label_counts(self._Y, self.n_neighbors, "first", queries)
            return counts / np.maximum(sizes, 1)[:, None], index.distances(queries)

    def _ascend(self, distances: Distances) -> None:
        """The labels are independent, but climb in step so that one search serves them all."""
        labels, Y = self._learnt, self._Y.take(self._learnt, axis=1)
        objective = _SmoothedF1(distances, self._Z, Y, self._h, self.beta)
        v, log_theta, best = self.label_weights_[labels], np.zeros(len(labels)), np.full(len(labels), -np.inf)
        for _ in range(self.n_steps + 1):
            f, by_v, by_log_theta = objective(v, log_theta)
            better, best = f > best, np.maximum(f, best)
            self.label_weights_[labels[better]] = v[better]
            self.thresholds_[labels[better]] = np.exp(log_theta[better])
            v += self.learning_rate * by_v
            log_theta += self.learning_rate * by_log_theta
            log_theta = log_theta.clip(-_LARGEST_LOG_THRESHOLD, _LARGEST_LOG_THRESHOLD)

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        queries, labels = self._index.embed(X), self._learnt
        scores, distances = self._first_layer(self._index, queries)
        if len(labels):
            weights, theta = self.label_weights_[labels] ** 2, self.thresholds_[labels]
            problem = distances, scores > 0.5, self._Z, self._Y[:, labels], self._h
            _, squared = Candidates(*problem, weights.min(), weights.max()).select(weights)
            q, p = np.moveaxis(np.sqrt(squared) + _TINY, 2, 0)
            scores[:, labels] = theta * q / (p + theta * q)
        return scores, scores > 0.5
