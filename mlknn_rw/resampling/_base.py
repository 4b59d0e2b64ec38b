"""What every oversampler has in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_consistent_length

from mlknn_rw.learners._features import FeatureReader
from mlknn_rw.utils._arrays import stack_rows
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix, refuse_unknown, split_unknown


def _like(given: Any, values: Matrix) -> Any:
    """`values` in the kind of container that was given."""
    if sparse.issparse(given):
        return (sparse.csr_matrix if sparse.isspmatrix(given) else sparse.csr_array)(values)
    if hasattr(given, "iloc"):
        return type(given)(values, columns=given.columns)
    return values


class Oversampler(FeatureReader, ABC):
    """Validates input once and appends rows, so that a subclass holds only how it makes them."""

    random_state: Any
    _keeps_columns = True

    @abstractmethod
    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        """Make features and labels to append, perhaps none.

        X is a float64 array or CSR matrix, Y an int8 matrix, and neither may be changed.
        """

    def fit_resample(self, X: Any, y: Any = None, *, Y: Any = None) -> tuple[Any, Any]:
        """The given rows, followed by the new ones.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_features)
            The features. A DataFrame's category, text and boolean columns are categories. The given rows
            keep their missing values; new rows are made as if those were the column's mean or commonest
            category.
        y : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_labels)
            The labels, as 0 and 1.
        Y : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_labels), default=None
            Another name for `y`.

        Returns
        -------
        X_resampled : {ndarray, sparse matrix, DataFrame} of shape (n_resampled, n_features)
            Sparse input comes back as CSR, and a DataFrame as a DataFrame with a fresh index.
        y_resampled : {ndarray, sparse matrix, DataFrame} of shape (n_resampled, n_labels)
            Likewise.
        """
        if (y is None) == (Y is None):
            raise TypeError("fit_resample takes the labels once, as y or as Y.")
        y = Y if y is None else y
        refuse_unknown(self, split_unknown(y)[1])
        features, labels = self._read_training(X)[0], label_matrix(y)
        check_consistent_length(features, labels)
        random = check_random_state(self.random_state)
        new_features, new_labels = self._new_rows(self._fill(features), labels, random)
        labels = np.vstack([labels, new_labels]).astype(getattr(y, "dtype", int))
        return self._like_given(X, stack_rows([features, new_features])), _like(y, labels)

    def _like_given(self, X: Any, features: Matrix) -> Any:
        if (table := self._table_of(features, X)) is None:
            return _like(X, features)
        return table if hasattr(X, "columns") else table.to_numpy()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        return tags
