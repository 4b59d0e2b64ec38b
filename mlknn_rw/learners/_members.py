"""Fits and queries the many single-label classifiers that a wrapper is made of."""

from typing import Any

import numpy as np
from sklearn.base import clone

from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._protocol import class_scores, fast_path, fit_estimator
from mlknn_rw.learners._routing import check_takes_weights
from mlknn_rw.learners.tree._c45 import SharedSorting
from mlknn_rw.utils._sharing import fast_path_cache, sharing
from mlknn_rw.utils._types import Array, Matrix


class _ConstantClassifier:
    """Predicts the only class of the training rows. Many classifiers refuse to be fitted on one class."""

    def __init__(self, classes: Array) -> None:
        self.classes_ = classes

    def predict_proba(self, X: Matrix) -> Array:
        return np.ones((X.shape[0], 1))


class MemberTrainer:
    """Fits copies of one classifier on rows of one validated X.

    With `share`, our own members that learn from all of X share their work on it, such as a search.
    """

    def __init__(self, estimator: Any, X: Matrix, metadata: Metadata, share: bool = True) -> None:
        self._estimator, self._X, self._cache = estimator, X, fast_path_cache() if share else None
        self._metadata = metadata
        if metadata.sample_weight is not None:
            check_takes_weights(estimator)
        trees = fast_path(estimator, SharedSorting)
        with sharing(self._cache):
            self._grow = trees.trainer(X) if trees else None

    def fit(self, y: Array, rows: Array | None = None) -> Any:
        """Fit one member. `y` has class numbers for all rows of X, and `rows` is a mask of those to use."""
        chosen = np.arange(len(y)) if rows is None else np.flatnonzero(rows)
        if self._metadata.sample_weight is not None:  # a class with no weight is no class
            chosen = chosen[self._metadata.sample_weight[chosen] > 0]
        y = y[chosen].astype(np.int64)
        classes = np.unique(y)
        if len(classes) < 2:
            return _ConstantClassifier(classes if len(classes) else np.array([0]))
        if self._grow is not None:
            return self._grow(chosen, classes, classes.searchsorted(y))
        member, all_rows = clone(self._estimator, safe=False), len(y) == self._X.shape[0]
        groups, weights, _ = self._metadata.take(chosen)
        with sharing(self._cache if all_rows else None):
            fit_estimator(member, self._X if all_rows else self._X[chosen], y, groups, weights)
        return member


class MemberPredictor:
    """Scores one validated X with the members that one `MemberTrainer` made.

    `share` saves time only if they all learnt from the same rows.
    """

    def __init__(self, X: Matrix, share: bool = True) -> None:
        self.n_rows: int = X.shape[0]
        self._X, self._cache = X, fast_path_cache() if share else None
        self._descend: Any = None

    def probabilities(self, member: Any, n_classes: int) -> Array:
        """Return the member's probabilities, as a (rows, n_classes) array."""
        if isinstance(member, _ConstantClassifier):
            known = member.predict_proba(self._X)
        elif trees := fast_path(member, SharedSorting):
            self._descend = self._descend or trees.predictor(self._X)
            known = self._descend(member)
        else:
            with sharing(self._cache):
                return class_scores(member, self._X, n_classes)
        probabilities = np.zeros((self.n_rows, n_classes))
        probabilities[:, member.classes_] = known
        return probabilities

    def positive(self, member: Any) -> Array:
        """A binary member's probability of class 1."""
        return self.probabilities(member, 2)[:, 1]
