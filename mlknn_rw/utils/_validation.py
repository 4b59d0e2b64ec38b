"""Checks of labels and parameters that learners and samplers have in common."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.utils._types import Array

STRUCTURES = (list, tuple, set, frozenset, np.ndarray, dict)


def _refuse_label_lists(y: Any) -> None:
    if (
        isinstance(y, list | tuple | pd.Series)
        and len({len(row) for row in y if isinstance(row, STRUCTURES)}) > 1
    ):
        raise ValueError(
            "y has a list of labels for each row, but must be a (rows, labels) matrix of 0 and 1. "
            "Dataset(name, X, y).Y is that matrix, and MultiLabelBinarizer makes one too."
        )


def split_unknown(y: Any) -> tuple[Any, Array | None]:
    """The labels with 0 in each cell that is NaN, None or masked, and a mask of the other cells.

    If every cell is known, they are returned as they are, with None for the mask.
    """
    if y is None or (sparse.issparse(y) and not np.isnan(y.tocoo().data).any()):
        return y, None
    _refuse_label_lists(y)
    values = y.toarray() if sparse.issparse(y) else np.asarray(y)
    unknown = pd.isna(values) | (np.ma.getmaskarray(y) if np.ma.isMaskedArray(y) else False)
    if not np.any(unknown):
        return y, None
    return np.where(unknown, 0, values.astype(object) if values.dtype.kind in "SU" else values), ~unknown


def refuse_unknown(estimator: object, known: Array | None) -> None:
    if known is not None:
        cell = ", ".join(map(str, np.argwhere(~known)[0]))
        raise ValueError(
            f"{type(estimator).__name__} cannot learn from unknown labels, and y[{cell}] is NaN or masked. "
            "Given a matrix of labels, LabelAdaptiveKNN, BinaryRelevance and TunedThresholds can."
        )


def label_matrix(Y: Any) -> Array:
    """Y as a dense, C-ordered int8 matrix of 0 and 1."""
    if np.ma.is_masked(Y):
        raise ValueError("Labels must be 0 or 1, but some are masked.")
    Y = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    if Y.ndim != 2:
        raise ValueError(f"Y must be a (rows, labels) matrix, but its shape is {Y.shape}.")
    if Y.dtype.kind in "OSU":
        for (row, label), value in np.ndenumerate(Y):
            if isinstance(value, str | bytes):
                raise ValueError(
                    f"Labels must be the numbers 0 and 1, but they are text: Y[{row}, {label}] is "
                    f"{Y.item(row, label)!r}. Convert them, as with Y.astype(int)."
                )
    binary = (Y == 0) | (Y == 1)
    if not binary.all():
        row, label = np.argwhere(~binary)[0]
        raise ValueError(f"Labels must be 0 or 1, but Y[{row}, {label}] is {Y[row, label]}.")
    return np.array(Y, dtype=np.int8, order="C")


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_count(name: str, value: Any, minimum: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")


def check_number(name: str, value: Any, low: float = 0, high: float = np.inf, *, above: bool = False) -> None:
    """A finite number from `low` to `high`; with `above`, `low` itself is refused."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else np.nan
    if not (np.isfinite(number) and low <= number <= high) or (above and number == low):
        interval = f"{'(' if above else '['}{low}, {high}{')' if high == np.inf else ']'}"
        raise ValueError(f"{name} must be a number in {interval}, not {value!r}.")
