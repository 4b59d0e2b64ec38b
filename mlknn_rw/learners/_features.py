"""How every learner and sampler reads its features."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from mlknn_rw.data._cells import STRUCTURES
from mlknn_rw.data._encoder import TableEncoder, array_frame
from mlknn_rw.data._matrices import fill_values, filled
from mlknn_rw.data._table import as_pandas
from mlknn_rw.data.columns._column import NUMBER_DTYPES
from mlknn_rw.learners._categories import categorical_mask, is_by_name
from mlknn_rw.utils._arrays import canonical, dense
from mlknn_rw.utils._parameters import Constrained
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._types import Array, Matrix

_FEATURES: dict[str, Any] = {
    "accept_sparse": "csr",
    "dtype": np.float64,
    "order": "C",
    "ensure_all_finite": "allow-nan",
}


def _as_table(X: Any, may_hold_text: bool) -> pd.DataFrame | None:
    """X as a DataFrame if it is one, or if it is a matrix that holds text."""
    X = as_pandas(X)
    if isinstance(X, pd.DataFrame):
        return X
    if not may_hold_text or sparse.issparse(X) or np.ndim(X) != 2 or np.asarray(X).dtype.kind not in "OU":
        return None
    return array_frame(X)


def _refuse_label_lists(y: Any) -> None:
    if (
        isinstance(y, list | tuple | pd.Series)
        and len({len(row) for row in y if isinstance(row, STRUCTURES)}) > 1
    ):
        raise ValueError(
            "y has a list of labels for each row, but must be a (rows, labels) matrix of 0 and 1. "
            "Dataset(name, X, y).Y is that matrix, and MultiLabelBinarizer makes one too."
        )


def _without_duplicates(X: Matrix) -> Matrix:
    """scipy would otherwise sort and merge the caller's entries in place."""
    return type(X)(canonical(X)) if sparse.issparse(X) and not X.has_canonical_format else X


class FeatureReader(Constrained):
    """Gives a subclass X as a float64 array or CSR matrix, with nothing missing.

    A DataFrame goes through `_table_encoder`, so one of its columns may give many features or none. After
    `_read_training`, `_sources` has the column that each feature comes from, and `_nominal` masks the
    categorical features. `_categories` masks those among them that are categories by their kind or by name,
    and whose codes must therefore never count as numbers.
    """

    categorical_features: Any = None
    _table_encoder: Any
    # Whether each column must give exactly one feature, so that rows can be turned back into a table.
    _keeps_columns = False

    def _declared_categories(self) -> list[Any]:
        """Every `categorical_features` that speaks of the columns of X."""
        return [] if self.categorical_features is None else [self.categorical_features]

    def _mask(self, *declared: Any) -> Array:
        """The features that come from the declared columns."""
        return self._column_mask(declared)[self._sources]

    def _column_mask(self, declared: Iterable[Any]) -> Array:
        masks = [categorical_mask(features, self.n_features_in_, self._columns) for features in declared]
        return np.any([np.zeros(self.n_features_in_, dtype=bool), *masks], axis=0)

    @property
    def _names(self) -> list[str] | None:
        """Those of the features, if X was a table."""
        return self._table_encoder and self._table_encoder.get_feature_names_out().tolist()

    def _feature_names(self, given: Any) -> list[str] | None:
        """`_names`, or else those that the caller gives for the columns of X."""
        if given is not None and len(given) != self.n_features_in_:
            raise ValueError(f"feature_names has {len(given)} names for {self.n_features_in_} features.")
        return self._names if given is None else np.array(given, dtype=object)[self._sources].tolist()

    def _read_training(self, X: Any, y: Any = "no_validation", **y_checks: Any) -> tuple[Matrix, Any]:
        """Check the parameters, X and y, and learn how to read X. Missing values are left for `_fill`."""
        self._check_parameters()
        _refuse_label_lists(y)
        declared, has_y = self._declared_categories(), not (isinstance(y, str) and y == "no_validation")
        table = _as_table(X, bool(declared))
        self._columns = list(table.columns) if table is not None and hasattr(X, "columns") else None
        self._table_encoder = None
        if table is None:
            checked = validate_data(self, X, y, **_FEATURES, **y_checks)
            self._sources = np.arange(self.n_features_in_)
        else:
            validate_data(self, table, y, skip_check_array=True)
            X, checks = (
                self._encode_training(table, self._column_mask(declared)),
                {"estimator": self, **_FEATURES},
            )
            checked = check_X_y(X, y, **checks, **y_checks) if has_y else check_array(X, **checks)
            self._sources = self._table_encoder.sources_
        X, y = checked if has_y else (checked, None)
        X = _without_duplicates(X)

        self._categories = self._mask(*filter(is_by_name, declared))
        self._categories |= table is not None and self._table_encoder.categorical_
        self._nominal = self._categories | self._mask(self.categorical_features)
        by_mode = self._nominal | self._mask(*declared)
        self._fill_values = shared((X,), ("fill values", by_mode.tobytes()), lambda: fill_values(X, by_mode))
        return X, y

    def _encode_training(self, table: pd.DataFrame, declared: Array) -> Matrix:
        kinds = {}
        for name, dtype, is_declared in zip(table.columns, table.dtypes, declared, strict=True):
            # Declared numbers are codes already.
            if is_declared or self._keeps_columns:
                is_numeric = dtype.kind in "iuf" or isinstance(dtype, pd.SparseDtype)
                holds_numbers = is_numeric or (not is_declared and infer_dtype(table[name]) in NUMBER_DTYPES)
                kinds[name] = "number" if holds_numbers else "category"
        self._table_encoder = TableEncoder(kinds)
        return self._table_encoder._fit(table)

    def _fill(self, X: Matrix) -> Matrix:
        return filled(X, self._fill_values)

    def _read_queries(self, X: Any) -> Matrix:
        check_is_fitted(self)
        if self._table_encoder is None:
            X = validate_data(self, as_pandas(X), reset=False, **_FEATURES)
        else:
            if _as_table(X, False) is None:
                check_array(X, accept_sparse=True, dtype=None, ensure_all_finite=False, estimator=self)
                validate_data(self, X, reset=False, skip_check_array=True)
            X = check_array(self._table_encoder._encode(X), estimator=self, input_name="X", **_FEATURES)
        return self._fill(_without_duplicates(X))

    def _table_of(self, features: Matrix, X: Any) -> pd.DataFrame | None:
        """With `_keeps_columns`: the rows of X, which `features` starts with, and then its other rows.

        None if X has no categories to restore.
        """
        table = _as_table(X, True) if self._table_encoder else None
        if table is None or not self._table_encoder.categorical_.any():
            return None
        coded = dense(features)
        result = pd.DataFrame(coded, columns=table.columns)
        for at in np.flatnonzero(self._table_encoder.categorical_):
            codes, first_rows = np.unique(coded[: len(table), at], return_index=True)
            rows = first_rows[codes.searchsorted(coded[len(table) :, at])]
            result.isetitem(at, table.iloc[np.r_[: len(table), rows], at].reset_index(drop=True))
        return result

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags
