"""The distances under which neighbours are sought."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from scipy import linalg, sparse

from mlknn_rw.learners.label_adaptive._encoding import Encoded
from mlknn_rw.learners.label_adaptive._vote_weights import kriging_weights, tapered_weights, weight_matrix
from mlknn_rw.neighbors._index import Neighbors, UnitIndex
from mlknn_rw.utils._arrays import dense, shuffled
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix

_FOLDS = 4
_RIDGE = 3.0  # the variance of a label's noise, over that of its linear part
_LARGEST_GRAM = 3000  # rows and columns of the matrix that the ridge regression factorises


def _size(X: Matrix) -> float:
    """The root mean squared length of the rows, or 1 if they are all zero."""
    return float(np.sqrt((X * X).sum() / X.shape[0])) or 1.0


def _scaled(X: Matrix, weights: Array) -> Matrix:
    if sparse.issparse(X):
        return sparse.csr_array((X.data * weights[X.indices], X.indices, X.indptr), shape=X.shape)
    return X * weights


def _on_sphere(X: Matrix) -> Matrix:
    """Rows scaled from a typical length of 1 to exactly 1, after gaining a constant column.

    That column gives an empty row a direction. It is taller for few features, where a row's length is
    much of what is known about it.
    """
    height = max(0.25, 2 / np.sqrt(X.shape[1] + 1))
    lift = np.full((X.shape[0], 1), height)
    inverse = 1 / np.sqrt((X * X).sum(axis=1) + height**2)
    if not sparse.issparse(X):
        X = np.hstack([X, lift])
        X *= inverse[:, None]
        return X
    X = sparse.hstack([X, sparse.csr_array(lift)], format="csr")
    X.data *= np.repeat(inverse, np.diff(X.indptr))
    return X


class Embedding(ABC):
    """The training rows as points of a Euclidean space, which is learnt from the `seen` ones."""

    name: ClassVar[str]
    n_neighbors: ClassVar[int] = 24

    @abstractmethod
    def _learn(self, rows: Encoded, Y: Array, seen: Array | slice) -> None:
        """Fit the space."""

    @abstractmethod
    def _transform(self, X: Matrix) -> Matrix:
        """Encoded rows as points."""

    def __init__(
        self, rows: Encoded, Y: Array, approximate: bool = False, seen: Array | slice = slice(None)
    ) -> None:
        self._learn(rows, Y, seen)
        self._points, self._approximate = self._transform(rows.matrix), approximate
        self._index = UnitIndex(self._points, approximate)

    def _weights_of(self, found: Neighbors) -> Array:
        return tapered_weights(found.squared)

    def _weight_matrix(self, found: Neighbors) -> Matrix:
        return weight_matrix(found.indices, self._weights_of(found), self._points.shape[0])

    def vote_weights(self, rows: Encoded) -> Matrix:
        """The weight matrix of new rows."""
        return self._weight_matrix(self._index.nearest(self.n_neighbors, self._transform(rows.matrix)))

    def leave_one_out_weights(self, rows: Encoded, Y: Array, groups: Array | None = None) -> Matrix:
        """The weight matrix of the training rows. A row's weights do not depend on its group's labels."""
        if groups is None:
            return self._weight_matrix(self._index.nearest(self.n_neighbors, None))
        return self._held_out_weights(np.arange(len(Y)), groups)

    def _held_out_weights(self, held: Array, groups: Array | None) -> Matrix:
        """The weight matrix of some training rows, each without itself or its group."""
        if groups is not None:
            return self._weight_matrix(self._index.nearest_outside_group(self.n_neighbors, held, groups))
        indices, squared = self._index.nearest(self.n_neighbors + 1, self._points[held])
        others = indices != held[:, None]
        others[others.all(axis=1), -1] = False  # many rows lie at the same point
        return self._weight_matrix(
            Neighbors(*(part[others].reshape(len(held), -1) for part in (indices, squared)))
        )


class SupervisedEmbedding(Embedding):
    """A space learnt from labels. A training row's neighbours are sought in one learnt without its fold."""

    def leave_one_out_weights(self, rows: Encoded, Y: Array, groups: Array | None = None) -> Matrix:
        if len(Y) == 1:
            return super().leave_one_out_weights(rows, Y)
        everyone, names = np.arange(len(Y)), np.arange(len(Y)) if groups is None else np.unique(groups)
        folds = np.array_split(names[shuffled(len(names))], min(_FOLDS, len(names)))
        if groups is not None:
            folds = [np.flatnonzero(np.isin(groups, fold)) for fold in folds]

        def weights_of(held: Array) -> Matrix:
            space = type(self)(rows, Y, self._approximate, np.setdiff1d(everyone, held))
            return space._held_out_weights(held, groups)

        return sparse.vstack(in_parallel(weights_of, folds), format="csr")[np.argsort(np.concatenate(folds))]


