"""Feature scaling for learners that need coordinates, not only distances."""

import numpy as np
from scipy import sparse

from mlknn_rw.utils._arrays import canonical, dense, extreme_exponents, mean_and_variance, without_exponents
from mlknn_rw.utils._types import Array, Matrix


class Scaler:
    """`(x - offset) * factor`, fitted on training rows. A constant column gives 0; nominal ones stay."""

    def __init__(self, X: Matrix, scale: str | None, nominal: Array | None = None) -> None:
        self._sparse = sparse.issparse(X)
        self.offset, self.factor = np.zeros(X.shape[1]), np.ones(X.shape[1])
        if scale is None:
            return
        exponents = extreme_exponents(X)
        X = without_exponents(canonical(X) if self._sparse else X, exponents)
        low, high = dense(X.min(axis=0)).ravel(), dense(X.max(axis=0)).ravel()
        offset, spread = low, high - low
        if scale == "standard":
            offset, variance = mean_and_variance(X)
            spread = np.sqrt(variance)
        factor = np.divide(1, spread, out=np.zeros(len(spread)), where=(high > low) & (spread > 0))
        with np.errstate(over="ignore"):
            self.offset, self.factor = np.ldexp(offset, exponents), np.ldexp(factor, -exponents)
        if np.isinf(self.factor).any():
            raise ValueError(f"Feature {np.isinf(self.factor).argmax()} varies too little to be scaled.")
        if nominal is not None:
            self.offset[nominal], self.factor[nominal] = 0, 1

    def transform(self, X: Matrix) -> Matrix:
        """The scaled rows, sparse if the training rows were. Those are not shifted, to keep their zeros."""
        if self._sparse:
            X = sparse.csr_array(X, copy=True)
            X.data *= self.factor[X.indices]
            return X
        return (dense(X) - self.offset) * self.factor
