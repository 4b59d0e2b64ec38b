"""LIFT: multi-label learning with label-specific features."""

import warnings
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import euclidean_distances
from sklearn.svm import LinearSVC
from sklearn.utils import check_random_state

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._scores import squashed
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SEED, SEQUENCE, count, number
from mlknn_rw.utils._types import Array, Matrix


class _LabelSVM(NamedTuple):
    """One label's model. A constant label has no centres, and an infinite intercept."""

    centres: Array
    weights: Array
    intercept: float

    def margins(self, X: Matrix) -> Array:
        if not len(self.centres):
            return np.full(X.shape[0], self.intercept)
        return euclidean_distances(X, self.centres) @ self.weights + self.intercept


@own
class LIFT(MultiLabelClassifier):
    """For each label, a linear SVM on the distances to clusters of its positive and its negative rows.

    Both sides get `ceil(ratio * min(positives, negatives))` centres, by k-means. The features are not
    scaled. A score is the SVM's margin, squashed into [0, 1] with 0 at 0.5.

    Parameters
    ----------
    ratio : float, default=0.1
        The number of centres on each side, as a share of the smaller side's rows.
    C : float, default=1.0
        Of the SVM, which has the squared hinge loss.
    n_rounds : int, default=100
        The most rounds of k-means.
    random_state : int, RandomState or None, default=None
        Seeds k-means.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. They become indicators.

    Attributes
    ----------
    centres_ : list of ndarray of shape (n_centres, n_encoded_features)
        For each label, the centres of its positive rows and then of its negative rows.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Zhang and Wu, "LIFT: multi-label learning with label-specific features", 2015.

    Examples
    --------
    >>> X, Y = [[x] for x in [*range(9), *range(20, 29)]], [[1, 0]] * 9 + [[0, 1]] * 9
    >>> LIFT(random_state=0).fit(X, Y).predict([[1.5]]).tolist()
    [[1, 0]]
    """

    _constraints = {
        "ratio": number(0, 1, above=True),
        "C": POSITIVE,
        "n_rounds": count(),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        ratio: float = 0.1,
        *,
        C: float = 1.0,
        n_rounds: int = 100,
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.ratio = ratio
        self.C = C
        self.n_rounds = n_rounds
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit_label(self, X: Matrix, positive: Array, seed: int) -> _LabelSVM:
        # Rounded first, since 0.1 * 30 is just over 3.
        n_centres = ceil(round(self.ratio * min(positive.sum(), (~positive).sum()), 9))
        if not n_centres:
            return _LabelSVM(np.empty((0, X.shape[1])), np.empty(0), np.inf if positive.any() else -np.inf)
        clustering = KMeans(n_centres, n_init=1, max_iter=self.n_rounds, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # about repeated rows
            centres = np.vstack([clustering.fit(X[side]).cluster_centers_ for side in (positive, ~positive)])
        distances = euclidean_distances(X, centres)
        mean = distances.mean(axis=0)  # centred, since liblinear penalises the intercept
        svm = LinearSVC(C=self.C, dual=False, intercept_scaling=10).fit(distances - mean, positive)
        return _LabelSVM(centres, svm.coef_[0], svm.intercept_[0] - mean @ svm.coef_[0])

    def _fit(self, X: Matrix, Y: Array) -> None:
        if sparse.issparse(X):  # this narrows the indices to the 32 bits that k-means needs
            X = sparse.csr_matrix((X.data, X.indices, X.indptr), X.shape)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self._svms = [self._fit_label(X, label == 1, seed) for label in Y.T]
        self.centres_ = [svm.centres for svm in self._svms]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        margins = np.column_stack([svm.margins(X) for svm in self._svms])
        return squashed(margins), margins > 0
