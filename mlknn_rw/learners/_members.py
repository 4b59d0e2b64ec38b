"""Fits and queries the many single-label classifiers that a problem transformation is made of."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import get_tags

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners.tree._c45 import C45
from mlknn_rw.learners.tree._tree import Cells
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import categorical_mask


class Transformation(MultiLabelClassifier):
    """A learner that hands single-label problems to copies of `estimator`, by default C4.5."""

    estimator: Any
    categorical_features: Any

    def _trainer(self, X: Matrix) -> "Trainer":
        nominal = categorical_mask(self.categorical_features, X.shape[1])
        return Trainer(C45(categorical_features=nominal) if self.estimator is None else self.estimator, X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.estimator is None or get_tags(self.estimator).input_tags.sparse
        return tags


class _OneClass:
    """Stands in where the rows have a single class, which many classifiers refuse."""

    def __init__(self, classes: Array) -> None:
        self.classes_ = classes

    def predict_proba(self, X: Matrix) -> Array:
        return np.ones((X.shape[0], 1))


class Trainer:
    """Fits copies of one classifier on rows of one validated X."""

    def __init__(self, estimator: Any, X: Matrix) -> None:
        self._estimator, self._X = estimator, X
        # Cloning, validating and sorting would cost far more than growing a small tree.
        self._prepared = estimator._prepare(X) if type(estimator) is C45 else None
        self._parameters = estimator.get_params()

    def fit(self, y: Array, rows: Array | None = None) -> Any:
        """A member. `y` has class numbers for all rows of X, and `rows` is a mask of those to use."""
        chosen = np.arange(len(y)) if rows is None else np.flatnonzero(rows)
        y = y[chosen].astype(np.int64)
        classes = np.unique(y)
        if len(classes) < 2:
            return _OneClass(classes if len(classes) else np.array([0]))
        if self._prepared is not None:
            return C45(**self._parameters)._fit_rows(
                *self._prepared, chosen, classes, classes.searchsorted(y)
            )
        # Members that get the very same X can share their work on it.
        return clone(self._estimator).fit(self._X if len(y) == self._X.shape[0] else self._X[chosen], y)


class Query:
    """Puts one validated X to the members that one `Trainer` made."""

    def __init__(self, X: Matrix) -> None:
        self.n_rows: int = X.shape[0]
        self._X = X
        self._cells: Cells | None = None

    def probabilities(self, member: Any, n_classes: int) -> Array:
        """A (rows, n_classes) array; 0 and 1 if the member gives no probabilities."""
        if type(member) is C45:
            self._cells = self._cells or member._cells(self._X)
            known = member._probabilities(self._cells)
        elif hasattr(member, "predict_proba"):
            known = member.predict_proba(self._X)
        else:
            known = member.predict(self._X)[:, None] == member.classes_
        probabilities = np.zeros((self.n_rows, n_classes))
        probabilities[:, member.classes_] = known
        return probabilities

    def positive(self, member: Any) -> Array:
        """A binary member's probability of class 1."""
        return self.probabilities(member, 2)[:, 1]
