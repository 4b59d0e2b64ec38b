"""Multi-label random oversampling."""

from typing import Any

import numpy as np

from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._imbalance import draw_in_turn, row_budget
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SEED, SEQUENCE, number
from mlknn_rw.utils._types import Array, Matrix


@own
class MLROS(Oversampler):
    """Copies random rows of the minority labels, which take turns until they are no longer rare.

    A label's imbalance ratio is the largest label count over its own. It is a minority label if that is
    above the mean ratio.

    Parameters
    ----------
    sampling_ratio : float, default=0.1
        The most rows to add, as a share of those given.
    random_state : int, RandomState or None, default=None
        Seeds the draws.
    categorical_features : array-like of bool, int or str, default=None
        Features whose missing values a copy fills with the commonest category, not the mean.

    Attributes
    ----------
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Charte, Rivera, del Jesus and Herrera, "Addressing imbalance in multilabel classification: Measures
    and random resampling algorithms", 2015.

    Examples
    --------
    >>> X, Y = [[x] for x in range(10)], [[1, 0]] * 9 + [[0, 1]]
    >>> X_new, Y_new = MLROS(random_state=0).fit_resample(X, Y)
    >>> X_new[10:].tolist(), Y_new[10:].tolist()
    ([[9.0]], [[0, 1]])
    """

    _constraints = {
        "sampling_ratio": number(),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        sampling_ratio: float = 0.1,
        *,
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        rows, _ = draw_in_turn(Y, Y, row_budget(self.sampling_ratio, len(Y)), random)
        return X[rows], Y[rows]
