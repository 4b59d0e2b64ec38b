"""Which features are categories, and the numbers that stand for their values."""

from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._types import Array, Matrix

_TIMES = ("date", "datetime", "datetime64", "time", "timedelta", "timedelta64", "period")
_FEW_CATEGORIES = 10  # more distinct numbers than this, with a stray word among them, are a measurement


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


def _as_number(value: Any) -> float | None:
    try:
        return float(value)
    except (TypeError, ValueError):
        return None


def _holds_numbers(dtype: Any) -> bool:
    is_boolean = pd.api.types.is_bool_dtype(dtype) and not isinstance(dtype, pd.SparseDtype)
    return pd.api.types.is_numeric_dtype(dtype) and not is_boolean


def _is_category(column: pd.Series, values: list[Any]) -> bool:
    """For a column whose dtype is not a number's, given its distinct values."""
    kind = pd.api.types.infer_dtype(column)
    if kind in ("categorical", "boolean"):
        return True
    if kind in _TIMES:
        raise ValueError(f"Column {column.name!r} holds dates or times; turn them into numbers, or drop it.")
    words = [value for value in values if _as_number(value) is None]
    if words and len(values) - len(words) > max(_FEW_CATEGORIES, len(words)):
        raise ValueError(
            f"Column {column.name!r} holds numbers, but also {words[0]!r}. Make that NaN if it marks a "
            "missing value, or name the column in categorical_features."
        )
    return bool(words)


class _Codes:
    """One column's categories. Numbers stand for themselves, and others for their place in sorted order."""

    def __init__(self, values: list[Any]) -> None:
        if all(isinstance(value, Real | np.bool_) and np.isfinite(float(value)) for value in values):
            self._codes = {value: float(value) for value in values}
        else:
            self._codes = {value: float(code) for code, value in enumerate(sorted(values, key=str))}
        # A file reader gives "2" or 2, depending on what else is in the column.
        self._by_number = {_as_number(value): code for value, code in self._codes.items()}
        self._by_number.pop(None, None)
        self._unseen = min(self._codes.values(), default=0.0) - 1

    def __call__(self, value: Any) -> float:
        return self._codes.get(value, self._by_number.get(_as_number(value), self._unseen))


class CategoryCoder:
    """Turns the columns of a DataFrame into numbers, by the categories of the training rows."""

    def __init__(self, table: pd.DataFrame, declared: Array) -> None:
        self._codes: dict[int, _Codes] = {}
        for at, dtype in enumerate(table.dtypes):
            if not _holds_numbers(dtype):
                column = table.iloc[:, at]
                values = list(pd.factorize(column)[1])
                if declared[at] or _is_category(column, values):
                    self._codes[at] = _Codes(values)
        self.columns = np.isin(np.arange(table.shape[1]), list(self._codes))

    def encode(self, table: pd.DataFrame) -> pd.DataFrame:
        """A missing value becomes NaN, and all unseen categories share a code of their own."""
        table = table.copy(deep=False)
        for at, dtype in enumerate(table.dtypes):
            if at in self._codes or not _holds_numbers(dtype):
                places, values = pd.factorize(table.iloc[:, at])
                numbers = list(map(self._codes.get(at, _as_number), values))
                if None in numbers:
                    value = values[numbers.index(None)]
                    raise ValueError(f"Column {table.columns[at]!r} held numbers in fit, but has {value!r}.")
                table.isetitem(at, np.array([*numbers, np.nan])[places])  # a missing value's place is -1
        return table

    def decode(self, coded: Array, table: pd.DataFrame) -> pd.DataFrame:
        """The inverse of `encode`, with the dtypes of `table`, whose rows are the first of `coded`."""
        result = pd.DataFrame(coded, columns=table.columns)
        for at in self._codes:
            codes, first_rows = np.unique(coded[: len(table), at], return_index=True)
            rows = first_rows[codes.searchsorted(coded[len(table) :, at])]
            result.isetitem(at, table.iloc[np.r_[: len(table), rows], at].reset_index(drop=True))
        return result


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
