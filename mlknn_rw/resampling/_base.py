"""What every oversampler has in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_consistent_length, validate_data

from mlknn_rw.utils._arrays import stack_rows
from mlknn_rw.utils._parameters import Constrained
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import label_matrix


def _like(given: Any, values: Matrix) -> Any:
    """`values` in the kind of container that was given."""
    if sparse.issparse(given):
        return (sparse.csr_matrix if sparse.isspmatrix(given) else sparse.csr_array)(values)
    if hasattr(given, "iloc"):
        return type(given)(values, columns=given.columns)
    return values


class Oversampler(Constrained, ABC):
    """Validates input once and appends rows, so that a subclass holds only how it makes them."""

    random_state: Any

    @abstractmethod
    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        """Make features and labels to append, perhaps none.

        X is a float64 array or CSR matrix, Y an int8 matrix, and neither may be changed.
        """

    def fit_resample(self, X: Any, Y: Any) -> tuple[Any, Any]:
        """The given rows, followed by the new ones. Y is a (rows, labels) matrix of 0 and 1.

        Sparse input comes back as CSR, and a DataFrame as a DataFrame with a fresh index.
        """
        self._check_parameters()
        features = validate_data(self, X, accept_sparse="csr", dtype=np.float64, order="C")
        labels = label_matrix(Y)
        check_consistent_length(features, labels)
        new_features, new_labels = self._new_rows(features, labels, check_random_state(self.random_state))
        labels = np.vstack([labels, new_labels]).astype(getattr(Y, "dtype", int))
        return _like(X, stack_rows([features, new_features])), _like(Y, labels)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        return tags
