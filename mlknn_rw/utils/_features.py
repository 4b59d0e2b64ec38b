"""How every learner and sampler reads its features."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from mlknn_rw.utils._arrays import canonical, dense
from mlknn_rw.utils._categories import CategoryCoder, categorical_mask, is_by_name
from mlknn_rw.utils._parameters import Constrained
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._types import Array, Matrix

_FEATURES: dict[str, Any] = {
    "accept_sparse": "csr",
    "dtype": np.float64,
    "order": "C",
    "ensure_all_finite": "allow-nan",
}


def as_table(X: Any, may_hold_text: bool) -> pd.DataFrame | None:
    """X as a DataFrame if it is one, or if it is a matrix whose values may need coding."""
    if isinstance(X, pd.DataFrame):
        return X
    if not may_hold_text or sparse.issparse(X) or np.ndim(X) != 2:
        return None
    return pd.DataFrame(X if isinstance(X, np.ndarray) else np.array(X, dtype=object)).infer_objects()


def _without_duplicates(X: Matrix) -> Matrix:
    """scipy would otherwise sort and merge the caller's entries in place."""
    return type(X)(canonical(X)) if sparse.issparse(X) and not X.has_canonical_format else X


def _has_missing(X: Matrix) -> bool:
    return bool(np.isnan((X.data if sparse.issparse(X) else X).min(initial=0)))


def _filled(X: Matrix, fill: Array) -> Matrix:
    if not _has_missing(X):
        return X
    if not sparse.issparse(X):
        return np.where(np.isnan(X), fill, X)
    X = X.copy()
    np.copyto(X.data, fill[X.indices], where=np.isnan(X.data))
    return X


def _fill_values(X: Matrix, nominal: Array) -> Array:
    """Each column's mean, or if it is nominal its commonest value (the lowest of equals); 0 if empty."""
    n, width = X.shape
    known, n_known = X, np.full(width, n)
    if _has_missing(X):
        known = _filled(X, np.zeros(width))
        n_known -= (
            np.bincount(X.indices[np.isnan(X.data)], minlength=width)
            if sparse.issparse(X)
            else np.isnan(X).sum(axis=0)
        )
    with np.errstate(over="ignore", invalid="ignore"):
        fill = np.nan_to_num(np.ravel(known.sum(axis=0)) / np.maximum(n_known, 1))
    if nominal.any():
        fill[nominal] = 0
        undecided = np.flatnonzero(
            nominal & (2 * np.ravel((known != 0).sum(axis=0)) >= np.maximum(n_known, 1))
        )
        for column, values in zip(undecided, dense(X[:, undecided]).T, strict=True):
            values, counts = np.unique(values[~np.isnan(values)], return_counts=True)
            fill[column] = values[counts.argmax()]
    return fill


class FeatureReader(Constrained):
    """Gives a subclass X as a float64 array or CSR matrix, with categories coded and nothing missing.

    After `_read_training`, `_nominal` masks the categorical features. `_categories` masks those among them
    that are categories by their dtype or by name, and whose codes must therefore never count as numbers.
    """

    categorical_features: Any = None

    def _declared_categories(self) -> list[Any]:
        """Every `categorical_features` that speaks of the columns of X."""
        return [] if self.categorical_features is None else [self.categorical_features]

    def _mask(self, *declared: Any) -> Array:
        masks = [categorical_mask(features, self.n_features_in_, self._names) for features in declared]
        return np.any([np.zeros(self.n_features_in_, dtype=bool), *masks], axis=0)

    def _read_training(self, X: Any, y: Any = "no_validation", **y_checks: Any) -> tuple[Matrix, Any]:
        """Check the parameters, X and y, and learn how to read X. Missing values are left for `_fill`."""
        self._check_parameters()
        declared, has_y = self._declared_categories(), not (isinstance(y, str) and y == "no_validation")
        self._names = list(X.columns) if hasattr(X, "columns") else None
        table = as_table(X, bool(declared) and getattr(X, "dtype", np.dtype(object)).kind in "OU")
        if table is None:
            self._coder = None
            checked = validate_data(self, X, y, **_FEATURES, **y_checks)
        else:
            validate_data(self, X, y, skip_check_array=True)
            self._coder = CategoryCoder(table, self._mask(*declared))
            X, checks = self._coder.encode(table), {"estimator": self, **_FEATURES}
            checked = check_X_y(X, y, **checks, **y_checks) if has_y else check_array(X, **checks)
        X, y = checked if has_y else (checked, None)
        X = _without_duplicates(X)

        self._categories = self._mask(*filter(is_by_name, declared), self._coder and self._coder.columns)
        self._nominal = self._categories | self._mask(self.categorical_features)
        by_mode = self._nominal | self._mask(*declared)
        self._fill_values = shared((X,), ("fill values", by_mode.tobytes()), lambda: _fill_values(X, by_mode))
        return X, y

    def _fill(self, X: Matrix) -> Matrix:
        return _filled(X, self._fill_values)

    def _read_queries(self, X: Any) -> Matrix:
        check_is_fitted(self)
        coded = self._coder is not None and bool(self._coder.columns.any())
        table = as_table(dense(X) if coded else X, coded)
        if table is None:
            X = validate_data(self, X, reset=False, **_FEATURES)
        else:
            validate_data(self, X, reset=False, skip_check_array=True)
            coder = self._coder or CategoryCoder(pd.DataFrame(), np.empty(0))
            X = check_array(coder.encode(table), estimator=self, input_name="X", **_FEATURES)
        return self._fill(_without_duplicates(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags
