"""Turns the columns of a DataFrame into features."""

import numpy as np
import pandas as pd

from mlknn_rw.data._cells import MISSING, is_number, to_number
from mlknn_rw.data._features import Features, is_free_text, remark_on_phrases
from mlknn_rw.data._wording import quote
from mlknn_rw.utils._types import Array

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_DATES = {"date", "datetime", "datetime64"}
_DURATIONS = {"timedelta", "timedelta64"}
_MILLISECOND = pd.Timedelta(milliseconds=1)


def frame_features(frame: pd.DataFrame, names: list[str], categorical: Array | None) -> Features:
    """`categorical` is the caller's own mask, which overrules what the columns look like."""
    features = Features(np.zeros(frame.shape), names, np.zeros(len(names), dtype=bool))
    for position, (_, column) in enumerate(frame.items()):
        is_declared = isinstance(column.dtype, pd.CategoricalDtype) or (
            categorical is not None and categorical[position] and column.dtype.kind == "O"
        )
        try:
            if is_declared:
                _add_categories(features, position, column)
            elif (values := _quantities(column)) is not None:
                features.X[:, position] = values
            else:
                _add_text(features, position, column)
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"column {quote(names[position])} cannot be a feature ({error})") from None
    if categorical is not None:
        features.categorical = categorical
    return features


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


def _add_text(features: Features, position: int, column: pd.Series) -> None:
    cells = [str(value).strip() if known else "" for value, known in zip(column, column.notna(), strict=True)]
    cells = ["" if cell.lower() in MISSING else cell for cell in cells]
    present = list(filter(None, cells))
    numbers = [cell for cell in present if is_number(cell) and "," not in cell]
    # Digits alone may be codes that were made text on purpose.
    if len(numbers) == len(present) and not all(map(str.isdecimal, numbers)):
        features.X[:, position] = [to_number(cell) if cell else np.nan for cell in cells]
        features.remarks[position] = "holds numbers as text, which were read as numbers"
    elif pd.api.types.infer_dtype(column) in ("string", "mixed-integer") and is_free_text(present):
        features.texts[position] = cells
    else:
        _add_categories(features, position, column)
        if numbers or any(map(is_number, present)):
            features.remarks[position] = (
                "is categorical, because it holds its numbers as text or beside text; "
                "use pandas.to_numeric if they are quantities, or astype('category') if not"
            )
        elif remark := remark_on_phrases(present):
            features.remarks[position] = remark


def _add_categories(features: Features, position: int, column: pd.Series) -> None:
    codes = column.astype("category").cat.codes.to_numpy()
    features.X[:, position] = np.where(codes < 0, np.nan, codes)
    features.categorical[position] = True
