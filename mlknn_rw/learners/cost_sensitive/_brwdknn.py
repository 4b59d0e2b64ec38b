"""BRWDkNN, reconstructed from its abstract."""

from typing import Any

import numpy as np

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners.csmlaknn._prototype_weights import Ascent, learn_weights, usable_depths
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.neighbors._kernels import insert
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SCALE, SEQUENCE, count, odd_count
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
class BRWDkNN(MultiLabelClassifier):
    """A kNN majority for each label, with row weights learnt to maximise that label's F.

    This is a reconstruction: the kNN form of the objective, the score and the defaults are guesses.
    A label with under two rows in a class gets the plain vote.

    Parameters
    ----------
    n_neighbors : int, default=5
        An odd k. The majority is positive when the (k+1)/2-th nearest positive is nearer than the
        (k+1)/2-th nearest negative.
    beta, learning_rate, max_iter : default=8.0, 0.1, 30
        As in `CSMLAkNN`. The iterate with the best objective is kept.
    scale, categorical_features
        As in `MLkNN`; z-scores by default.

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
    ) -> None:
        self.n_neighbors = n_neighbors
        self.beta = beta
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.scale = scale
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array) -> None:
        self._index, self._Y = build_index(X, self.scale, self.categorical_features), Y
        depth, self.n_iter_ = (int(self.n_neighbors) + 1) // 2, int(self.max_iter)
        ascent = Ascent(depth, float(self.beta), float(self.learning_rate), self.n_iter_, -np.inf, 1, True)
        self.weights_, _ = learn_weights(self._index.distances(), Y, ascent)
        self._depths = usable_depths(Y, depth)

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        queries = self._index.embed(X)
        votes, sizes = self._index.label_counts(self._Y, self.n_neighbors, "first", queries)
        scores = votes / sizes[:, None]
        factors = 1 / (self.weights_ * self.weights_)
        for first, block in self._index.distances(queries).blocks():
            for label in np.flatnonzero(self._depths):
                margins = _margins(block, self._Y[:, label], factors[label], int(self._depths[label]))
                scores[first : first + len(block), label] = margins
        return scores, scores > 0.5
