"""MLRWKNN. Equation numbers are the paper's."""

from typing import Any

import numpy as np
from scipy.stats import rankdata

from mlknn_rw.evaluation._metrics import LOWER_IS_BETTER, ranking, ranking_metrics
from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.mlrwknn._lanes import LANES
from mlknn_rw.learners.mlrwknn._similarity import Similarity
from mlknn_rw.learners.mlrwknn._walk import common_labels, pack_labels, walk_scores, workspace
from mlknn_rw.neighbors._kernels import Points
from mlknn_rw.neighbors._ties import count_labels
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import (
    BOOLEAN,
    JOBS,
    POSITIVE,
    SCALE,
    SEARCH,
    SEQUENCE,
    TIES,
    choice,
    count,
    number,
    unless,
)
from mlknn_rw.utils._sharing import fast_path_cache, sharing
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array, Matrix

_GRID_POINTS = 10
_SEARCH_ROWS = 2000  # the search for K scores at most this many training rows


@own
class MLRWKNN(KNeighborsMixin, NeighborClassifier):
    """Random walks, one for each label, on a graph of the query and its K nearest rows.

    `predict_proba` gives eq. 19 scaled to sum to 1. `predict` takes as many top labels as eq. 21 says:
    at least one, and never one that no neighbour has.

    Parameters
    ----------
    n_neighbors : int or "auto", default="auto"
        K. "auto" searches 1 to `max_neighbors` from coarse to fine, by leave-one-out on the training
        rows, for the best mean rank in the paper's four measures.
    alpha : float, default=0.15
        The probability of a jump (eq. 13). At 0 every score is 0.
    sigma : float, default=None
        The width of the Gaussian kernel (eq. 6). None takes it from `sigma_position`.
    sigma_position : float, default=1.0
        Places σ between the smallest (0) and the largest (1) distance between training rows.
    similarity : {"mixed", "gaussian", "reciprocal"}, default="mixed"
        Eq. 7, or one of Table 2's alternatives, which count category codes as numbers.
    scale : {"range", "standard", None}, default="range"
        Scaling of numeric features, fitted on the training rows. The paper does not scale.
    categorical_features : array-like of bool, int or str, default=None
        The discrete features of eq. 5: a mask, column numbers or column names.
    max_neighbors : int, default=100
        The largest K that "auto" tries.
    walk : bool, default=True
        False scores by the plain vote of the same K neighbours, as a control.
    search : {"exact", "approximate"}, default="exact"
        "approximate" needs the `approximate` extra and dense numeric features.
    ties : {"random", "first"}, default="random"
        "random" shuffles the training rows in a fixed way, so that their order does not decide among tied
        distances, and counts copies of a row once. "first" takes the rows as given: the earlier one wins.
    at_least_one_label : bool, default=False
        Predict the top label even where no neighbour has any.
    n_jobs : int, default=None
        Threads for `fit` and prediction; -1 is all cores. The results do not depend on it.

    Attributes
    ----------
    n_neighbors_ : int
        The K used.
    sigma_ : float or None
        The σ used, or None if there is no Gaussian kernel.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    "A novel multi-label classification algorithm based on K-nearest neighbor and random walk".

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 1, 0]] * 3 + [[0, 0, 1]] * 3
    >>> MLRWKNN(n_neighbors=3).fit(X, Y).predict([[1.5], [6]]).tolist()
    [[1, 1, 0], [0, 0, 1]]
    """

    _constraints = {
        "n_neighbors": unless("auto", count()),
        "alpha": number(0, 1),
        "sigma": unless(None, POSITIVE),
        "sigma_position": number(0, 1),
        "similarity": choice("mixed", "gaussian", "reciprocal"),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "max_neighbors": count(),
        "walk": BOOLEAN,
        "search": SEARCH,
        "ties": TIES,
        "at_least_one_label": BOOLEAN,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_neighbors: int | str = "auto",
        alpha: float = 0.15,
        sigma: float | None = None,
        sigma_position: float = 1.0,
        similarity: str = "mixed",
        scale: str | None = "range",
        categorical_features: Any = None,
        *,
        max_neighbors: int = 100,
        walk: bool = True,
        search: str = "exact",
        ties: str = "random",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.alpha = alpha
        self.sigma = sigma
        self.sigma_position = sigma_position
        self.similarity = similarity
        self.scale = scale
        self.categorical_features = categorical_features
        self.max_neighbors = max_neighbors
        self.walk = walk
        self.search = search
        self.ties = ties
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._Y, self._bits = Y, pack_labels(Y)
        self._prior = Y.mean(axis=0)  # eq. 18
        rows, labels = np.nonzero(Y)
        lengths = np.bincount(labels, Y.sum(axis=1)[rows], Y.shape[1])
        self._lengths = lengths / np.maximum(Y.sum(axis=0), 1)  # the inner sum of eq. 21
        with sharing(fast_path_cache()):  # σ and the search for K read the same distances
            self._similarity = Similarity(
                X, self.similarity, self.scale, self._nominal, self.search, self.sigma, self.sigma_position
            )
            k = self._search_k(groups) if self.n_neighbors == "auto" else int(self.n_neighbors)
        self.sigma_ = self._similarity.sigma
        self.n_neighbors_ = min(k, len(Y))

    def _scores(
        self, queries: dict[str, Points] | None, rows: Array, neighbors: Array, sizes: list[int]
    ) -> list[Array]:
        """The scores of the queries numbered `rows`, for each K in `sizes`."""
        if not self.walk:
            return [count_labels(np.ascontiguousarray(neighbors[:, :k]), self._Y) / k for k in sizes]
        Y, largest = self._Y, max(sizes)
        scores = [np.zeros((len(rows), Y.shape[1])) for _ in sizes]
        graphs_of = self._similarity.graphs(queries, len(rows) * largest**2)

        def walk(first: int, end: int) -> None:
            settings = Y, self._prior, float(self.alpha), workspace(largest, Y.shape[1])
            for start in range(first, end, LANES):
                batch = np.minimum(np.arange(start, start + LANES), end - 1)  # the last query fills the lanes
                near = np.ascontiguousarray(neighbors[batch, :largest])
                linked = common_labels(near, self._bits)
                for out, k, graphs in zip(scores, sizes, graphs_of(rows[batch], near, sizes), strict=True):
                    walk_scores(graphs, linked, near, k, *settings, out[start : batch[-1] + 1])

        over_rows(len(rows), walk)
        return scores

    def _search_k(self, groups: Array | None) -> int:
        n = len(self._Y)
        low, high = 1, min(self.max_neighbors, n - (1 if groups is None else np.bincount(groups).max()))
        if high <= 1 or not self._Y.any():
            return 1
        rows = np.argsort(self._rows)[np.linspace(0, n - 1, min(n, _SEARCH_ROWS)).round().astype(np.int64)]
        neighbors, truth = self._similarity.nearest(int(high), None, groups)[rows], self._Y[rows].view(bool)
        losses: dict[int, list[float]] = {}
        while True:
            grid = np.unique(np.linspace(low, high, _GRID_POINTS).round().astype(int)).tolist()
            if new := [k for k in grid if k not in losses]:
                for k, scores in zip(new, self._scores(None, rows, neighbors, new), strict=True):
                    measures = ranking_metrics(truth, scores).items()
                    losses[k] = [value if name in LOWER_IS_BETTER else -value for name, value in measures]
            best = int(rankdata(np.nan_to_num([losses[k] for k in grid]), axis=0).sum(axis=1).argmin())
            if len(grid) == high - low + 1:
                return grid[best]
            low, high = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        queries = self._similarity.embed(X)
        neighbors = self._similarity.nearest(self.n_neighbors_, queries)
        (scores,) = self._scores(queries, np.arange(len(neighbors)), neighbors, [self.n_neighbors_])
        total = scores.sum(axis=1, keepdims=True)
        scores /= np.where(total > 0, total, 1)
        # Eq. 21. The nudge keeps a sum that is whole on paper from being floored by rounding.
        length = np.maximum(np.floor((scores * self._lengths).sum(axis=1, keepdims=True) + 1e-9), 1)
        chosen = np.zeros(scores.shape, dtype=bool)
        np.put_along_axis(chosen, ranking(scores), np.arange(scores.shape[1]) < length, axis=1)  # eq. 20
        return scores, chosen & (scores > 0)

    def _nearest(self, X: Matrix, k: int | None) -> tuple[Array, Array]:
        distances, positions = self._similarity.distances(k or self.n_neighbors_, self._similarity.embed(X))
        return distances, self._rows[positions]

    def _choices(self) -> dict[str, Any]:
        return {"n_neighbors": self.n_neighbors_, "sigma": self.sigma_}
