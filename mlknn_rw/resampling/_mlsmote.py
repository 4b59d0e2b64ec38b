"""Multi-label synthetic minority oversampling."""

from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._ties import count_labels
from mlknn_rw.resampling._base import Oversampler
from mlknn_rw.resampling._imbalance import minority_labels, row_budget
from mlknn_rw.resampling._interpolation import interpolate
from mlknn_rw.resampling._neighbors import neighbor_lists, random_neighbors
from mlknn_rw.utils._arrays import stack_rows
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SCALE, SEED, SEQUENCE, TIES, choice, count, number, unless
from mlknn_rw.utils._sharing import sharing
from mlknn_rw.utils._types import Array, Matrix


@kernel
def _fill_modes(bag: Array, groups: Array, columns: Array, out: Array) -> None:
    """Give each row of `out` its group's commonest value in each of `columns`; the lowest on a tie."""
    for i in range(len(groups)):
        for column in columns:
            mode, most = np.inf, 0
            for j in groups[i]:
                value, count = bag[j, column], 0
                for other in groups[i]:
                    count += bag[other, column] == value
                if count > most or (count == most and value < mode):
                    mode, most = value, count
                if 2 * most > groups.shape[1]:
                    break
            out[i, column] = mode


def _filled_columns(rows: Matrix) -> tuple[Array, Array]:
    """The columns that are not all zero, and their values as a dense array."""
    if sparse.issparse(rows):
        columns = np.unique(rows.indices[rows.data != 0])
        return columns, rows[:, columns].toarray()
    columns = np.flatnonzero(rows.any(axis=0))
    return columns, rows.take(columns, axis=1)


def _widen(values: Array, columns: Array, like: Matrix) -> Matrix:
    """The inverse of `_filled_columns`."""
    shape = (len(values), like.shape[1])
    if sparse.issparse(like):
        narrow = sparse.csr_array(values)
        return type(like)((narrow.data, columns[narrow.indices], narrow.indptr), shape=shape)
    rows = np.zeros(shape)
    rows[:, columns] = values
    return rows


@own
class MLSMOTE(Oversampler):
    """Makes one row from each row of each minority label, towards a neighbour that has the label too.

    Minority labels (see `MLROS`) are taken in order, and the rows made for one count among the rows of
    the next. A label with a single row is passed over.

    Parameters
    ----------
    n_neighbors : int, default=5
        It shrinks to the label's other rows.
    sampling_ratio : float, default=None
        The rows to add, as a share of those given. None makes the one pass of the published method. A
        number takes as many passes over the given rows as it needs, and a random part of the last.
    label_rule : {"half", "majority", "union", "intersection"}, default="half"
        A new row gets the labels held by at least half (as in Mulan), more than half, any or all of the
        seed and its neighbours.
    scale : {"range", "standard", None}, default="range"
        Scaling of numeric features, for the neighbour search only, fitted on each label's rows.
    categorical_features : array-like of bool, int or str, default=None
        Features that are compared for equality, and take the commonest value of the seed and neighbours.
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
    Charte, Rivera, del Jesus and Herrera, "MLSMOTE: Approaching imbalanced multilabel learning through
    synthetic instance generation", 2015.

    Examples
    --------
    >>> X, Y = [[x] for x in range(10)], [[1, 0]] * 8 + [[0, 1]] * 2
    >>> MLSMOTE(random_state=0).fit_resample(X, Y)[1][10:].tolist()
    [[0, 1], [0, 1]]
    """

    _constraints = {
        "n_neighbors": count(),
        "sampling_ratio": unless(None, number()),
        "label_rule": choice("half", "majority", "union", "intersection"),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "ties": TIES,
        "random_state": SEED,
    }

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        sampling_ratio: float | None = None,
        label_rule: str = "half",
        scale: str | None = "range",
        categorical_features: Any = None,
        ties: str = "random",
        random_state: Any = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.sampling_ratio = sampling_ratio
        self.label_rule = label_rule
        self.scale = scale
        self.categorical_features = categorical_features
        self.ties = ties
        self.random_state = random_state

    def _new_rows(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        features, labels = self._one_pass(X, Y, random)
        if self.sampling_ratio is None or len(labels) == 0:
            return features, labels
        passes, wanted = [(features, labels)], row_budget(self.sampling_ratio, len(Y))
        while wanted > len(labels):
            wanted -= len(labels)
            features, labels = self._one_pass(X, Y, random)
            passes.append((features, labels))
        kept = np.sort(random.choice(len(labels), wanted, replace=False))
        passes[-1] = features[kept], labels[kept]
        return stack_rows([part for part, _ in passes]), np.vstack([part for _, part in passes])

    def _one_pass(self, X: Matrix, Y: Array, random: np.random.RandomState) -> tuple[Matrix, Array]:
        nominal = self._nominal
        minority = minority_labels(Y)
        relevant = np.flatnonzero(Y[:, minority].any(axis=1))
        X, Y = X[relevant], Y[relevant]
        for label in minority:
            rows = np.flatnonzero(Y[:, label])
            if len(rows) > 1:
                columns, bag = _filled_columns(X[rows])
                features, labels = self._from_bag(bag, Y[rows], nominal[columns], random)
                X, Y = stack_rows([X, _widen(features, columns, X)]), np.vstack([Y, labels])
        return X[len(relevant) :], Y[len(relevant) :]

    def _from_bag(
        self, bag: Array, Y: Array, nominal: Array, random: np.random.RandomState
    ) -> tuple[Array, Array]:
        with sharing(None):  # nobody else searches this bag
            neighbors = neighbor_lists(bag, self.n_neighbors, self.scale, nominal, self.ties)
        seeds = np.arange(len(bag))
        features = interpolate(bag, seeds, random_neighbors(neighbors, seeds, random), nominal, random)
        groups = np.column_stack([seeds, neighbors])
        _fill_modes(bag, groups, np.flatnonzero(nominal), features)
        size = groups.shape[1]
        needed = {"half": (size + 1) // 2, "majority": size // 2 + 1, "union": 1, "intersection": size}
        return features, (count_labels(groups, Y) >= needed[self.label_rule]).astype(np.int8)
