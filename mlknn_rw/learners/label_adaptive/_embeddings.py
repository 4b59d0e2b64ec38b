"""The distances under which neighbours are sought."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from scipy import linalg, sparse
from sklearn.utils.extmath import row_norms

from mlknn_rw.learners.label_adaptive._encoding import Encoded
from mlknn_rw.learners.label_adaptive._vote_weights import kriging_weights, tapered_weights, weight_matrix
from mlknn_rw.neighbors._index import Neighbors, UnitIndex
from mlknn_rw.utils._arrays import dense, mean_and_variance, shuffled
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix

_FOLDS = 4
_RIDGE = 3.0  # the variance of a label's noise, over that of its linear part
_LARGEST_GRAM = 3000  # rows and columns of the matrix that the ridge regression factorises
_ROWS_TO_ROTATE = 4  # for each column; with fewer, the rotation costs more than it saves the search


def _size(X: MixedMatrix) -> float:
    """The root mean squared length of the rows, or 1 if they are all zero."""
    return float(np.sqrt(((X.dense**2).sum() + (X.sparse.data**2).sum()) / X.shape[0])) or 1.0


def _on_sphere(X: MixedMatrix, weights: Array) -> MixedMatrix:
    """The weighted rows, scaled from a typical length of 1 to exactly 1, after gaining a constant column.

    That column gives an empty row a direction. It is taller for few features, where a row's length is
    much of what is known about it.
    """
    height = max(0.25, 2 / np.sqrt(X.shape[1] + 1))
    X = X.scaled(weights)
    lifted, rest = np.hstack([X.dense, np.full((X.shape[0], 1), height)]), X.sparse
    inverse = 1 / np.sqrt(row_norms(lifted, squared=True) + row_norms(rest, squared=True))
    lifted *= inverse[:, None]
    rest.data *= np.repeat(inverse, np.diff(rest.indptr))
    return MixedMatrix(lifted, rest)


class Embedding(ABC):
    """The training rows as points of a Euclidean space, which is learnt from the `seen` ones.

    The labels Y are floats, as an array or a CSR matrix.
    """

    name: ClassVar[str]
    n_neighbors: ClassVar[int] = 24

    @abstractmethod
    def _learn(self, rows: Encoded, Y: Matrix, seen: Array | slice) -> MixedMatrix:
        """Fit the space, and return all the rows as points."""

    @abstractmethod
    def _transform(self, X: MixedMatrix) -> MixedMatrix:
        """Encoded rows as points."""

    def __init__(
        self, rows: Encoded, Y: Matrix, approximate: bool = False, seen: Array | slice = slice(None)
    ) -> None:
        self._points, self._approximate = self._learn(rows, Y, seen), approximate
        self._index = UnitIndex(self._points, approximate)

    def _weights_of(self, found: Neighbors) -> Array:
        return tapered_weights(found.squared)

    def _weight_matrix(self, found: Neighbors) -> Matrix:
        return weight_matrix(found.indices, self._weights_of(found), self._points.shape[0])

    def vote_weights(self, rows: Encoded) -> Matrix:
        """The weight matrix of new rows."""
        return self._weight_matrix(self._index.nearest(self.n_neighbors, self._transform(rows.matrix)))

    def leave_one_out_weights(self, rows: Encoded, Y: Matrix, groups: Array | None = None) -> Matrix:
        """The weight matrix of the training rows. A row's weights do not depend on its group's labels."""
        if groups is None:
            return self._weight_matrix(self._index.nearest(self.n_neighbors, None))
        return self._held_out_weights(np.arange(Y.shape[0]), groups)

    def _held_out_weights(self, held: Array, groups: Array | None) -> Matrix:
        """The weight matrix of some training rows, each without itself or its group."""
        if groups is not None:
            return self._weight_matrix(self._index.nearest_outside_group(self.n_neighbors, held, groups))
        indices, squared = self._index.nearest(self.n_neighbors + 1, self._points.take_rows(held))
        others = indices != held[:, None]
        others[others.all(axis=1), -1] = False  # many rows lie at the same point
        return self._weight_matrix(
            Neighbors(*(part[others].reshape(len(held), -1) for part in (indices, squared)))
        )


class SupervisedEmbedding(Embedding):
    """A space learnt from labels. A training row's neighbours are sought in one learnt without its fold."""

    def leave_one_out_weights(self, rows: Encoded, Y: Matrix, groups: Array | None = None) -> Matrix:
        if Y.shape[0] == 1:
            return super().leave_one_out_weights(rows, Y)
        everyone, names = (
            np.arange(Y.shape[0]),
            np.arange(Y.shape[0]) if groups is None else np.unique(groups),
        )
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

    def _learn(self, rows: Encoded, Y: Matrix, seen: Array | slice) -> MixedMatrix:
        filled = np.bincount(rows.counts.indices, minlength=rows.counts.shape[1])
        rarity = 1 + np.log((1 + Y.shape[0]) / (1 + filled))
        if len(filled):
            rarity /= np.average(rarity, weights=filled)
        weights = np.concatenate([np.ones(rows.ranks.shape[1]), rarity])
        self._weights = weights / _size(rows.matrix.scaled(weights))
        return self._transform(rows.matrix)

    def _transform(self, X: MixedMatrix) -> MixedMatrix:
        return _on_sphere(X, self._weights)


