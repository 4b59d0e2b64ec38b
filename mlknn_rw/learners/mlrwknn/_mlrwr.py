"""ML-RWR, reconstructed from the MLRWKNN paper's description of it."""

from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, SCALE, SEQUENCE, TIES, count, number
from mlknn_rw.utils._types import Array, Matrix

_PRECISION = 1e-12


@own
class MLRWR(KNeighborsMixin, NeighborClassifier):
    """A random walk with restart on the mutual-neighbour graph of all training rows.

    This is a reconstruction: the weights, the query's edges and the defaults are guesses. The defaults
    were the nearest of nine settings to the printed yeast row, so that row is no test of them.

    Parameters
    ----------
    n_neighbors : int, default=10
        The neighbours of a row, of which the mutual ones get an edge.
    restart : float, default=0.8
        The probability of a restart at each step.
    scale : {"range", "standard", None}, default=None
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
    sigma_ : float
        The width of the edges' Gaussian kernel: the mean distance to a neighbour.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Liu and Yang, CyberC 2017, as described in "A novel multi-label classification algorithm based on
    K-nearest neighbor and random walk".

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> MLRWR(n_neighbors=2).fit(X, Y).predict([[6]])
    array([[0, 1]])
    """

    _constraints = {
        "n_neighbors": count(),
        "restart": number(0.001, 1),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "ties": TIES,
        "at_least_one_label": BOOLEAN,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_neighbors: int = 10,
        *,
        restart: float = 0.8,
        scale: str | None = None,
        categorical_features: Any = None,
        ties: str = "random",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.restart = restart
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _edges(self, indices: Array, weights: Array) -> Matrix:
        starts = np.arange(len(indices) + 1) * indices.shape[1]
        shape = (len(indices), len(self._index))
        return sparse.csr_array((weights.flatten(), indices.flatten(), starts), shape=shape)

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._index = build_index(X, self.scale, self._nominal)
        indices, squared = self._index.nearest(self.n_neighbors)
        self.sigma_ = float(np.sqrt(squared).mean()) if squared.any() else 1.0
        edges = self._edges(indices, np.exp(squared / (-2 * self.sigma_**2)))
        edges = edges.minimum(edges.T)  # mutual neighbours only
        edges = edges + sparse.diags_array((edges.sum(axis=1) < np.finfo(float).tiny).astype(float))
        transitions = sparse.diags_array((1 - self.restart) / edges.sum(axis=1)) @ edges
        self._propagated = Y.astype(float)
        for _ in range(int(np.log(_PRECISION) / np.log(max(1 - self.restart, _PRECISION)))):
            self._propagated = self.restart * Y + transitions @ self._propagated

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        indices, squared = self._index.nearest(self.n_neighbors, self._index.embed(X))
        weights = np.exp((squared - squared[:, :1]) / (-2 * self.sigma_**2))  # shifted against underflow
        scores = self._edges(indices, weights / weights.sum(axis=1, keepdims=True)) @ self._propagated
        return scores.clip(0, 1), scores >= 0.5
