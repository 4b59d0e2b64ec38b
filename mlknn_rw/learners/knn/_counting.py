"""Learners whose score depends only on how many neighbours have the label."""

from mlknn_rw.learners._base import BuiltInClassifier
from mlknn_rw.learners.knn._count_tables import CountTables
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.utils._types import Array, Matrix


class CountingClassifier(BuiltInClassifier):
    """What ML-kNN and BRkNN have in common."""

    n_neighbors: int
    ties: str
    scale: str | None
    search: str

    def _fit(self, X: Matrix, Y: Array) -> None:
        self._learn(build_index(X, self.scale, self._nominal, self.search), Y)

    def _learn(self, index: Index, Y: Array) -> None:
        self._index, self._Y = index, Y

    def _fast_path(self) -> "SharedIndex | None":
        return SharedIndex(self) if self.search == "exact" and self.scale is None else None


class SharedIndex:
    """The fast path of ML-kNN and BRkNN: they search an index that their wrapper has scaled or extended.

    If `tabulates`, a model takes exactly the k first neighbours, so that a table can stand for it.
    """

    def __init__(self, estimator: CountingClassifier) -> None:
        self._estimator, self.tabulates = estimator, estimator.ties == "first"

    def fit(self, index: Index, X: Matrix, Y: Array) -> None:
        """Fit the estimator on X and Y, with `index` over the rows of X in place of its own."""
        self._estimator._learn(index, self._estimator._read_training_set(X, Y)[1])

    def count_tables(self, class_sizes: Array) -> CountTables:
        smoothing = getattr(self._estimator, "smoothing", None)
        return CountTables(self._estimator.n_neighbors, smoothing, class_sizes)
