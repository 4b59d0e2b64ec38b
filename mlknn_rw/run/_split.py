"""A fold's arrays, as a method gets them."""

from typing import NamedTuple

import numpy as np

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._encoder import TableEncoder
from mlknn_rw.run._protocols import Fold
from mlknn_rw.utils._types import Array, Matrix


class Split(NamedTuple):
    """The test labels are left out, so nothing can learn from them."""

    X_train: Matrix
    Y_train: Array  # NaN where a label is unknown
    X_test: Matrix
    encoder: TableEncoder  # fitted on the training rows
    label_names: list[str]
    groups: Array | None  # of the training rows
    weights: Array | None  # likewise
    seed: int
    is_registered: bool

    def inner(self, train: Array, test: Array) -> "Split":
        """A split of the training rows."""
        groups, weights = (
            None if values is None else values[train] for values in (self.groups, self.weights)
        )
        X = self.X_train
        return self._replace(
            X_train=X[train], Y_train=self.Y_train[train], X_test=X[test], groups=groups, weights=weights
        )


def make_split(data: Dataset, fold: Fold) -> Split:
    encoder = TableEncoder()
    X_train = encoder.fit_transform(data.features(fold.train))
    X_test = encoder.transform(data.features(fold.test)) if len(fold.test) else X_train[:0]
    groups, weights = (
        None if values is None else values[fold.train] for values in (data.groups, data.sample_weight)
    )
    weights = None if weights is None or np.all(weights == 1) else weights
    labels, names = fold.training_labels(data), list(data.label_names)
    return Split(X_train, labels, X_test, encoder, names, groups, weights, fold.seed, fold.is_registered)
