"""LibMultiLabel's linear model, as an estimator that is quiet, repeatable and on one thread."""

from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners._scores import squashed
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SEQUENCE
from mlknn_rw.utils._types import Array, Matrix


@own
class LibMultiLabelLinear(MultiLabelClassifier):
    """LibMultiLabel's `train_1vsrest`: for each label, LIBLINEAR's SVM with the squared hinge loss.

    It uses the primal solver, since the dual one draws random numbers that cannot be seeded. A score is the
    margin, squashed into [0, 1] with 0 at 0.5. It needs the extra `libmultilabel`.

    Parameters
    ----------
    C : float, default=1.0
        The cost of an error, as in LIBLINEAR.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. They become indicators.

    Attributes
    ----------
    coef_ : ndarray of shape (n_labels, n_features)
        Each label's weights.
    intercept_ : ndarray of shape (n_labels,)
        Each label's bias.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> LibMultiLabelLinear(C=10).get_params()["C"]
    10
    """

    _packages = ("libmultilabel", "liblinear")
    _constraints = {"C": POSITIVE, "categorical_features": SEQUENCE}

    def __init__(self, C: float = 1.0, *, categorical_features: Any = None) -> None:
        self.C = C
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, Y: Array) -> None:
        from libmultilabel.linear import train_1vsrest

        X, options = sparse.csr_matrix(X, copy=True), f"-s 2 -B 1 -e 0.0001 -c {self.C}"
        # One label at a time, or it spreads them over all cores, whatever its options say.
        models = [
            train_1vsrest(sparse.csr_matrix(label[:, None]), X, options=options, verbose=False)
            for label in Y.T
        ]
        weights = np.hstack([np.asarray(model.weights) for model in models])
        self.coef_, self.intercept_ = weights[:-1].T, weights[-1]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        margins = X @ self.coef_.T + self.intercept_
        return squashed(margins), margins > 0
