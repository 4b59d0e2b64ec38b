"""A multi-label dataset in memory."""

import copy
import hashlib
import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._arguments import feature_table, group_codes, label_matrix, row_weights
from mlknn_rw.data._encoding import Encoding
from mlknn_rw.data._errors import DatasetError, DatasetUnavailable
from mlknn_rw.data._features import Features
from mlknn_rw.data._like import VERSION
from mlknn_rw.data._table import Table, as_pandas
from mlknn_rw.data._wording import counted, some_names
from mlknn_rw.data.columns._column import KINDS
from mlknn_rw.data.labels._unknown import Unknown
from mlknn_rw.utils._pairing import paired
from mlknn_rw.utils._types import Array, Matrix

__all__ = ["Dataset", "DatasetError", "DatasetUnavailable", "Provenance"]

_BUILT_ON_REQUEST = ("X", "frame", "feature_names", "_encoding")
_REPLACEABLE = ("name", "n_train", "notices", "citation", "groups", "sources", "sample_weight")
_ADJECTIVES = {"number": "numeric", "category": "categorical"}


@dataclass
class Provenance:
    """How a dataset was read."""

    identifiers: list[str] = field(default_factory=list)
    # As `LabelMatrix.form`, the argument, and `Table.layout`.
    form: dict[str, Any] = field(default_factory=dict)
    unknown: Unknown = None
    layout: dict[str, Any] = field(default_factory=dict)
    # With like=: the file as it was, and the first dataset's features unless only its schema was given.
    table: Table | None = None
    first: Features | None = None


