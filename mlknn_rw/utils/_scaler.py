"""Feature scaling for learners that need coordinates, not only distances."""

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._space import SCALES
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import check_choice


def _mean_and_deviation(X: Matrix) -> tuple[Array, Array]:
    if not sparse.issparse(X):
        return X.mean(axis=0), X.std(axis=0)
    X = sparse.csr_array(X, copy=True)
    X.sum_duplicates()
    n, width = X.shape
    mean = np.bincount(X.indices, X.data, width) / n
    zeros = n - np.bincount(X.indices, minlength=width)
    squares = np.bincount(X.indices, (X.data - mean[X.indices]) ** 2, width) + zeros * mean**2
    return mean, np.sqrt(squares / n)


class Scaler:
    """`(x - offset) * factor`, fitted on training rows. A constant column gives 0; nominal ones stay."""

    def __init__(self, X: Matrix, scale: str | None, nominal: Array | None = None) -> None:
        check_choice("scale", scale, SCALES)
        self._sparse = sparse.issparse(X)
        self.offset, self.factor = np.zeros(X.shape[1]), np.ones(X.shape[1])
        if scale is None:
            return
        low, high = X.min(axis=0), X.max(axis=0)
        if self._sparse:
            low, high = low.toarray().ravel(), high.toarray().ravel()
        self.offset, spread = (low, high - low) if scale == "range" else _mean_and_deviation(X)
        self.factor = np.divide(1, spread, out=np.zeros(len(spread)), where=(high > low) & (spread > 0))
        if nominal is not None:
            self.offset[nominal], self.factor[nominal] = 0, 1

    def transform(self, X: Matrix) -> Matrix:
        """The scaled rows, sparse if the training rows were. Those are not shifted, to keep their zeros."""
        if self._sparse:
            X = sparse.csr_array(X, copy=True)
            X.data *= self.factor[X.indices]
            return X
        return ((X.toarray() if sparse.issparse(X) else X) - self.offset) * self.factor
