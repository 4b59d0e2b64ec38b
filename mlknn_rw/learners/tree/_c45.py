"""The C4.5 decision tree, as in Weka's J48."""

from collections.abc import Callable
from copy import copy
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets

from mlknn_rw.learners._features import FeatureReader
from mlknn_rw.learners.tree._features import SortedFeatures, sort_features
from mlknn_rw.learners.tree._growing import grow
from mlknn_rw.learners.tree._tree import (
    Cells,
    Tree,
    cells_of,
    collapse,
    compact,
    count_classes,
    last_nodes,
    prune,
)
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, SEQUENCE, count, number
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import refuse_unknown, split_unknown


@own
class C45(ClassifierMixin, FeatureReader):
    """The C4.5 decision tree, with the rules and defaults of Weka's J48.

    Unlike scikit-learn's tree it splits by gain ratio, gives a nominal feature one branch for each
    value, and prunes by estimated errors. Unlike J48 it fills a missing value in, and does not split its
    row among the branches. Sample weights are not supported.

    Parameters
    ----------
    confidence : float, default=0.25
        The confidence factor of pruning, above 0 and at most 0.5. Smaller values prune more.
    min_samples_leaf : int, default=2
        A split needs two branches with at least this many rows.
    pruned : bool, default=True
        Whether to prune. A subtree that saves no training error is removed either way.
    categorical_features : array-like of bool, int or str, default=None
        The nominal features: a mask, column numbers or column names. Each distinct value is a category. A
        row with a category that training never saw stops at the node that asks for it.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, in the order of the columns of `predict_proba`.
    n_leaves_ : int
        The number of leaves, empty ones included.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    J. R. Quinlan, "C4.5: Programs for Machine Learning", Morgan Kaufmann, 1993.

    Examples
    --------
    >>> from mlknn_rw import C45
    >>> X = [[0], [0], [1], [1], [2], [2]]
    >>> tree = C45(categorical_features=[0]).fit(X, ["a", "a", "b", "b", "a", "a"])
    >>> tree.predict([[1], [2]]).tolist(), tree.n_leaves_
    (['b', 'a'], 3)
    """

    _constraints = {
        "confidence": number(0, 0.5, above=True),
        "min_samples_leaf": count(),
        "pruned": BOOLEAN,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        confidence: float = 0.25,
        *,
        min_samples_leaf: int = 2,
        pruned: bool = True,
        categorical_features: Any = None,
    ) -> None:
        self.confidence = confidence
        self.min_samples_leaf = min_samples_leaf
        self.pruned = pruned
        self.categorical_features = categorical_features

    def fit(self, X: Any, y: Any) -> Self:
        """Grow and prune the tree.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_samples, n_features)
            The features. A DataFrame's category, text and boolean columns are categories. A missing value
            gets its column's mean, or its commonest category.
        y : array-like of shape (n_samples,)
            The classes.

        Returns
        -------
        self : object
            The fitted tree.
        """
        refuse_unknown(self, split_unknown(y)[1])
        X, y = self._read_training(X, y)
        check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        return self._fit_rows(*self._sorted(self._fill(X)), np.arange(len(y)), classes, codes)

    def _fast_path(self) -> "SharedSorting":
        return SharedSorting(self)

    def _sorted(self, X: Matrix) -> tuple[SortedFeatures, Cells]:
        nominal = self._nominal
        return shared(
            (X,), ("c45", nominal.tobytes()), lambda: (sort_features(X, nominal), cells_of(X, nominal))
        )

    def _fit_rows(
        self, features: SortedFeatures, X: Cells, rows: Array, classes: Array, codes: Array
    ) -> Self:
        """Learn from distinct `rows` of X, whose classes are `classes[codes]`. Checks nothing."""
        y = np.zeros(len(X.row_start) - 1, dtype=np.int64)
        y[rows] = codes
        *nodes, errors = grow(features, rows, y, len(classes), int(self.min_samples_leaf))
        tree = Tree(*nodes)
        collapse(tree, errors)
        if self.pruned:
            confidence = float(self.confidence)
            by_class = rows[np.argsort(codes, kind="stable")]
            prune(tree, X, by_class, y, confidence, -NormalDist().inv_cdf(confidence))
        self._tree = compact(tree)
        self._counts = count_classes(self._tree, last_nodes(self._tree, X, rows), codes, len(classes))
        self.classes_ = classes
        self.n_leaves_ = int(np.count_nonzero(self._tree.n_children == 0))
        return self

    def _cells(self, X: Matrix) -> Cells:
        return cells_of(X, self._nominal.copy())

    def _probabilities(self, X: Cells) -> Array:
        counts = self._counts[last_nodes(self._tree, X, np.arange(len(X.row_start) - 1))]
        return counts / counts.sum(axis=1, keepdims=True)

    def predict_proba(self, X: Any) -> Array:
        """The unsmoothed class frequencies of each row's leaf.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        probabilities : ndarray of shape (n_queries, n_classes)
            In the order of `classes_`.
        """
        X = self._read_queries(X)
        return self._probabilities(self._cells(X))

    def predict(self, X: Any) -> Array:
        """The most frequent class of each row's leaf; the first of them on a tie.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The features. Categories and missing values are read as in training.

        Returns
        -------
        y : ndarray of shape (n_queries,)
            The classes.
        """
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


class SharedSorting:
    """The fast path of C4.5: many trees on one X, which is validated and sorted once.

    Doing that for each would cost far more than growing a small tree.
    """

    def __init__(self, tree: C45) -> None:
        self._tree = tree

    def trainer(self, X: Matrix) -> Callable[[Array, Array, Array], C45]:
        """Fits copies of the tree on distinct `rows` of X, whose classes are `classes[codes]`."""
        template = copy(self._tree)
        prepared = template._sorted(template._read_training(X)[0])
        return lambda rows, classes, codes: copy(template)._fit_rows(*prepared, rows, classes, codes)

    def predictor(self, X: Matrix) -> Callable[[C45], Array]:
        """Gives `predict_proba(X)` of any tree from the same trainer as this one."""
        cells = self._tree._cells(X)
        return lambda tree: tree._probabilities(cells)
