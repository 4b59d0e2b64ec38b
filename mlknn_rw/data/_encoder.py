"""The scikit-learn transformer that turns a table into numbers."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted

from mlknn_rw.data._cells import as_text, flag_value
from mlknn_rw.data._encoding import Encoding
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._features import Features, choose_features, matrix_features, read_features, told_kinds
from mlknn_rw.data._matrices import by_column, dense_column, fill_values, filled
from mlknn_rw.data._table import as_pandas, frame_table, is_numbered
from mlknn_rw.data._wording import quote
from mlknn_rw.data.columns._column import NUMBER
from mlknn_rw.data.columns._guess import FREE_TEXT
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._parameters import BOOLEAN, Constrained
from mlknn_rw.utils._types import Array, Matrix


def _check_kinds(name: str, value: Any) -> None:
    if value is not None and not isinstance(value, Mapping):
        raise ValueError(f"{name} must map columns to kinds, as in {{'zip': 'category'}}, not {value!r}.")


def _as_input(X: Any) -> Any:
    """Features, a DataFrame or a matrix of numbers."""
    X = as_pandas(X)
    if isinstance(X, Features | pd.DataFrame):
        return X
    if isinstance(X, pd.Series):
        return X.to_frame()
    checked = check_array(X, accept_sparse="csr", dtype=None, ensure_all_finite="allow-nan")
    return checked if checked.dtype.kind in "biuf" else array_frame(X)


def array_frame(X: Any) -> pd.DataFrame:
    """An array that holds text, and so may have had to hold its numbers as text too."""
    frame = pd.DataFrame(np.array(X, dtype=object)).infer_objects()
    for name, column in frame.items():
        if column.dtype.kind == "O":
            with suppress(TypeError, ValueError):
                frame[name] = column.astype(np.float64)
    return frame


class TableEncoder(TransformerMixin, Constrained):
    """Turns a table into numbers, by what its training rows show.

    Columns are matched by name, and categories, tags and words by value. Each column's kind is told from
    the training rows as `read_dataset` would tell it, and an identifier is left out with a warning.

    A number stays as it is, and a vector gives its numbers. A category becomes its code, or -1 if training
    never saw it. A date or duration is scaled so that the training rows span 0 to 1. Text becomes word
    counts and tags become indicators; either makes the result sparse. A missing value gets the training
    rows' mean, or their commonest category.

    Parameters
    ----------
    kinds : dict, default=None
        For a column's name, its kind: "number", "category", "text", "date", "duration", "tags" or "vector".
    one_hot : bool, default=False
        Give each category of the training rows an indicator, for an estimator that would take codes for
        quantities. The indicators follow the other features.

    Attributes
    ----------
    kinds_ : dict
        The kind of each column that is used.
    categorical_ : ndarray of shape (n_features_out,)
        A mask of the output features that are category codes.
    sources_ : ndarray of shape (n_features_out,)
        The position of the input column that each output feature comes from.
    n_features_in_ : int
        The number of columns seen in training.
    feature_names_in_ : ndarray of shape (n_columns,)
        Their names, if X had them.

    Examples
    --------
    >>> import pandas as pd
    >>> train = pd.DataFrame({"size": [1.0, 3.0], "colour": ["red", "blue"]})
    >>> encoder = TableEncoder().fit(train)
    >>> encoder.transform(pd.DataFrame({"colour": ["red", "green"], "size": [None, 5.0]})).tolist()
    [[2.0, 1.0], [5.0, -1.0]]
    """

    _constraints = {"kinds": _check_kinds, "one_hot": BOOLEAN}

    def __init__(self, kinds: Mapping[Any, str] | None = None, *, one_hot: bool = False) -> None:
        self.kinds = kinds
        self.one_hot = one_hot

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the kinds, categories, words and fill values.

        Parameters
        ----------
        X : {DataFrame, array-like, sparse matrix} of shape (n_samples, n_columns)
            The training rows, which may also be from `Dataset.features`.
        y : None
            Ignored.

        Returns
        -------
        self : object
            The fitted encoder.
        """
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """Fit, and encode the same rows.

        Parameters
        ----------
        X : {DataFrame, array-like, sparse matrix} of shape (n_samples, n_columns)
            The training rows.
        y : None
            Ignored.

        Returns
        -------
        X : {ndarray, sparse matrix} of shape (n_samples, n_features_out)
            As from `transform`.
        """
        return self._finish(self._fit(X))

    def transform(self, X: Any) -> Matrix:
        """Encode rows.

        Parameters
        ----------
        X : {DataFrame, array-like, sparse matrix} of shape (n_queries, n_columns)
            A DataFrame may have other columns too, in any order.

        Returns
        -------
        X : {ndarray, sparse matrix} of shape (n_queries, n_features_out)
            Floats, of which none is missing. Input that needs no change may be returned without a copy.
        """
        return self._finish(self._encode(X))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the output features.

        Parameters
        ----------
        input_features : None
            Ignored. The names are those of the training columns.

        Returns
        -------
        names : ndarray of shape (n_features_out,)
            A column's name; ``column:word`` for a word, a tag or a vector's position; or ``column=value``
            for a category's indicator.
        """
        check_is_fitted(self)
        encoding, names = self._encoding, self._encoding.feature_names()
        for feature, codes in self._indicators.items():
            values = encoding.categories.get(encoding.sources[feature])
            names += [f"{names[feature]}={values[int(code)] if values else as_text(code)}" for code in codes]
        plain = (name for feature, name in enumerate(names) if feature not in self._indicators)
        return np.fromiter(plain, dtype=object)

    def _fit(self, X: Any) -> Matrix:
        """Returns what `_encode` would."""
        self._check_parameters()
        features, positions = self._read_training(_as_input(X))
        self._encoding = encoding = Encoding(features)
        self._is_declared = features.declared.issuperset(features.columns)
        if not len(encoding.sources):
            raise ValueError(
                "The training rows give no feature: their text has no words, and their lists no tags."
            )
        X = encoding.encode(features)
        self._fill_values = fill_values(X, encoding.categorical, pairwise=True)
        self._indicators: dict[int, Array] = {}
        if self.one_hot:
            columns = by_column(filled(X, self._fill_values))
            for feature in np.flatnonzero(encoding.categorical).tolist():
                self._indicators[feature] = np.unique(dense_column(columns, feature))
        coded = np.array(list(self._indicators), dtype=np.intp)
        widths = np.array(list(map(len, self._indicators.values())), dtype=np.intp)
        origins = np.r_[np.delete(np.arange(X.shape[1]), coded), np.repeat(coded, widths)]
        self.kinds_ = features.kinds
        self.categorical_ = encoding.categorical[origins] & (not self.one_hot)
        self.sources_ = positions[encoding.sources[origins]]
        return X

    def _read_training(self, X: Any) -> tuple[Features, Array]:
        """The columns to use, and their positions in X."""
        if isinstance(X, Features) and self.kinds:
            X = X.to_frame()
        elif not isinstance(X, Features | pd.DataFrame):
            X = pd.DataFrame(dense(X)) if self.kinds else X
        labels = X.names if isinstance(X, Features) else X.columns.tolist() if hasattr(X, "columns") else None
        self.__dict__.pop("feature_names_in_", None)
        if labels is not None and (
            isinstance(X, Features) or all(isinstance(label, str) for label in labels)
        ):
            self.feature_names_in_ = np.array(labels, dtype=object)
        self.n_features_in_ = X.shape[1] if labels is None else len(labels)
        self._was_array = labels is None or is_numbered(labels)
        if not isinstance(X, pd.DataFrame):
            self._positions = np.arange(self.n_features_in_)
            return X if isinstance(X, Features) else matrix_features(X, None, None), self._positions
        table = frame_table(X)
        positions, told = list(range(len(table.names))), told_kinds(table, self.kinds)
        if not hasattr(self, "feature_names_in_"):  # It is an array in all but type.
            table.chosen = frozenset(table.names)
        features, remarks, _ = choose_features(table, positions, told)
        for remark in remarks:
            if not remark.endswith(FREE_TEXT):
                warnings.warn(f"The {remark}".replace("kinds= ", "TableEncoder(kinds=...) "), stacklevel=2)
        self._positions = np.array(table.find(features.names, ""))
        return features, self._positions

    def _encode(self, X: Any) -> Matrix:
        """The features with NaN where they are missing, and with categories as codes."""
        check_is_fitted(self)
        return self._encoding.encode(self._read_queries(_as_input(X)))

    def _read_queries(self, X: Any) -> Features:
        names, columns = self._encoding.names, self._encoding.columns
        if isinstance(X, Features):
            is_alike = X.columns is columns or _shapes(X.columns) == _shapes(columns)
            if X.names == names and is_alike:
                return X
            X = X.to_frame()
        if not isinstance(X, pd.DataFrame):
            self._check_width(X.shape[1])
            if self._is_declared and len(names) == X.shape[1]:
                features = matrix_features(X, names, None)
                features.categories = self._encoding.categories
                return features
            self._check_codes()
            X = pd.DataFrame(dense(X))
        table = frame_table(X)
        found = list(map(table.position, names))
        if is_numbered(X.columns.tolist()) or (
            self._was_array and (None in found or len(table.names) != self.n_features_in_)
        ):
            self._check_width(len(table.names))
            found = self._positions.tolist()
        elif None in found:
            absent = quote(names[found.index(None)])
            raise DatasetError(f"{table.path}: the column {absent} was a feature in training, but is missing")
        positions = [position for position in found if position is not None]
        told = {position: columns.get(at, NUMBER) for at, position in enumerate(positions)}
        return read_features(table, positions, told)[0]

    def _check_codes(self) -> None:
        """A matrix such as `Dataset.X` has codes, which would be taken for categories that are new."""
        for at, values in (self._encoding.categories | self._encoding.terms).items():
            if not self._was_array and list(map(flag_value, values)) != list(range(len(values))):
                raise DatasetError(
                    f"X is a matrix of numbers, but the column {quote(self._encoding.names[at])} held "
                    "no plain numbers in training; pass a DataFrame, such as Dataset.frame"
                )

    def _check_width(self, width: int) -> None:
        if width != self.n_features_in_:
            raise ValueError(
                f"X has {width} features, but TableEncoder is expecting {self.n_features_in_} features "
                "as input."
            )

    def _finish(self, X: Matrix) -> Matrix:
        X = filled(X, self._fill_values)
        if not self._indicators:
            return X
        columns, blocks = by_column(X), []
        for feature, codes in self._indicators.items():
            values = dense_column(columns, feature)
            rows = np.flatnonzero(np.isin(values, codes))
            cells = (np.ones(len(rows)), (rows, codes.searchsorted(values[rows])))
            blocks.append(sparse.csr_matrix(cells, shape=(len(values), len(codes))))
        plain = X[:, np.delete(np.arange(X.shape[1]), list(self._indicators))]
        wide = sparse.hstack([sparse.csr_matrix(plain), *blocks], "csr")
        return wide if sparse.issparse(X) else wide.toarray()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def _shapes(columns: Mapping[int, Any]) -> dict[int, tuple[str, int | None]]:
    return {at: (column.kind, column.length) for at, column in columns.items() if column.kind != "number"}
