"""Scaling that suits both bags of words and measurements."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, StandardScaler
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import check_is_fitted, validate_data

from mlknn_rw.utils._arrays import append_columns, dense
from mlknn_rw.utils._parameters import Constrained, choice
from mlknn_rw.utils._types import Array, Matrix

_MOST_NONZERO = 0.25


class UnitScaler(TransformerMixin, Constrained):
    """Scales features so that rows have a mean squared length of 1, and one range of C suits all data.

    An indicator that is mostly 1 is inverted. Features that are non-zero in fewer than two rows, such as the
    indicators of an identifier, are dropped. If the rest are non-negative and at least three quarters zeros,
    they count as a bag of words and come out sparse. Otherwise they are centred and come out dense. How they
    were stored plays no part.

    Parameters
    ----------
    scale : {"standard", "range"}, default="standard"
        Divide each feature by its deviation, or by its range. For a bag of words, "standard" means tf-idf.

    Attributes
    ----------
    bag_of_words_ : bool
        Whether the training rows were taken for one.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> UnitScaler().fit_transform([[1.0], [3.0]]).tolist()
    [[-1.0], [1.0]]
    """

    _constraints = {"scale": choice("standard", "range")}

    def __init__(self, scale: str = "standard") -> None:
        self.scale = scale

    def _selected(self, X: Matrix) -> Matrix:
        return append_columns(X[:, self._plain], 1 - dense(X[:, self._inverted]))

    def _stored(self, X: Matrix) -> Matrix:
        return sparse.csr_matrix(X) if self.bag_of_words_ else dense(X)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the scales.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            The features.
        y : None
            Ignored.

        Returns
        -------
        self : object
            The fitted transformer.
        """
        self._check_parameters()
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        nonzero, ones = (np.asarray(mask.sum(axis=0)).ravel() for mask in (X != 0, X == 1))
        inverted = (ones == nonzero) & (2 * ones > X.shape[0])
        kept = np.where(inverted, X.shape[0] - ones, nonzero) >= 2
        kept |= not kept.any()
        self._plain, self._inverted = np.flatnonzero(kept & ~inverted), np.flatnonzero(kept & inverted)
        X = self._selected(X)
        self.bag_of_words_ = bool(X.min() >= 0 and (X != 0).sum() <= _MOST_NONZERO * np.prod(X.shape))
        kinds = (TfidfTransformer, MaxAbsScaler) if self.bag_of_words_ else (StandardScaler, MinMaxScaler)
        self._scaler = kinds[self.scale == "range"]()
        if hasattr(self._scaler, "set_output"):
            self._scaler.set_output(transform="default")  # whatever the global setting is
        X = self._scaler.fit_transform(self._stored(X))
        self._centre = 0 if self.bag_of_words_ else X.mean(axis=0)
        self._length = np.sqrt(row_norms(X - self._centre, squared=True).mean()) or 1.0
        return self

    def transform(self, X: Any) -> Matrix:
        """Scale rows.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_queries, n_features)
            The features.

        Returns
        -------
        X : {ndarray, sparse matrix} of shape (n_queries, n_features_kept)
            Sparse for a bag of words.
        """
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return (self._scaler.transform(self._stored(self._selected(X))) - self._centre) / self._length

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the columns that `transform` returns.

        Parameters
        ----------
        input_features : array-like of str, default=None
            The names of the features. None takes those seen in training, or else `x0`, `x1` and so on.

        Returns
        -------
        names : ndarray of shape (n_features_kept,)
            The inverted indicators come last, with "not" before their names.
        """
        check_is_fitted(self)
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        return np.array(
            [*names[self._plain], *(f"not {name}" for name in names[self._inverted])], dtype=object
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