class CosineEmbedding(Embedding):
    """The angle between rows, with mostly-zero columns weighted by inverse document frequency."""

    name = "cosine"

    def _learn(self, rows: Encoded, Y: Array, seen: Array | slice) -> None:
        filled = np.bincount(rows.counts.indices, minlength=rows.counts.shape[1])
        rarity = 1 + np.log((1 + len(Y)) / (1 + filled))
        if len(filled):
            rarity /= np.average(rarity, weights=filled)
        weights = np.concatenate([np.ones(rows.ranks.shape[1]), rarity])
        self._weights = weights / _size(_scaled(rows.matrix, weights))

    def _transform(self, X: Matrix) -> Matrix:
        return _on_sphere(_scaled(X, self._weights))


class KrigedCosineEmbedding(CosineEmbedding):
    """The same neighbours, of which those that resemble each other share one vote."""

    def _weights_of(self, found: Neighbors) -> Array:
        return kriging_weights(self._points, *found)


def feature_relevance(X: Matrix, Y: Array) -> Array:
    """Each column's squared correlations with the labels, less twice what chance gives, summed."""
    n = len(Y)
    targets = Y - Y.mean(axis=0)
    spread = np.maximum((X * X).sum(axis=0) - X.sum(axis=0) ** 2 / n, 1e-9)
    label_spread = np.maximum((targets**2).sum(axis=0), 1e-9)
    squared = (X.T @ targets) ** 2 / spread[:, None] / label_spread
    # Weighting by deviation keeps the coincidences of very rare labels from deciding.
    return np.maximum(squared - 2 / n, 0) @ np.sqrt(label_spread / n)


class WeightedEmbedding(SupervisedEmbedding):
    """The angle between rows, with each column weighted by its relevance to the labels."""

    name = "weighted"
    n_neighbors = 16

    def _learn(self, rows: Encoded, Y: Array, seen: Array | slice) -> None:
        weights = np.sqrt(feature_relevance(rows.matrix[seen], Y[seen]) + 1e-12)
        self._weights = weights / _size(_scaled(rows.matrix, weights))

    def _transform(self, X: Matrix) -> Matrix:
        return _on_sphere(_scaled(X, self._weights))


def ridge_slopes(X: Matrix, Y: Array) -> Array:
    """Ridge regression with an intercept, on the smaller Gram matrix. A sparse X is never centred."""
    n, width = X.shape
    targets, centre = Y - Y.mean(axis=0), X.sum(axis=0) / n
    if width <= n:
        gram, right = dense(X.T @ X) - n * np.outer(centre, centre), X.T @ targets
    else:
        shifts = X @ centre
        gram, right = dense(X @ X.T) - shifts - shifts[:, None] + centre @ centre, targets
    variance = np.trace(gram) / n
    if variance < 1e-9:
        return np.zeros((width, Y.shape[1]))
    gram[np.diag_indices_from(gram)] += _RIDGE * variance
    solution = linalg.cho_solve(linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False), right)
    return solution if width <= n else X.T @ solution


class ProjectedEmbedding(SupervisedEmbedding):
    """The distance between the labels that a linear model expects of two rows."""

    name = "projected"
    n_neighbors = 48

    def _learn(self, rows: Encoded, Y: Array, seen: Array | slice) -> None:
        X, Y = rows.matrix[seen], Y[seen]
        self._slopes = np.zeros((X.shape[1], Y.shape[1]))
        if min(X.shape) > _LARGEST_GRAM:
            fullest = np.argsort(-(X * X).sum(axis=0), kind="stable")[:_LARGEST_GRAM]
            self._slopes[fullest] = ridge_slopes(X[:, fullest], Y)
        else:
            self._slopes[:] = ridge_slopes(X, Y)
        self._slopes /= (Y.var(axis=0) + 1 / len(Y)) ** 0.25  # or rare labels would hardly move a row
        self._slopes /= _size(X @ self._slopes)

    def _transform(self, X: Matrix) -> Matrix:
        return X @ self._slopes
