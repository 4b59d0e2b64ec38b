"""Cross-validation splitters that scikit-learn lacks."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
from iterstrat.ml_stratifiers import IterativeStratification
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_consistent_length, check_random_state

from mlknn_rw.utils._java_random import JavaRandom
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_count, label_matrix


class _Splitter(BaseCrossValidator):
    def __init__(self, n_splits: int = 10, *, random_state: Any = 1) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of folds.

        Parameters
        ----------
        X, y, groups : ignored

        Returns
        -------
        int
        """
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        """Divide the rows into folds.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Only its length is used.
        y : array-like or sparse matrix of shape (n_samples, n_labels), default=None
            The labels, 0 or 1. Only `IterativeStratifiedKFold` needs them.
        groups : ignored, with a warning

        Returns
        -------
        iterator of (ndarray of shape (n_train,), ndarray of shape (n_test,))
            Each fold's training and test rows.
        """
        if groups is not None:
            warnings.warn(f"The groups parameter is ignored by {type(self).__name__}", stacklevel=2)
        check_count("n_splits", self.n_splits, 2)
        check_consistent_length(X, y)
        n_samples = X.shape[0] if hasattr(X, "shape") else len(X)
        if self.n_splits > n_samples:
            raise ValueError(f"Cannot make {self.n_splits} folds from {n_samples} rows.")
        return self._folds(n_samples, y)

    @abstractmethod
    def _folds(self, n_samples: int, y: Any) -> Iterator[tuple[Array, Array]]: ...


class MulanKFold(_Splitter):
    """The folds of Mulan's cross-validation.

    Training rows come in Mulan's shuffled order, on which ML-kNN's tied neighbours depend.

    Parameters
    ----------
    n_splits : int, default=10
    random_state : int, RandomState instance or None, default=1
        A number seeds Java's generator; Mulan's own seed is 1. Otherwise each call of `split` draws a seed
        from the instance, or from NumPy's global generator.

    Examples
    --------
    >>> [test.tolist() for _, test in MulanKFold(3).split(range(10))]
    [[6, 9, 7, 8], [4, 2, 0], [3, 1, 5]]
    """

    def _folds(self, n_samples: int, y: Any) -> Iterator[tuple[Array, Array]]:
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        order, random = np.arange(n_samples), JavaRandom(int(seed))
        for j in range(len(order) - 1, 0, -1):
            other = random.below(j + 1)
            order[j], order[other] = order[other], order[j]
        blocks = np.array_split(order, self.n_splits)
        for fold, test in enumerate(blocks):
            yield np.concatenate(blocks[:fold] + blocks[fold + 1 :]), test


class IterativeStratifiedKFold(_Splitter):
    """Folds with about equal counts of every label, the rarest label first.

    The algorithm is that of Sechidis et al.'s "On the stratification of multi-label data", from the
    iterative-stratification package. The folds' sizes can differ by more than one row.

    Parameters
    ----------
    n_splits : int, default=10
    random_state : int, RandomState instance or None, default=1
        Shuffles the rows and breaks ties. A number gives the same folds on every call of `split`.

    Examples
    --------
    >>> Y = np.array([[1, 0]] * 3 + [[0, 1]] * 6)
    >>> [Y[test].sum(axis=0).tolist() for _, test in IterativeStratifiedKFold(3).split(Y, Y)]
    [[1, 2], [1, 2], [1, 2]]
    """

    def _folds(self, n_samples: int, y: Any) -> Iterator[tuple[Array, Array]]:
        if y is None:
            raise ValueError("IterativeStratifiedKFold needs the labels: call split(X, Y).")
        Y = label_matrix(np.reshape(y, (-1, 1)) if np.ndim(y) == 1 else y).view(bool)
        random = check_random_state(self.random_state)
        order, fold_of = random.permutation(n_samples), np.empty(n_samples, dtype=int)
        # The package's function, since its splitter refuses a single label.
        fold_of[order] = IterativeStratification(Y[order], np.full(self.n_splits, 1 / self.n_splits), random)
        for fold in range(self.n_splits):
            yield np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
