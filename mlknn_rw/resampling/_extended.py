"""An index with rows appended, which reuses the searches of the original."""

from functools import cached_property

import numpy as np

from mlknn_rw.neighbors._index import Index, Neighbors
from mlknn_rw.neighbors._kernels import Points
from mlknn_rw.utils._types import Matrix


class ExtendedIndex(Index):
    """Searches the rows of X in the space of `original`, whose rows are the first of X."""

    def __init__(self, original: Index, X: Matrix) -> None:
        self.space, self._approximate, self._searcher = original.space, False, None
        self._original, self._X = original, X
        self._added = Index(self.space, self.space.embed(X[len(original) :]))

    def __len__(self) -> int:
        return len(self._original) + len(self._added)

    @cached_property
    def points(self) -> Points:  # type: ignore[override]
        """All rows together, which only a recount of tied neighbours needs."""
        return self.space.embed(self._X)

    def _search(self, k: int, queries: Points | None) -> Neighbors:
        if queries is not None:
            return self._merge(k, queries, queries)
        old, new = self._merge(k, None, self._original.points), self._merge(k, self._added.points, None)
        return Neighbors(np.vstack([old.indices, new.indices]), np.vstack([old.squared, new.squared]))

    def _merge(self, k: int, to_original: Points | None, to_added: Points | None) -> Neighbors:
        old, new = self._original.nearest(k, to_original), self._added.nearest(k, to_added)
        indices = np.hstack([old.indices, new.indices + len(self._original)])
        squared = np.hstack([old.squared, new.squared])
        order = np.argsort(squared, axis=1, kind="stable")[:, :k]  # stable: ties go to the lower row
        return Neighbors(np.take_along_axis(indices, order, 1), np.take_along_axis(squared, order, 1))
