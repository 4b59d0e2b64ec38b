"""BRWDkNN, reconstructed from its abstract."""

from typing import Any

import numpy as np

from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.csmlaknn._pairs import training_pairs
from mlknn_rw.learners.csmlaknn._prototype_weights import Ascent, learn_weights, usable_depths
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.neighbors._kernels import insert
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, POSITIVE, SCALE, SEQUENCE, TIES, count, odd_count
from mlknn_rw.utils._sharing import fast_path_cache, sharing
from mlknn_rw.utils._types import Array, Matrix

_EPSILON = 1e-12


@kernel
def _nth_distances(block: Array, members: Array, factors: Array, depth: int) -> Array:
    """Each row's weighted distance to the h-th nearest of `members`, whose factors are given."""
    out, keys, rows = np.empty(len(block)), np.empty(depth), np.zeros(depth, dtype=np.int64)
    for i in range(len(block)):
        keys[:] = limit = np.inf
        for at in range(len(members)):
            key = block[i, np.uint64(members[at])] * factors[at]
            if key < limit:
                insert(key, at, keys, rows)
                limit = keys[-1]
        out[i] = np.sqrt(limit)
    return out


def _margins(block: Array, y: Array, factors: Array, depth: int) -> Array:
    """q / (p + q), for the weighted distances p and q to the h-th nearest positive and negative."""
    q, p = (
        _nth_distances(block, members, factors[members], depth) + _EPSILON
        for members in (np.flatnonzero(y == 0), np.flatnonzero(y))
    )
    return q / (p + q)


@own
class BRWDkNN(KNeighborsMixin, NeighborClassifier):
    """A kNN majority for each label, with row weights learnt to maximise that label's F.

    This is a reconstruction: the kNN form of the objective, the score and the defaults are guesses.
    A label with under two rows in a class gets the plain vote.

    Parameters
    ----------
    n_neighbors : int, default=5
        An odd k. The majority is positive when the (k+1)/2-th nearest positive is nearer than the
        (k+1)/2-th nearest negative.
    beta : float, default=8.0
        The steepness of the sigmoid that smooths an error.
    learning_rate : float, default=0.1
        The step of the ascent.
    max_iter : int, default=30
        The steps of the ascent. The one with the best objective is kept.
    scale : {"range", "standard", None}, default="standard"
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
    weights_ : ndarray of shape (n_labels, n_samples)
        The weight of each training row.
    n_iter_ : int
        The steps taken.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Rastin, Jahromi and Taheri, "A generalized weighted distance k-Nearest Neighbor for multi-label
    problems", 2021.

    Examples
    --------
    >>> X, Y = [[x] for x in range(20)], [[1, 0]] * 14 + [[0, 1]] * 6
    >>> BRWDkNN().fit(X, Y).predict([[17.5]])
    array([[0, 1]])
    """

    _constraints = {
        "n_neighbors": odd_count,
        "beta": POSITIVE,
        "learning_rate": POSITIVE,
        "max_iter": count(0),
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
        max_iter: int = 30,
        scale: str | None = "standard",
        categorical_features: Any = None,
        ties: str = "random",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.beta = beta
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._index, self._Y = build_index(X, self.scale, self._nominal), Y
        depth, self.n_iter_ = (int(self.n_neighbors) + 1) // 2, int(self.max_iter)
        ascent = Ascent(depth, float(self.beta), float(self.learning_rate), self.n_iter_, -np.inf, 1, True)
        pairs = training_pairs(self._index.grouped(groups).distances(), depth)
        self._weights, _ = learn_weights(pairs, Y, np.arange(len(Y)), ascent)
        self.weights_ = self._weights[:, self._positions]
        self._depths = usable_depths(Y, depth)

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        queries = self._index.embed(X)
        with sharing(fast_path_cache()):  # the vote and the margins read the same distances
            votes, sizes = self._index.label_counts(self._Y, self.n_neighbors, "first", queries)
            distances = self._index.distances(queries)
        scores = votes / sizes[:, None]
        factors = 1 / (self._weights * self._weights)
        for first, block in distances.blocks():
            for label in np.flatnonzero(self._depths):
                margins = _margins(block, self._Y[:, label], factors[label], int(self._depths[label]))
                scores[first : first + len(block), label] = margins
        return scores, scores > 0.5
