"""Checks and normalises what is given to `Dataset`. A fault is a ValueError that names the argument."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._features import Features, choose_features, matrix_features, told_kinds
from mlknn_rw.data._matrices import first_infinite
from mlknn_rw.data._table import Origins, Table, frame_table
from mlknn_rw.data.columns._column import CATEGORY, NUMBER
from mlknn_rw.data.labels._tags import decode_tags
from mlknn_rw.data.labels._unknown import MASK, POSITIVE, UnknownRule
from mlknn_rw.data.labels._values import holds_tags
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import STRUCTURES


def feature_table(
    X: Any, names: Sequence[str] | None, categorical: Any, word_columns: Any, kinds: Mapping[Any, str] | None
) -> tuple[Features, list[str], list[str]]:
    """The typed table, remarks on it, and the identifiers that were left out."""
    if isinstance(X, Features):
        return X, [], []
    if isinstance(X, pd.DataFrame | pd.Series):
        X = X.to_frame() if isinstance(X, pd.Series) else X
    elif not sparse.issparse(X):
        try:
            X = np.ma.filled(np.ma.asarray(X, dtype=np.float64), np.nan)
        except (TypeError, ValueError) as error:
            raise ValueError(f"X is not a table of numbers ({error})") from None
    _require_table("X", X.shape, "features")
    width = X.shape[1]
    given_names = column_names("feature_names", names, X, "x", width)
    coded = None if categorical is None else _mask("categorical", categorical, width)
    if isinstance(X, pd.DataFrame):
        table = _table("X", X if names is None else X.set_axis(given_names, axis=1))
    else:
        features = matrix_features(X, given_names, coded)
        if infinite := first_infinite(features.matrix):
            raise ValueError(f"X[{infinite[0]}, {infinite[1]}] is infinite")
        if np.any(word_columns):
            features.counts = frozenset(np.flatnonzero(_mask("word_columns", word_columns, width)).tolist())
        if not kinds:
            return features, [], []
        table = Table(
            given_names,
            Origins([Path("X")], [range(len(features))], "row"),
            features.matrix,
            chosen=frozenset(given_names),
        )
    told = {}
    if coded is not None:
        dtypes = X.dtypes.tolist() if isinstance(X, pd.DataFrame) else [X.dtype] * width
        told = {
            at: CATEGORY if coded[at] else NUMBER
            for at in range(width)
            if coded[at] or dtypes[at].kind in "biuf"
        }
    return choose_features(table, list(range(width)), told | told_kinds(table, kinds))


def label_matrix(
    Y: Any, names: Sequence[str] | None, known: Any
) -> tuple[Array, Array, list[str], dict[str, Any], list[str]]:
    """The labels as 0 and 1, which of them are known, their names, the form that they had, and remarks."""
    form: dict[str, Any] = {}
    remarks: list[str] = []
    if isinstance(known, pd.DataFrame) and isinstance(Y, pd.DataFrame):
        if set(known.columns) != set(Y.columns):
            raise ValueError("known and Y have different columns")
        known = known[Y.columns]
    if (table := _tag_table(Y)) is not None:
        labels = decode_tags(table, 0, UnknownRule(None, table.path, lenient=True))
        if names is not None and labels.form["shape"] != "vector":
            raise ValueError("Y holds tags, which name the labels; leave out label_names")
        Y = np.ma.masked_array(labels.outcomes == POSITIVE, labels.outcomes == MASK)
        names, form, remarks = labels.names if names is None else names, labels.form, table.notices
    values, known = _binary(Y, known)
    return values, known, column_names("label_names", names, Y, "y", values.shape[1]), form, remarks


def _table(what: str, frame: pd.DataFrame) -> Table:
    return frame_table(frame, Origins([Path(what)], [range(len(frame))], "position"))


def _tag_table(Y: Any) -> Table | None:
    if isinstance(Y, list) and all(isinstance(row, STRUCTURES) for row in Y):
        are_tags = len(set(map(len, Y))) > 1 or any(isinstance(row, set | dict) for row in Y)
        Y = pd.Series(Y, dtype=object) if are_tags else Y
    frame = Y.to_frame(Y.name or "tags") if isinstance(Y, pd.Series) else Y
    if not isinstance(frame, pd.DataFrame) or frame.shape[1] != 1 or frame.dtypes.iloc[0].kind != "O":
        return None
    table = _table("Y", frame)
    has_words = any(cell.isalpha() and cell not in ("True", "False") for cell in table.text(0))
    return table if has_words or holds_tags(table, 0, UnknownRule(None, table.path)) else None


def _binary(Y: Any, given: Any) -> tuple[Array, Array]:
    masked = np.ma.getmask(Y) if np.ma.isMaskedArray(Y) else False
    Y = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    _require_table("Y", Y.shape, "labels")
    known = ~(pd.isna(Y) | masked)
    if given is not None:
        if np.asarray(given).dtype != bool or np.shape(given) != Y.shape:
            raise ValueError(f"known must be a boolean matrix of the shape of Y, {Y.shape}")
        known &= np.asarray(given)
    if Y.dtype == bool:
        return (known & Y).astype(np.int64, order="C"), np.ascontiguousarray(known)
    try:
        Y = Y if Y.dtype.kind in "iuf" else np.where(known, Y, np.nan).astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Y is not a table of 0 and 1 ({error})") from None
    # Beside 0 and 1, a -1 usually means "unknown", so it is negative only where there is no 0.
    negative = 0 if (known & (Y == 0)).any() else -1
    wrong = np.argwhere(known & (Y != 1) & (negative != Y))
    if len(wrong):
        row, column = wrong[0]
        raise ValueError(
            f"Y[{row}, {column}] is {Y[row, column]}; labels must be all 0/1 or all -1/+1, or NaN if unknown"
        )
    return (known & (Y == 1)).astype(np.int64, order="C"), np.ascontiguousarray(known)


def group_codes(groups: Any, rows: int) -> Array:
    if isinstance(groups, str) or np.ndim(groups) == 0 or len(groups) != rows:
        raise ValueError(f"groups must have one value for each of the {rows} rows")
    codes = pd.factorize(pd.Series(groups), sort=True)[0].astype(np.int64)
    if codes.min() < 0:
        raise ValueError(f"groups[{codes.argmin()}] is missing; every row needs a group")
    return codes


def row_weights(given: Any, rows: int) -> Array:
    weights = pd.to_numeric(np.ravel(given), errors="coerce").astype(np.float64)
    if np.shape(given) != (rows,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError(f"sample_weight must have a number of 0 or more for each of the {rows} rows")
    return weights


def column_names(what: str, given: Sequence[str] | None, table: Any, prefix: str, count: int) -> list[str]:
    names = getattr(table, "columns", None) if given is None else given
    if names is None:
        return [f"{prefix}{position}" for position in range(count)]
    if len(names) != count:
        raise ValueError(f"{what} has {len(names)} names for {count} columns")
    return [str(name) for name in names]


def _mask(what: str, given: Any, features: int) -> Array:
    mask = np.asarray(given)
    if mask.dtype != bool or mask.shape != (features,):
        raise ValueError(f"{what} must be a boolean mask of the {features} features")
    return mask


def _require_table(what: str, shape: tuple[int, ...], columns: str) -> None:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"{what} has shape {shape}; it must be (rows, {columns}), with at least one of each")
