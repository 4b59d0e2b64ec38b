"""The training rows of a learner that scores them itself, each with its group held out."""

import numpy as np

from mlknn_rw.learners._copies import find_copies
from mlknn_rw.learners.calibration._training_set import mean_labels
from mlknn_rw.utils._types import Array, Matrix


class DistinctRows:
    """Merges copies, and fills in unknown labels.

    Attributes
    ----------
    X : {ndarray, sparse matrix} of shape (n_distinct, n_features)
    targets : ndarray of shape (n_distinct, n_labels)
        The mean label of each row's copies. An unknown one is at the label's share. The known ones depart
        from the share all the more, so that a prediction keeps its expected size.
    known : ndarray of shape (n_distinct, n_labels)
        Whether any copy has that label known.
    groups : ndarray of shape (n_distinct,)
        Numbered from 0. A row that is in no group is a group of its own.
    of_input : ndarray of shape (n_rows,)
        The distinct row that each given row is a copy of.
    """

    def __init__(self, X: Matrix, Y: Array, groups: Array | None, known: Array | None) -> None:
        copies = find_copies(X, groups)
        self.X, self.of_input = X[copies.first], copies.distinct
        self.targets, weights = mean_labels(copies.distinct, Y, np.ones(Y.shape) if known is None else known)
        self.known = weights > 0
        if known is not None:
            shares = self.targets.sum(axis=0) / self.known.sum(axis=0)
            self.targets = shares + self.known * (self.targets - shares) / self.known.mean(axis=0)
        together = copies.distinct_groups()
        self.groups = (
            np.arange(len(copies.first)) if together is None else np.unique(together, return_inverse=True)[1]
        )
