"""Sorts the features once, for all the C4.5 trees that are grown on the same rows."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mlknn_rw.utils._types import Array, Matrix


class SortedFeatures(NamedTuple):
    """X as one ascending list. A *level* is a distinct value of a feature, numbered across features.

    A level that more than half of the rows share is its feature's default and is not listed. So a
    constant feature costs nothing, and a sparse one costs only its exceptions.
    """

    entries: Array  # level << 32 | row
    level_value: Array
    level_feature: Array
    first_level: Array  # of each feature, and one past the last
    default_level: Array  # of each feature, or -1
    nominal: Array
    n_log_n: Array  # in bits, for n from 0 to the number of rows


def _exceptions(X: Matrix) -> tuple[Array, Array, Array, Array]:
    """The row, feature and value of each cell to list, and each feature's default value or NaN."""
    n_rows = X.shape[0]
    if sparse.issparse(X):
        X = sparse.csc_array(X, copy=True)
        X.sum_duplicates()
        X.eliminate_zeros()
    mostly_zero = 2 * (np.diff(X.indptr) if sparse.issparse(X) else np.count_nonzero(X, axis=0)) < n_rows
    thin, full = np.flatnonzero(mostly_zero), np.flatnonzero(~mostly_zero)
    cells = sparse.coo_array(X[:, thin])
    block = (X[:, full].toarray() if sparse.issparse(X) else X[:, full]).T
    middle = np.sort(block, axis=1)[:, n_rows // 2]  # a majority value, if there is one, is the median
    defaults = np.zeros(X.shape[1])
    defaults[full] = np.where(2 * (block == middle[:, None]).sum(axis=1) > n_rows, middle, np.nan)
    listed = block != defaults[full, None]
    columns, rows = np.nonzero(listed)
    return (
        np.r_[cells.row, rows],
        np.r_[thin[cells.col], full[columns]],
        np.r_[cells.data, block[listed]],
        defaults,
    )


def sort_features(X: Matrix, nominal: Array) -> SortedFeatures:
    """Dense and sparse X give the same result."""
    rows, features, values, defaults = _exceptions(X)
    # Each default joins as one more cell, to get its level.
    with_default = np.flatnonzero(~np.isnan(defaults))
    features, values = np.r_[features, with_default], np.r_[values, defaults[with_default]]
    order = np.argsort(values)
    order = order[np.argsort(features[order].astype(np.min_scalar_type(X.shape[1])), kind="stable")]
    features, values = features[order], values[order]
    starts_level = np.r_[True, (features[1:] != features[:-1]) | (values[1:] != values[:-1])]
    levels = np.empty(len(order), dtype=np.int64)
    levels[order] = np.cumsum(starts_level) - 1
    default_level = np.full(X.shape[1], -1)
    default_level[with_default] = levels[len(rows) :]
    sizes = np.arange(X.shape[0] + 1)
    return SortedFeatures(
        np.sort(levels[: len(rows)] << 32 | rows),
        values[starts_level],
        features[starts_level],
        features[starts_level].searchsorted(np.arange(X.shape[1] + 1)),
        default_level,
        nominal,
        sizes * np.log2(np.maximum(sizes, 1)),
    )
