"""Oversampling around reliable minority rows."""

from typing import Any

import numpy as np

from mlknn_rw.neighbors._ties import count_labels
from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._imbalance import draw_in_turn, row_budget
from mlknn_rw.resampling._interpolation import interpolate
from mlknn_rw.resampling._neighbors import neighbor_lists, random_neighbors
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SCALE, SEED, SEQUENCE, TIES, count, number
from mlknn_rw.utils._types import Array, Matrix


@own
class DRSMOTE(Oversampler):
    """Makes rows near the reliable rows of the minority labels, with the same labels as their seeds.

    This is a reconstruction from the method's abstract. The rule for reliability, the budget, the region
    and all defaults are our own choices, so it may differ from the authors' method.

    A row is reliable for a label if a neighbour has it too. Labels take turns as in `MLROS`. A new row
    lies between its seed and a random neighbour, at most halfway if that neighbour lacks the label.

    Parameters
    ----------
    sampling_ratio : float, default=0.1
        The most rows to add, as a share of those given.
    n_neighbors : int, default=5
        It shrinks to the rows available.
    scale : {"range", "standard", None}, default="range"
        Scaling of numeric features, for the neighbour search only.
    categorical_features : array-like of bool, int or str, default=None
        Features that are compared for equality, and taken whole from one parent.
    ties : {"random", "first"}, default="random"
        Which of several equally near rows is the neighbour: a fixed random choice, or the earliest.
    random_state : int, RandomState or None, default=None
        Seeds the draws.

    Attributes
    ----------
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Gong, Wu, Zhou and Chen, Information Sciences 690, 2025.

    Examples
    --------
    >>> X, Y = [[x] for x in range(10)], [[1, 0]] * 8 + [[0, 1]] * 2
    >>> DRSMOTE(random_state=0).fit_resample(X, Y)[1][10:].tolist()
    [[0, 1]]
    """

    _constraints = {
        "sampling_ratio": number(),
        "n_neighbors": count(),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "ties": TIES,
        "random_state": SEED,
    }

    def __init__(
        self,
        sampling_ratio: float = 0.1,
        *,
        n_neighbors: int = 5,
        scale: str | None = "range",
        categorical_features: Any = None,
        ties: str = "random",
        random_state: Any = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.n_neighbors = n_neighbors
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.random_state = random_state

    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        budget = row_budget(self.sampling_ratio, len(Y))
        nominal = self._nominal
        neighbors = neighbor_lists(X, self.n_neighbors, self.scale, nominal, self.ties)
        reliable = (Y == 1) & (count_labels(neighbors, Y) > 0)
        seeds, labels = draw_in_turn(Y, reliable, budget, random)
        if len(seeds) == 0:
            return X[:0], Y[:0]
        references = random_neighbors(neighbors, seeds, random)
        reach = np.where(Y[references, labels] == 1, 1.0, 0.5)
        # A nominal feature switches as often as a numeric one moves on average.
        return interpolate(X, seeds, references, nominal, random, reach, reach / 2), Y[seeds]
