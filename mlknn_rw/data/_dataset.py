"""A multi-label dataset in memory, and the errors of getting one."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._cells import is_number
from mlknn_rw.data._frames import as_text, frame_features
from mlknn_rw.data._tags import tag_matrix
from mlknn_rw.data._wording import counted
from mlknn_rw.utils._types import Array, Matrix

_LABELS_SHOWN = 12
_LONGEST_NAME = 40


class DatasetError(ValueError):
    """A dataset is malformed. The message is one line with the file, the place and the cause."""


class DatasetUnavailable(DatasetError):
    """A dataset cannot be had. The message is one line that says what to do."""


def _not_given() -> Any:
    """The default of a field that `__post_init__` fills in."""
    return None


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features and labels, checked and normalised.

    Parameters
    ----------
    name : str
        What tables and messages call it.
    X : array, DataFrame or sparse matrix of shape (n_samples, n_features)
        Kept as a C-ordered float64 array, or as CSR with sorted indices. A category is its index, and a
        missing value is NaN. A DataFrame's text columns are coded in sorted order, except that free text
        becomes word counts, which makes `X` sparse and wider. Its times become milliseconds.
    Y : array, DataFrame or sparse matrix of shape (n_samples, n_labels)
        0/1, -1/+1 or boolean; or a Series of tags, as text such as ``"comedy, drama"`` or as lists. Kept as a
        dense 0/1 integer array. A NaN or a masked cell is an unknown label, which is kept as 0.
    categorical : boolean mask of shape (n_features,), optional
        By default a DataFrame's text and category columns, or none.
    feature_names, label_names : lists of str, optional
        By default a DataFrame's columns, or x0, x1, ... and y0, y1, ...
    n_train : int, optional
        The number of leading rows that are the training part of a fixed split.
    notices : tuple of str
        What was changed or assumed in reading it, one line each.
    citation : str, optional
        The work to cite for the data.
    groups : array-like of shape (n_samples,), optional
        Any values; rows with the same one belong together. Kept as integer codes, in sorted order.
    sources : tuple of Path
        Every file that it was read from.
    word_columns : boolean mask of shape (n_features,), optional
        The features that are word counts made from free text.
    known : boolean array of shape (n_samples, n_labels), optional
        False where a label is unknown. By default that is where `Y` is NaN or masked.

    Raises
    ------
    DatasetError
        If the shapes disagree, a feature is infinite, or a label is not binary.

    Examples
    --------
    >>> Dataset("toy", [[0.5], [1.5]], [[True, False], [True, True]])
    Dataset('toy': 2 rows, 1 features, 2 labels)
    """

    name: str
    X: Matrix
    Y: Array
    categorical: Array = field(default_factory=_not_given)
    feature_names: list[str] = field(default_factory=_not_given)
    label_names: list[str] = field(default_factory=_not_given)
    n_train: int | None = None
    notices: tuple[str, ...] = ()
    citation: str | None = None
    groups: Array | None = None
    sources: tuple[Path, ...] = ()
    word_columns: Array = field(default_factory=_not_given)
    known: Array = field(default_factory=_not_given)

    def __post_init__(self) -> None:
        try:
            fields = self._normalised_fields()
        except (TypeError, ValueError) as error:
            raise DatasetError(f"{self.name}: {error}") from None
        for notice in fields["notices"][len(self.notices) :]:
            warnings.warn(notice, stacklevel=3)
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        rows, features = self.X.shape
        return f"Dataset({self.name!r}: {rows} rows, {features} features, {self.Y.shape[1]} labels)"

    def describe(self) -> str:
        """Say what was read: rows, features by type, label names and labels per row.

        Returns
        -------
        str
            Two lines, of which the first starts with the name.
        """
        rows, features = self.X.shape
        categorical, words = int(self.categorical.sum()), int(self.word_columns.sum())
        kinds = {"numeric": features - categorical - words, "categorical": categorical, "word counts": words}
        by_kind = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
        split = f" ({self.n_train} training, {rows - self.n_train} test)" if self.n_train else ""
        groups = "" if self.groups is None else f" in {counted(self.groups.max() + 1, 'group')}"
        unknown = "" if self.known.all() else f" ({1 - self.known.mean():.1%} unknown)"
        names = [" ".join(name.split()) for name in self.label_names]
        names = [name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..." for name in names]
        if len(names) > _LABELS_SHOWN:
            names = [*names[: _LABELS_SHOWN - 2], "...", names[-1]]
        return (
            f"{self.name}: {counted(rows, 'row')}{split}{groups}, "
            f"{counted(features, 'feature')} ({by_kind})\n"
            f"{counted(self.Y.shape[1], 'label')}{unknown}, {self.Y.sum() / rows:.2f} per row: "
            f"{', '.join(names)}"
        )

    def _normalised_fields(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in ("X", "feature_names", "categorical", "word_columns")}
        remarks: list[str] = []
        if isinstance(self.X, pd.DataFrame | pd.Series) and self.X.size:
            given, remarks = self._frame_fields(pd.DataFrame(self.X))
        X = _features(given["X"])
        Y, label_names = self.Y, self.label_names
        if cells := _tag_cells(Y):
            if label_names is not None:
                raise ValueError("Y holds tags, which name the labels; leave out label_names")
            try:
                Y, label_names, on_tags = tag_matrix(cells)
            except ValueError as error:
                raise ValueError(f"Y {error}") from None
            remarks += [f"Y {remark}" for remark in on_tags]
        Y, known = _labels(Y, self.known)
        rows, features = X.shape
        if rows != len(Y):
            raise ValueError(f"X has {rows} rows but Y has {len(Y)}")
        if self.n_train is not None and not 0 < self.n_train < rows:
            raise ValueError(f"n_train is {self.n_train}; it must be from 1 to {rows - 1}")
        # `replace(data, X=...)` may change the columns without a word about an empty mask.
        words = given["word_columns"] if np.any(given["word_columns"]) else None
        return {
            "X": X,
            "Y": Y,
            "known": known,
            "categorical": _mask("categorical", given["categorical"], features),
            "feature_names": _names("feature_names", given["feature_names"], self.X, "x", features),
            "label_names": _names("label_names", label_names, self.Y, "y", Y.shape[1]),
            "notices": (*self.notices, *(f"{self.name}: {remark}" for remark in remarks)),
            "groups": None if self.groups is None else _group_codes(self.groups, rows),
            "sources": tuple(map(Path, self.sources)),
            "word_columns": _mask("word_columns", words, features),
        }

    def _frame_fields(self, frame: pd.DataFrame) -> tuple[dict[str, Any], list[str]]:
        width = frame.shape[1]
        names = _names("feature_names", self.feature_names, frame, "x", width)
        categorical = None if self.categorical is None else _mask("categorical", self.categorical, width)
        fields, remarks = frame_features(frame, names, categorical).finish("drop it from the DataFrame")
        if np.any(self.word_columns) and not fields["word_columns"].any():
            fields["word_columns"] = self.word_columns
        return fields, remarks


def _mask(what: str, given: Any, features: int) -> Array:
    mask = np.zeros(features, dtype=bool) if given is None else np.asarray(given)
    if mask.dtype != bool or mask.shape != (features,):
        raise ValueError(f"{what} must be a boolean mask of the {features} features")
    return mask


def _group_codes(groups: Any, rows: int) -> Array:
    if isinstance(groups, str) or np.ndim(groups) == 0 or len(groups) != rows:
        raise ValueError(f"groups must have one value for each of the {rows} rows")
    codes = pd.factorize(pd.Series(groups), sort=True)[0].astype(np.int64)
    if codes.min() < 0:
        raise ValueError(f"groups[{codes.argmin()}] is missing; every row needs a group")
    return codes


def _features(X: Any) -> Matrix:
    if sparse.issparse(X):
        X = sparse.csr_matrix(X, dtype=np.float64, copy=True)
        X.sum_duplicates()
        X.eliminate_zeros()
    else:
        try:
            X = np.ascontiguousarray(X, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise ValueError(f"X is not a table of numbers ({error})") from None
    _require_table("X", X.shape, "features")
    if np.isinf(X.data if sparse.issparse(X) else X).any():
        rows, columns = (abs(X) == np.inf).nonzero()
        raise ValueError(f"X[{rows[0]}, {columns[0]}] is infinite")
    return X


def _tag_cells(Y: Any) -> list[str] | None:
    if isinstance(Y, pd.DataFrame) and Y.shape[1] == 1:
        Y = Y.iloc[:, 0]
    if not isinstance(Y, pd.Series) or Y.dtype.kind != "O":
        return None
    cells = as_text(Y)
    is_plain = all(cell in ("", "True", "False") or (is_number(cell) and "," not in cell) for cell in cells)
    return None if is_plain else cells


def _labels(Y: Any, given: Any) -> tuple[Array, Array]:
    """The labels as 0 and 1, and which of them are known."""
    masked = np.ma.getmask(Y) if np.ma.isMaskedArray(Y) else False
    Y = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    _require_table("Y", Y.shape, "labels")
    known = ~(pd.isna(Y) | masked)
    # `replace(data, Y=...)` may change the shape without a word about a mask that hides nothing.
    if given is not None and not np.all(given):
        if np.asarray(given).dtype != bool or np.shape(given) != Y.shape:
            raise ValueError(f"known must be a boolean matrix of the shape of Y, {Y.shape}")
        known &= np.asarray(given)
    try:
        Y = Y if Y.dtype.kind in "biuf" else np.where(known, Y, np.nan).astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Y is not a table of 0 and 1 ({error})") from None
    # Beside 0 and 1, a -1 usually means "unknown", so it is negative only where there is no 0.
    negative = 0 if (known & (Y == 0)).any() else -1
    wrong = np.argwhere(known & (Y != 1) & (negative != Y))
    if len(wrong):
        row, column = wrong[0]
        raise ValueError(f"Y[{row}, {column}] is {Y[row, column]}; labels must be all 0/1 or all -1/+1")
    return np.ascontiguousarray(known & (Y == 1), dtype=np.int64), np.ascontiguousarray(known)


def _require_table(what: str, shape: tuple[int, ...], columns: str) -> None:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"{what} has shape {shape}; it must be (rows, {columns}), with at least one of each")


def _names(what: str, given: Sequence[str] | None, table: Any, prefix: str, count: int) -> list[str]:
    names = getattr(table, "columns", None) if given is None else given
    if names is None:
        return [f"{prefix}{position}" for position in range(count)]
    if len(names) != count:
        raise ValueError(f"{what} has {len(names)} names for {count} columns")
    return [str(name) for name in names]
