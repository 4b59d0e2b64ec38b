"""Cross-validation splitters that scikit-learn lacks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from mlknn_rw.utils._java_random import JavaRandom
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_count, label_matrix


class _Splitter(BaseCrossValidator):
    def __init__(self, n_splits: int = 10, *, random_state: int = 1) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def _rows(self, X: Any) -> int:
        rows = np.shape(X)[0]
        check_count("n_splits", self.n_splits, 2)
        if self.n_splits > rows:
            raise ValueError(f"Cannot make {self.n_splits} folds from {rows} rows.")
        return rows


class MulanKFold(_Splitter):
    """The folds of Mulan's cross-validation, whose seed is 1.

    Training rows come in Mulan's shuffled order, on which ML-kNN's tied neighbours depend.

    Examples
    --------
    >>> [test.tolist() for _, test in MulanKFold(3).split(range(10))]
    [[6, 9, 7, 8], [4, 2, 0], [3, 1, 5]]
    """

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        order, random = np.arange(self._rows(X)), JavaRandom(self.random_state)
        for j in range(len(order) - 1, 0, -1):
            other = random.below(j + 1)
            order[j], order[other] = order[other], order[j]
        blocks = np.array_split(order, self.n_splits)
        for fold, test in enumerate(blocks):
            yield np.concatenate(blocks[:fold] + blocks[fold + 1 :]), test


class IterativeStratifiedKFold(_Splitter):
    """Folds with about equal counts of every label, by scikit-multilearn's iterative stratification."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        from skmultilearn.model_selection import IterativeStratification

        # Given a seed, that class shuffles the rows and never maps them back. Without one it breaks
        # ties with NumPy's global generator.
        order = np.random.RandomState(self.random_state).permutation(self._rows(X))
        state = np.random.get_state()
        np.random.seed(self.random_state)
        try:
            stratifier = IterativeStratification(self.n_splits, order=1)
            folds = list(stratifier.split(order[:, None], label_matrix(y)[order]))
        finally:
            np.random.set_state(state)
        for train, test in folds:
            yield np.sort(order[train]), np.sort(order[test])
