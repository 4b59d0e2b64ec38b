"""Which features are categories, and their indicators."""

from collections.abc import Collection
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._types import Array, Matrix


class CategoryColumns(tuple[int, ...]):
    """Column numbers that a wrapper hands to a member, which takes them as it would take names."""


def is_list(features: Any) -> bool:
    return isinstance(features, Collection) and not isinstance(features, str)


def is_by_name(features: Any) -> bool:
    if isinstance(features, CategoryColumns):
        return True
    return is_list(features) and len(features) > 0 and all(isinstance(name, str) for name in features)


def categorical_mask(features: Any, n_features: int, names: Any = None) -> Array:
    """A boolean mask from None, a mask, column numbers, or column names out of `names`."""
    if is_by_name(features) and not isinstance(features, CategoryColumns):
        if names is None:
            raise ValueError("categorical_features has column names, but X is not a DataFrame.")
        if unknown := [str(name) for name in features if name not in list(names)]:
            raise ValueError(f"categorical_features has {unknown[0]!r}, which is not a column of X.")
        return np.array([name in list(features) for name in names])
    mask = np.zeros(n_features, dtype=bool)
    given = np.asarray([] if features is None else features)
    if given.dtype == bool and given.shape == mask.shape:
        return given.copy()
    in_range = given.dtype.kind in "iu" and given.ndim == 1 and np.all((given >= 0) & (given < n_features))
    if given.size and not in_range:
        raise ValueError(
            f"categorical_features must be a boolean mask of length {n_features}, "
            f"column numbers below {n_features}, or column names."
        )
    mask[given.astype(int)] = True
    return mask


class Indicators:
    """One-hot codes some columns, for a learner that knows no categories. An unseen one sets no indicator.

    A column keeps its place, as the indicator of its last category, and the other indicators are appended.
    """

    def __init__(self, X: Matrix, columns: Array) -> None:
        columns = np.flatnonzero(columns)
        categories = [np.unique(values) for values in dense(X[:, columns]).T]
        self._columns, self._last = columns, np.array([known[-1] for known in categories])
        others = [known[:-1] if len(known) > 2 else known[:0] for known in categories]
        self._sources = np.repeat(np.arange(len(columns)), [len(known) for known in others])
        self._others = np.concatenate(others)

    def transform(self, X: Matrix) -> Matrix:
        values = dense(X[:, self._columns])
        indicators = np.hstack([values == self._last, values[:, self._sources] == self._others])
        order = np.r_[: X.shape[1], X.shape[1] + len(self._columns) : X.shape[1] + indicators.shape[1]]
        order[self._columns] = X.shape[1] + np.arange(len(self._columns))
        wide = append_columns(X, indicators.astype(np.float64))
        return wide[:, order].sorted_indices() if sparse.issparse(X) else wide.take(order, axis=1)
