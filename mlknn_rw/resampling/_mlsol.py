"""Oversampling by local label imbalance."""

from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._ties import count_labels
from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._imbalance import row_budget
from mlknn_rw.resampling._interpolation import interpolate
from mlknn_rw.resampling._neighbors import neighbor_lists, random_neighbors
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SCALE, SEED, SEQUENCE, TIES, count, number
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix

# For each type of minority entry, how far towards the other parent a new row still takes its value.
_SAFE, _BORDERLINE, _RARE, _OUTLIER = 0.5, 0.75, np.inf, -np.inf


def _seed_weights(minority: Array, opposed: Array) -> Array:
    difficulty = np.where(minority & (opposed < 1), opposed, 0)
    totals = difficulty.sum(axis=0)
    return (difficulty[:, totals > 0] / totals[totals > 0]).sum(axis=1)


def _reaches(minority: Array, opposed: Array, neighbors: Array) -> Array:
    reach = np.select([opposed < 0.3, opposed < 0.7, opposed < 1], [_SAFE, _BORDERLINE, _RARE], _OUTLIER)
    beside_safe = count_labels(neighbors, (minority & (reach == _SAFE)).astype(np.int8)) > 0
    return np.where((reach == _RARE) & beside_safe, _BORDERLINE, reach)


def _lengths(differences: Matrix, factor: Array, nominal: Array) -> Array:
    """The length of each row of differences, under the distance of the neighbour search."""
    squares = differences.power(2) if sparse.issparse(differences) else differences**2
    return np.sqrt(
        squares @ np.where(nominal, 0, factor**2) + (differences != 0) @ nominal.astype(np.float64)
    )


@own
class MLSOL(Oversampler):
    """Makes rows near those whose minority labels are hardest to learn from their neighbours.

    A label's minority value is its rarer one. Seeds are drawn by how many of their neighbours oppose
    their minority values, outliers aside. A new row lies between its seed and a random neighbour. Where
    those disagree on a label, the minority value reaches farther the more isolated its holder is.

    Parameters
    ----------
    sampling_ratio : float, default=0.3
        The rows to add, as a share of those given. The default is that of the authors' experiments.
    n_neighbors : int, default=5
        It shrinks to the rows available.
    scale : {"range", "standard", None}, default="range"
        Scaling of numeric features, for distances only.
    categorical_features : array-like of bool, int or str, default=None
        Features that are compared for equality, and taken whole from either parent.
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
    Liu and Tsoumakas, "Synthetic oversampling of multi-label data based on local label distribution", 2019.

    Examples
    --------
    >>> X, Y = [[x] for x in range(10)], [[1, 0]] * 7 + [[0, 1]] * 3
    >>> MLSOL(random_state=0).fit_resample(X, Y)[0].shape
    (13, 1)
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
        sampling_ratio: float = 0.3,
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
        k = neighbors.shape[1]
        minority = np.equal(Y, 2 * Y.sum(axis=0) <= len(Y))
        opposed = (k - count_labels(neighbors, minority.astype(np.int8))) / max(k, 1)
        weights = _seed_weights(minority, opposed)
        if budget == 0 or not weights.any():
            return X[:0], Y[:0]

        seeds = random.choice(len(Y), budget, p=weights / weights.sum())
        references = random_neighbors(neighbors, seeds, random)
        features = interpolate(X, seeds, references, nominal, random, switch=0.5)

        factor = Scaler(X, self.scale).factor
        to_seed, to_reference = (
            _lengths(features - X[rows], factor, nominal) for rows in (seeds, references)
        )
        # Where the parents agree, either choice gives their common value.
        seed_holds = minority[seeds]
        holder = np.where(seed_holds, seeds[:, None], references[:, None])
        other = np.where(seed_holds, references[:, None], seeds[:, None])
        to_holder = np.where(seed_holds, to_seed[:, None], to_reference[:, None])
        total = (to_seed + to_reference)[:, None]
        position = np.divide(to_holder, total, out=np.full(holder.shape, 0.5), where=total > 0)
        reach = np.take_along_axis(_reaches(minority, opposed, neighbors), holder, 0)
        return features, np.take_along_axis(Y, np.where(position <= reach, holder, other), 0)
