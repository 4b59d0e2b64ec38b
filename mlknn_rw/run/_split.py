"""A fold's arrays, as a method gets them. This file's source is part of every stored key."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.impute import SimpleImputer

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.run._protocols import Fold
from mlknn_rw.utils._types import Array, Matrix


class Split(NamedTuple):
    """The test labels are left out, so nothing can learn from them."""

    X_train: Matrix
    Y_train: Array
    X_test: Matrix
    categorical: Array
    label_names: list[str]
    groups: Array | None  # of the training rows
    seed: int

    def inner(self, train: Array, test: Array) -> "Split":
        """A split of the training rows."""
        X, groups = self.X_train, None if self.groups is None else self.groups[train]
        return self._replace(X_train=X[train], Y_train=self.Y_train[train], X_test=X[test], groups=groups)


def _impute(parts: list[Matrix], categorical: Array) -> None:
    """Missing values get the training rows' mean, or for a category their commonest value."""
    fill = np.zeros(len(categorical))
    for strategy, columns in (("mean", ~categorical), ("most_frequent", categorical)):
        if columns.any():
            imputer = SimpleImputer(strategy=strategy, keep_empty_features=True)
            fill[columns] = imputer.fit(parts[0][:, columns]).statistics_
    for part in parts:
        if sparse.issparse(part):
            np.copyto(part.data, fill[part.indices], where=np.isnan(part.data))
        else:
            np.copyto(part, fill, where=np.isnan(part))


def known_columns(data: Dataset, fold: Fold) -> Array:
    """All features but the words that no training row has: those would come from the test rows."""
    if not data.word_columns.any():
        return np.arange(data.X.shape[1])
    occurs = np.asarray((data.X[fold.train] != 0).sum(axis=0)).ravel() > 0
    return np.flatnonzero(occurs | ~data.word_columns)


def make_split(data: Dataset, fold: Fold) -> Split:
    X, columns = data.X if sparse.issparse(data.X) else np.asarray(data.X), known_columns(data, fold)
    X, categorical = X if len(columns) == X.shape[1] else X[:, columns], np.asarray(data.categorical)[columns]
    # An unpickled dtype is not NumPy's own object; validation would then copy, which defeats sharing.
    parts: list[Matrix] = [X[rows].astype(np.float64) for rows in (fold.train, fold.test)]
    if np.isnan(X.data if sparse.issparse(X) else X).any():
        _impute(parts, categorical)
    groups = None if data.groups is None else data.groups[fold.train]
    labels = fold.training_labels(data.Y)
    return Split(parts[0], labels, parts[1], categorical, list(data.label_names), groups, fold.seed)