class KrigedCosineEmbedding(CosineEmbedding):
    """The same neighbours, of which those that resemble each other share one vote."""

    def _weights_of(self, found: Neighbors) -> Array:
        return kriging_weights(self._points, *found)


def _label_products(X: MixedMatrix, Y: Matrix) -> Array:
    """X.T @ (Y - its mean). A sparse Y is never centred."""
    means = Y.sum(axis=0) / Y.shape[0]
    if sparse.issparse(Y):
        return X.transposed_times(Y) - np.outer(X.column_sums(), means)
    return X.transposed_times(Y - means)


def feature_relevance(X: MixedMatrix, Y: Matrix) -> Array:
    """Each column's squared correlations with the labels, less twice what chance gives, summed."""
    n = Y.shape[0]
    spread = np.maximum(X.squared().column_sums() - X.column_sums() ** 2 / n, 1e-9)
    label_spread = np.maximum(n * mean_and_variance(Y)[1], 1e-9)
    squared = _label_products(X, Y) ** 2 / spread[:, None] / label_spread
    # Weighting by deviation keeps the coincidences of very rare labels from deciding.
    return np.maximum(squared - 2 / n, 0) @ np.sqrt(label_spread / n)


class WeightedEmbedding(SupervisedEmbedding):
    """The angle between rows, with each column weighted by its relevance to the labels."""

    name = "weighted"
    n_neighbors = 16

    def _learn(self, rows: Encoded, Y: Matrix, seen: Array | slice) -> MixedMatrix:
        weights = np.sqrt(feature_relevance(rows.matrix.take_rows(seen), Y[seen]) + 1e-12)
        self._weights = weights / _size(rows.matrix.scaled(weights))
        return self._transform(rows.matrix)

    def _transform(self, X: MixedMatrix) -> MixedMatrix:
        return _on_sphere(X, self._weights)


def ridge_slopes(X: MixedMatrix, Y: Matrix) -> Array:
    """Ridge regression with an intercept, on the smaller Gram matrix. X is never centred."""
    n, width = X.shape
    centre = X.column_sums() / n
    if width <= n:
        gram, right = X.column_products(), _label_products(X, Y)
        if width:  # less n·centre·centre', without a second matrix of that size
            gram = linalg.blas.dger(-n, centre, centre, a=gram.T, overwrite_a=True).T
    else:
        gram, right = X.row_products(), dense(Y) - Y.sum(axis=0) / n
        shifts = X.times(centre)
        gram -= shifts
        gram -= shifts[:, None] - centre @ centre
    variance = np.trace(gram) / n
    if variance < 1e-9:
        return np.zeros((width, Y.shape[1]))
    gram[np.diag_indices_from(gram)] += _RIDGE * variance
    factor = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)
    solution = linalg.cho_solve(factor, right, check_finite=False)
    return solution if width <= n else X.transposed_times(solution)


class ProjectedEmbedding(SupervisedEmbedding):
    """The distance between the labels that a linear model expects of two rows."""

    name = "projected"
    n_neighbors = 48

    def _learn(self, rows: Encoded, Y: Matrix, seen: Array | slice) -> MixedMatrix:
        X, Y = rows.matrix.take_rows(seen), Y[seen]
        slopes = np.zeros((X.shape[1], Y.shape[1]))
        if min(X.shape) > _LARGEST_GRAM:
            fullest = np.sort(np.argsort(-X.squared().column_sums(), kind="stable")[:_LARGEST_GRAM])
            slopes[fullest] = ridge_slopes(X.take_columns(fullest), Y)
        else:
            slopes[:] = ridge_slopes(X, Y)
        slopes /= (mean_and_variance(Y)[1] + 1 / X.shape[0]) ** 0.25  # or rare labels would hardly move a row
        if 0 < X.shape[1] < min(Y.shape[1], X.shape[0] / _ROWS_TO_ROTATE):
            # The points span no more dimensions than X has columns, and a rotation keeps their distances.
            slopes = np.asarray(np.linalg.qr(slopes.T, mode="r")).T.copy()
        self._slopes, points = slopes, rows.matrix.times(slopes)
        self._unit = float(np.sqrt(row_norms(points, squared=True)[seen].mean())) or 1.0
        points /= self._unit
        return MixedMatrix(points)

    def _transform(self, X: MixedMatrix) -> MixedMatrix:
        return MixedMatrix(X.times(self._slopes) / self._unit)
