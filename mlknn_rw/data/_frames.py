"""Turns the columns of a DataFrame into features, or into text."""

import json
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._cells import MISSING, is_number, to_number
from mlknn_rw.data._features import Features, fill_in, is_free_text, remark_on_phrases
from mlknn_rw.data._wording import quote
from mlknn_rw.utils._types import Array, Matrix

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_DATES = {"date", "datetime", "datetime64"}
_DURATIONS = {"timedelta", "timedelta64"}
_MILLISECOND = pd.Timedelta(milliseconds=1)


def frame_features(frame: pd.DataFrame, names: list[str], categorical: Array | None) -> Features:
    """`categorical` is the caller's own mask, which overrules what the columns look like."""
    features = Features(None, names, np.zeros(len(names), dtype=bool))
    dense = [position for position, dtype in enumerate(frame.dtypes) if not _omits_zeros(dtype)]
    decoded = np.zeros((len(frame), len(dense)))
    for slot, position in enumerate(dense):
        is_declared = categorical is not None and bool(categorical[position])
        try:
            decoded[:, slot] = _decode(frame.iloc[:, position], is_declared, features, position)
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"column {quote(names[position])} cannot be a feature ({error})") from None
    features.X = decoded if len(dense) == len(names) else fill_in(_sparse_part(frame), dense, decoded)
    if categorical is not None:
        features.categorical = categorical
    if unfilled := [at for at in dense if _omits_missing(frame.iloc[:, at])]:
        features.remarks[unfilled[0]] = (
            "is sparse, but what it omits is NaN, and so is missing; use fillna(0) on the DataFrame for zeros"
        )
    return features


def as_text(column: pd.Series) -> list[str]:
    """The cells as a CSV file would hold them. A list of tags becomes JSON."""
    return [_cell_text(value) if known else "" for value, known in zip(column, column.notna(), strict=True)]


def _cell_text(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return json.dumps(list(map(str, value)), ensure_ascii=False)
    return str(value).strip()


def _omits_zeros(dtype: Any) -> bool:
    is_sparse = isinstance(dtype, pd.SparseDtype) and dtype.kind in "biuf"
    return is_sparse and pd.notna(dtype.fill_value) and dtype.fill_value == 0


def _omits_missing(column: pd.Series) -> bool:
    """`DataFrame.sparse.from_spmatrix` makes such columns of a matrix's floats, from pandas 3 on."""
    return isinstance(column.dtype, pd.SparseDtype) and pd.isna(column.dtype.fill_value) and column.hasnans


def _sparse_part(frame: pd.DataFrame) -> Matrix:
    """The other columns are left empty."""
    nothing = pd.arrays.SparseArray([], fill_value=0)
    arrays = [column.array if _omits_zeros(column.dtype) else nothing for _, column in frame.items()]
    values = np.concatenate([array.sp_values for array in arrays], dtype=np.float64)
    rows = np.concatenate([array.sp_index.to_int_index().indices for array in arrays])
    ends = np.cumsum([0, *(array.npoints for array in arrays)])
    return sparse.csc_matrix((values, rows, ends), shape=frame.shape).tocsr()


def _decode(column: pd.Series, is_declared: bool, features: Features, position: int) -> Array:
    """A column's values. Its kind, and anything its author should be told, go into `features`."""
    if isinstance(column.dtype, pd.CategoricalDtype) or (is_declared and column.dtype.kind == "O"):
        return _categories(column, features, position)
    values = _quantities(column)
    return _from_text(column, features, position) if values is None else values


def _quantities(column: pd.Series) -> Array | None:
    """A column's numbers, whatever dtype holds them. A time is in milliseconds, as in Weka."""
    if column.dtype.kind == "c":
        raise ValueError("it holds complex numbers")
    held = pd.api.types.infer_dtype(column.dropna())
    if held in _DATES:
        column, held = pd.to_datetime(column, utc=True) - pd.Timestamp(0, unit="s", tz="UTC"), "timedelta"
    if held in _DURATIONS:
        column = pd.to_timedelta(column) / _MILLISECOND
    elif column.dtype.kind == "O" and held not in _NUMBERS:
        return None
    return column.to_numpy(dtype=np.float64, na_value=np.nan)


def _from_text(column: pd.Series, features: Features, position: int) -> Array:
    cells = ["" if cell.lower() in MISSING else cell for cell in as_text(column)]
    present = list(filter(None, cells))
    numbers = [cell for cell in present if is_number(cell) and "," not in cell]
    # Digits alone may be codes that were made text on purpose.
    if len(numbers) == len(present) and not all(map(str.isdecimal, numbers)):
        features.remarks[position] = "holds numbers as text, which were read as numbers"
        return np.array([to_number(cell) if cell else np.nan for cell in cells])
    if pd.api.types.infer_dtype(column.dropna()) in ("string", "mixed-integer") and is_free_text(present):
        features.texts[position] = cells
        return np.zeros(len(cells))
    if any(map(is_number, present)):
        features.remarks[position] = (
            "is categorical, because it holds its numbers as text or beside text; "
            "use pandas.to_numeric if they are quantities, or astype('category') if not"
        )
    elif remark := remark_on_phrases(present):
        features.remarks[position] = remark
    return _categories(column, features, position)


def _categories(column: pd.Series, features: Features, position: int) -> Array:
    codes = column.astype("category").cat.codes.to_numpy()
    features.categorical[position] = True
    return np.where(codes < 0, np.nan, codes)