class Dataset:
    """Features and labels, checked and normalised.

    Parameters
    ----------
    name : str
        What tables and messages call it.
    X : array, DataFrame or sparse matrix of shape (n_samples, n_features)
        A DataFrame's columns are read as `read_dataset` reads a file's.
    Y : array, DataFrame or sparse matrix of shape (n_samples, n_labels)
        0/1, -1/+1 or boolean; or a Series of tags, as text such as ``"comedy, drama"`` or as lists. Kept as a
        dense 0/1 integer array. A NaN or a masked cell is an unknown label, which is kept as 0.
    categorical : boolean mask of shape (n_features,), optional
        By default a DataFrame's categories, or none.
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
        The columns of a matrix that count a word. An encoder keeps only those that its training rows use.
    known : boolean array of shape (n_samples, n_labels), optional
        False where a label is unknown. By default that is where `Y` is NaN or masked.
    sample_weight : array-like of shape (n_samples,), optional
        The weight of each row.
    kinds : dict, optional
        As in `read_dataset`.

    Raises
    ------
    DatasetError
        If the shapes or the indexes disagree, a feature is infinite, or a label is not binary.

    Examples
    --------
    >>> Dataset("toy", [[0.5], [1.5]], [[True, False], [True, True]])
    Dataset('toy': 2 rows, 1 features, 2 labels)
    """

    def __init__(
        self,
        name: str,
        X: Any,
        Y: Any,
        categorical: Any = None,
        feature_names: Sequence[str] | None = None,
        label_names: Sequence[str] | None = None,
        n_train: int | None = None,
        notices: tuple[str, ...] = (),
        citation: str | None = None,
        groups: Any = None,
        sources: tuple[Path, ...] = (),
        word_columns: Any = None,
        known: Any = None,
        sample_weight: Any = None,
        kinds: Mapping[Any, str] | None = None,
    ) -> None:
        self.name, self.n_train, self.citation, self.sources = name, n_train, citation, sources
        try:
            given = {"Y": Y, "known": known, "groups": groups, "sample_weight": sample_weight}
            Y, known, self.groups, self.sample_weight = (
                as_pandas(paired(*item, X)) for item in given.items()
            )
            self._features, remarks, identifiers = feature_table(
                as_pandas(X), feature_names, categorical, word_columns, kinds
            )
            self.Y, self.known, self.label_names, form, on_labels = label_matrix(Y, label_names, known)
        except (TypeError, ValueError) as error:
            raise DatasetError(f"{name}: {error}") from None
        self._provenance = Provenance(identifiers, form)
        self.notices = (*notices, *(f"{name}: {remark}" for remark in [*remarks, *on_labels]))
        self._check_rows()
        for notice in self.notices[len(notices) :]:
            warnings.warn(notice, stacklevel=2)

    def _check_rows(self) -> None:
        rows = len(self._features)
        try:
            if rows != len(self.Y):
                raise ValueError(f"X has {rows} rows but Y has {len(self.Y)}")
            if self.n_train is not None and not 0 < self.n_train < rows:
                raise ValueError(f"n_train is {self.n_train}; it must be from 1 to {rows - 1}")
            self.groups = None if self.groups is None else group_codes(self.groups, rows)
            self.sample_weight = None if self.sample_weight is None else row_weights(self.sample_weight, rows)
            self.sources = tuple(map(Path, self.sources))
        except (TypeError, ValueError) as error:
            raise DatasetError(f"{self.name}: {error}") from None

    def __repr__(self) -> str:
        (rows, labels), features = self.Y.shape, len(self._features.names)
        return f"Dataset({self.name!r}: {rows} rows, {features} features, {labels} labels)"

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in _BUILT_ON_REQUEST}

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The feature columns, each with the dtype of its kind. Give it to an estimator."""
        return self._features.to_frame()

    @property
    def kinds(self) -> dict[str, str]:
        """The kind of each column of `frame`."""
        return self._features.kinds

    @property
    def identifiers(self) -> list[str]:
        """The columns that were left out because they name the rows."""
        return list(self._provenance.identifiers)

    @property
    def original(self) -> pd.DataFrame | None:
        """After ``read_dataset(..., like=...)``, every row and column as the file has it; otherwise None."""
        return None if self._provenance.table is None else self._provenance.table.to_frame()

    @property
    def schema(self) -> dict[str, Any]:
        """What ``read_dataset(..., like=...)`` needs of this dataset, as JSON values."""
        features, unknown = self._features, self._provenance.unknown
        schema = {
            "version": VERSION,
            "features": features.names,
            "kinds": {features.names[at]: column.to_json() for at, column in features.columns.items()},
            "labels": self.label_names,
            "form": self._provenance.form,
            "unknown": {str(k): v for k, v in unknown.items()} if isinstance(unknown, Mapping) else unknown,
            "layout": self._provenance.layout,
        }
        return json.loads(json.dumps(schema))

    @cached_property
    def X(self) -> Matrix:
        """The features as float64: a C-ordered array, or CSR with sorted indices.

        A category is its index, a time is in milliseconds, and a missing value is NaN. The words and
        categories are those of all the rows, or of the dataset that was given as `like`.
        """
        return self._encoding.encode(self._features)

    @cached_property
    def feature_names(self) -> list[str]:
        """The names of the columns of `X`."""
        return self._encoding.feature_names()

    @property
    def categorical(self) -> Array:
        """A mask of the columns of `X` that are category codes."""
        return self._encoding.categorical

    @property
    def word_columns(self) -> Array:
        """A mask of the columns of `X` that count a word."""
        return self._encoding.words

    @cached_property
    def _encoding(self) -> Encoding:
        if (features := self._reference()) is None:
            raise DatasetError(
                f"{self.name}: a schema has no categories or words, so X would not match the first one's; "
                "use frame, or pass that Dataset as like="
            )
        return Encoding(features, as_read=True)

    def _reference(self) -> Features | None:
        """The features that give `X` its categories and words."""
        if self._provenance.first is not None:
            return self._provenance.first
        needs_them = not {"category", "text", "tags"}.isdisjoint(
            c.kind for c in self._features.columns.values()
        )
        return None if self._provenance.table is not None and needs_them else self._features

    def features(self, rows: Any = None) -> Features:
        """Copy some rows of `frame`, in the form that `TableEncoder` reads fastest.

        Parameters
        ----------
        rows : array of int or bool, or slice, optional
            By default all of them.

        Returns
        -------
        object
            Good only as the input of a `TableEncoder`. Unlike `frame`, it is quick for a wide sparse matrix.
        """
        return self._features.take(slice(None) if rows is None else rows)

    def take(self, rows: Any) -> "Dataset":
        """Keep some rows.

        Parameters
        ----------
        rows : array of int or bool, or slice
            The rows, in the order wanted.

        Returns
        -------
        Dataset
            With no fixed split.
        """
        data = copy.copy(self)
        data._features, data.Y, data.known = self.features(rows), self.Y[rows], self.known[rows]
        groups, weights = (None if v is None else v[rows] for v in (self.groups, self.sample_weight))
        return data.replace(n_train=None, groups=groups, sample_weight=weights)

    def replace(self, **changes: Any) -> "Dataset":
        """Change what is said about the rows.

        Parameters
        ----------
        **changes : dict
            Any of `name`, `n_train`, `notices`, `citation`, `groups`, `sources` and `sample_weight`.

        Returns
        -------
        Dataset
            It shares the features and the labels with this one.
        """
        if wrong := [key for key in changes if key not in _REPLACEABLE]:
            raise TypeError(f"replace cannot change {wrong[0]}; make a new Dataset")
        data = copy.copy(self)
        vars(data).update(changes)
        data._check_rows()
        return data

    def digest(self) -> str:
        """Hash all that a fit or a score can depend on. The name, the notices and the files play no part.

        Returns
        -------
        str
            32 hexadecimal digits, which are the same in every process.
        """
        features, X = self._features, self._features.matrix
        kinds = {at: column.kind for at, column in features.columns.items()}
        parts = [
            *([X.data, X.indices.astype(np.int64), X.indptr.astype(np.int64)] if sparse.issparse(X) else [X]),
            *(values.tolist() if values.dtype == object else values for values in features.wide.values()),
            [features.names, sorted(kinds.items()), sorted(features.categories.items())],
            list(map(sorted, (features.declared, features.ordered, features.counts))),
            *(np.packbits(self.Y.astype(bool)), np.packbits(self.known), self.groups, self.sample_weight),
            [self.label_names, self.n_train and int(self.n_train)],
        ]
        state = hashlib.sha256()
        for part in parts:
            if isinstance(part, np.ndarray):
                state.update(np.ascontiguousarray(part).data)
                part = part.shape
            state.update(json.dumps(part).encode())
        return state.hexdigest()[:32]

    def describe(self) -> str:
        """Say what was read: the rows, the labels, and the columns of each kind.

        Returns
        -------
        str
            A few lines, of which the first starts with the name.
        """
        (rows, labels), features = self.Y.shape, self._features
        by_kind: dict[str, list[str]] = {kind: [] for kind in KINDS}
        for at, name in enumerate(features.names):
            by_kind[features.columns[at].kind if at in features.columns else "number"].append(name)
        by_kind = {kind: names for kind, names in by_kind.items() if names}
        counts = ", ".join(f"{len(names)} {_ADJECTIVES.get(kind, kind)}" for kind, names in by_kind.items())
        split = f" ({self.n_train} training, {rows - self.n_train} test)" if self.n_train else ""
        groups = "" if self.groups is None else f" in {counted(self.groups.max() + 1, 'group')}"
        weights = "" if self.sample_weight is None else " with weights"
        columns = counted(len(features.names), "feature column" if features.wide else "feature")
        unknown = "" if self.known.all() else f" ({1 - self.known.mean():.1%} unknown)"
        per_row = self.Y.sum() / rows
        if self.identifiers:
            by_kind["identifier, left out"] = self.identifiers
        lines = [
            f"{self.name}: {counted(rows, 'row')}{split}{groups}{weights}, {columns} ({counts})",
            f"{counted(labels, 'label')}{unknown}, {per_row:.2f} per row: {some_names(self.label_names)}",
            *(f"{kind}: {some_names(names)}" for kind, names in by_kind.items()),
        ]
        return "\n".join(lines)
