"""Oversampling with natural neighbours and label correlation."""

from typing import Any

import numpy as np

from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._imbalance import minority_labels, row_budget
from mlknn_rw.resampling._interpolation import interpolate
from mlknn_rw.utils._arrays import shuffled
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SCALE, SEED, SEQUENCE, TIES, number
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix

_FIRST_SEARCH = 16  # neighbours; doubled until the radius is found


def _natural_lists(index: Index) -> Array:
    """Each row's r nearest, for the first r that leaves as many rows in nobody's list as r - 1 did."""
    k = _FIRST_SEARCH
    while True:
        lists = index.nearest(k).indices
        unlisted, before = np.ones(len(index), dtype=bool), len(index)
        for r, column in enumerate(lists.T, start=1):
            unlisted[column] = False
            if unlisted.sum() == before or r == len(index) - 1:
                return lists[:, :r]
            before = unlisted.sum()
        k *= 2


def _draw_pairs(lists: Array, count: int, random: np.random.RandomState) -> tuple[Array, Array]:
    """Seeds in turn, those with the fewest mutual neighbours first, and one such neighbour of each."""
    mutual = (lists[lists] == np.arange(len(lists))[:, None, None]).any(axis=2)
    sizes = mutual.sum(axis=1)
    order = np.argsort(sizes, kind="stable")
    seeds = np.resize(order[sizes[order] > 0], count)  # never empty: the closest pair is mutual
    mutual_first = np.argsort(~mutual, axis=1, kind="stable")
    return seeds, lists[seeds, mutual_first[seeds, random.randint(sizes[seeds])]]


def _new_labels(Y: Array, seeds: Array, references: Array) -> Array:
    together = Y.T.astype(np.float64) @ Y
    np.fill_diagonal(together, 0.5)  # so a label is its own companion only if it has no other
    seed, reference = Y[seeds], Y[references]
    labels = np.zeros_like(seed)
    for label, companion in enumerate(together.argmax(axis=1)):
        agree = seed[:, label] == reference[:, label]
        labels[:, label] = np.where(agree, seed[:, label], seed[:, companion] | labels[:, companion])
    return labels


@own
class MLONC(Oversampler):
    """Makes rows between natural neighbours among the rows of each minority label.

    Natural neighbours are in each other's r nearest, r growing until no further row is reached. Minority
    labels (see `MLROS`) share the budget by their imbalance; one with a single row forfeits its part.
    Where the parents disagree on a label, the new row gets it if the seed, or the new row so far, has the
    label that most often goes with it.

    Parameters
    ----------
    sampling_ratio : float, default=0.6
        The most rows to add, as a share of those given.
    scale : {"range", "standard", None}, default=None
        Scaling of the features, for the neighbour search only, fitted on each label's rows.
    categorical_features : array-like of bool, int or str, default=None
        Features that a new row takes from its seed. The search counts their codes as numbers.
    ties : {"random", "first"}, default="random"
        Which of several equal rows becomes a neighbour or a seed: a fixed random choice, or the earliest.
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
    Liu, Zhou, Wei, Wang and Tsoumakas, Expert Systems with Applications, 2025.

    Examples
    --------
    >>> X, Y = [[x] for x in range(10)], [[1, 0]] * 8 + [[0, 1]] * 2
    >>> MLONC(random_state=0).fit_resample(X, Y)[1].sum(axis=0).tolist()
    [8, 8]
    """

    _constraints = {
        "sampling_ratio": number(),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "ties": TIES,
        "random_state": SEED,
    }

    def __init__(
        self,
        sampling_ratio: float = 0.6,
        *,
        scale: str | None = None,
        categorical_features: Any = None,
        ties: str = "random",
        random_state: Any = None,
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.random_state = random_state

    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        budget = row_budget(self.sampling_ratio, len(Y))
        nominal = self._nominal
        minority = minority_labels(Y)
        positives = Y[:, minority].sum(axis=0)
        ratios = np.maximum(positives, len(Y) - positives) / np.minimum(positives, len(Y) - positives)
        quotas = (budget * ratios / ratios.sum() + 1e-9).astype(int)
        pairs = []
        for label, quota in zip(minority, quotas, strict=True):
            bag = np.flatnonzero(Y[:, label])
            if self.ties == "random":
                bag = bag[shuffled(len(bag))]
            if quota and len(bag) > 1:
                with sharing(None):  # nobody else searches this bag
                    lists = _natural_lists(build_index(X[bag], self.scale, self._categories))
                pairs.append(bag[np.array(_draw_pairs(lists, quota, random))])
        if not pairs:
            return X[:0], Y[:0]
        seeds, references = np.hstack(pairs)
        return interpolate(X, seeds, references, nominal, random), _new_labels(Y, seeds, references)
