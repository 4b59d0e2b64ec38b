"""Learners whose score depends only on how many neighbours have the label."""

from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.knn._count_tables import CountTables
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.neighbors._kernels import Points
from mlknn_rw.utils._types import Array, Matrix


class CountingClassifier(KNeighborsMixin, NeighborClassifier):
    """What ML-kNN and BRkNN have in common."""

    n_neighbors: int
    scale: str | None
    search: str

    def _shuffles(self) -> bool:
        # An approximate search cannot list all the tied rows, so it takes the first.
        return self.ties == "random" or (self.ties == "all" and self.search == "approximate")

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._learn(build_index(X, self.scale, self._nominal, self.search), Y, groups)

    def _learn(self, index: Index, Y: Array, groups: Array | None) -> None:
        self._index, self._Y = index, Y

    def _count(self, index: Index, k: int, queries: Points | None) -> tuple[Array, Array]:
        return index.label_counts(self._Y, k, "first" if self.ties == "random" else self.ties, queries)

    def _fast_path(self) -> "SharedIndex | None":
        is_plain = self.search == "exact" and self.scale is None and not self._shuffles()
        return SharedIndex(self) if is_plain else None


class SharedIndex:
    """The fast path of ML-kNN and BRkNN: they search an index that their wrapper has scaled or extended.

    `tabulates` is true if a model takes exactly the first k neighbours. It is then fully described by a table
    from the count of positive neighbours to a score.
    """

    def __init__(self, estimator: CountingClassifier) -> None:
        self._estimator, self.tabulates = estimator, estimator.ties == "first"

    def fit(self, index: Index, X: Matrix, Y: Array) -> None:
        """Fit the estimator on X and Y, with `index` over the rows of X in place of its own."""
        self._estimator._keep_order(len(Y))
        self._estimator._learn(index, self._estimator._read_training_set(X, Y)[1], None)

    def count_tables(self, class_sizes: Array, largest_groups: Array) -> CountTables:
        smoothing = getattr(self._estimator, "smoothing", None)
        return CountTables(self._estimator.n_neighbors, smoothing, class_sizes, largest_groups)
