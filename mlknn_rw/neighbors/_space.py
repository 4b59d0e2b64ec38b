"""The distance between rows: which columns count, and how much."""

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._kernels import Points
from mlknn_rw.utils._arrays import canonical, extreme_exponents, mean_and_variance, without_exponents
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from mlknn_rw.utils._types import Array, Matrix

SPARSE_BELOW = 0.25  # share of non-zero values
_LARGEST_VALUE = 1e150  # its square, summed over the columns, is still finite
_CANCELLATION = 1e-6  # a difference of sums that is this small a share of them has ten digits left
_SMALLEST_EXPONENT = -450  # of 2; the differences between smaller values vanish when squared


def filled_columns(X: Matrix) -> tuple[Array, Array]:
    """Each column's count of non-zero values, and whether it is held as sparse. A sparse X is canonical."""
    n, width = X.shape
    filled = np.bincount(X.indices, minlength=width) if sparse.issparse(X) else np.count_nonzero(X, axis=0)
    return filled, (filled < n / 2) & (filled.sum() < SPARSE_BELOW * n * width)


def _dense_columns(X: Matrix, columns: Array) -> Array:
    if sparse.issparse(X):
        return X[:, columns].toarray()
    return X if len(columns) == X.shape[1] else X.take(columns, axis=1)


def _sparse_weights(X: Matrix, scale: str | None) -> Array:
    """1 / spread² of each mostly-zero column; 0 for a constant one."""
    n, width = X.shape
    if scale is None or width == 0:
        return np.ones(width)
    if scale == "range":
        spread = (X.max(axis=0).toarray() - X.min(axis=0).toarray()).ravel() ** 2
    else:
        spread = mean_and_variance(X)[1]
    weights = np.divide(1, spread, out=np.zeros(width), where=spread > 0)
    # On a common binary grid the weights of 0/1 columns add up without rounding, so rows that tie on
    # paper tie here. It moves a weight by about one part in 1e10 at most.
    binary = np.bincount(X.indices, X.data != 1, width) == 0
    grid = 2.0 ** (np.frexp(weights[binary].sum() + width)[1] - 51)
    weights[binary] = np.round(weights[binary] / grid) * grid
    return weights


def _check_not_tiny(exponents: Array) -> None:
    if len(exponents) and exponents.max() < _SMALLEST_EXPONENT:
        raise ValueError(
            f"Every feature is under {2.0**_SMALLEST_EXPONENT:.0e}, so distances underflow. Set scale, "
            "or use larger units."
        )


class Space:
    """Euclidean distance after scaling, fitted on training rows. A nominal column adds 0 or 1.

    How a column is held depends on its values, not on the container they came in, so dense and
    sparse input give the same distances. `used` masks the columns that count at all.
    """

    def __init__(self, X: Matrix, scale: str | None, nominal: Array, used: Array) -> None:
        X = canonical(X) if sparse.issparse(X) else X
        filled, mostly_zero = filled_columns(X)

        exponents = extreme_exponents(X)
        if scale is None and not (used & nominal).any():
            _check_not_tiny(exponents[used & (filled > 0)])
        self._exponents = np.where(nominal | (scale is None), 0, exponents)  # scaling cancels them
        X = without_exponents(X, self._exponents)

        self._sparse_columns = np.flatnonzero(used & mostly_zero)
        self._sparse_nominal = nominal[self._sparse_columns]
        self._sparse_weights = _sparse_weights(self._sparse_part(X), scale)

        columns = np.flatnonzero(used & ~mostly_zero)
        dense = _dense_columns(X, columns)
        offset, spread = np.zeros(len(columns)), np.ones(len(columns))
        if scale is not None:
            offset = dense.min(axis=0)
            spread = dense.max(axis=0) - offset
            if scale == "standard":
                offset, spread = dense.mean(axis=0), np.where(spread > 0, dense.std(axis=0), 0)
            offset[nominal[columns]], spread[nominal[columns]] = 0, 1
        varies = spread > 0
        self._dense_columns, self._offset, self._spread = columns[varies], offset[varies], spread[varies]
        self._dense_nominal = nominal[self._dense_columns]

    def _sparse_part(self, X: Matrix) -> Matrix:
        if len(self._sparse_columns) == 0:
            return sparse.csr_array((X.shape[0], 0))
        return canonical(X[:, self._sparse_columns])

    def embed(self, X: Matrix) -> Points:
        X = without_exponents(X, self._exponents)
        part = self._sparse_part(X)
        with np.errstate(over="ignore", invalid="ignore"):
            dense = _dense_columns(X, self._dense_columns) - self._offset
            dense /= self._spread
            points = _points(
                dense,
                self._dense_nominal,
                part,
                self._sparse_weights,
                self._sparse_nominal,
                _CANCELLATION,
            )
        largest = dense.max(initial=0), -dense.min(initial=0), np.sqrt(points.sparse_norms.max(initial=0))
        if not all(value <= _LARGEST_VALUE for value in largest):
            raise ValueError(f"A feature is over {_LARGEST_VALUE:g} after scaling; distances overflow.")
        return points


class UnitSpace:
    """Euclidean distance between rows whose length is near 1, where an error of 1e-15 is harmless."""

    def embed(self, X: MixedMatrix) -> Points:
        width, no_categories = X.sparse.shape[1], np.zeros(X.dense.shape[1], dtype=bool)
        return _points(X.dense, no_categories, X.sparse, np.ones(width), np.zeros(width, dtype=bool), -1.0)


def _points(
    dense: Array, dense_nominal: Array, part: Matrix, weights: Array, nominal: Array, cancellation: float
) -> Points:
    by_column = part.tocsc()
    terms = np.where(nominal[part.indices], 1.0, weights[part.indices] * (part.data * part.data))
    rows = np.repeat(np.arange(len(dense)), np.diff(part.indptr))
    return Points(
        np.ascontiguousarray(dense),
        np.ascontiguousarray(dense.T),
        dense_nominal,
        part.indptr.astype(np.int64),
        part.indices.astype(np.uint32),
        part.data,
        by_column.indptr.astype(np.int64),
        by_column.indices.astype(np.uint32),
        by_column.data,
        weights,
        nominal,
        np.bincount(rows, terms, len(dense)).astype(np.float64),
        cancellation,
        np.empty(0, dtype=np.int64),
    )


def take(points: Points, rows: Array) -> Points:
    """Some of the points, in the same space."""
    shape = (len(points.dense), len(points.sparse_weights))
    part = sparse.csr_array((points.row_values, points.row_columns, points.row_starts), shape=shape)
    return _points(
        points.dense[rows],
        points.dense_nominal,
        part[rows],
        points.sparse_weights,
        points.sparse_nominal,
        points.cancellation,
    )


def sparse_part(points: Points) -> Points:
    """The points without their dense columns. Their distances are the last term of the whole ones."""
    n = len(points.dense)
    return points._replace(
        dense=np.empty((n, 0)), dense_by_column=np.empty((0, n)), dense_nominal=np.empty(0, dtype=bool)
    )


def is_dense_numeric(points: Points) -> bool:
    """Whether the distance is the plain Euclidean one between the rows of `points.dense`."""
    return bool(points.dense.shape[1] and not points.dense_nominal.any() and not len(points.sparse_weights))
