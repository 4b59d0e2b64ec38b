"""`kneighbors`, for the learners that search their training rows."""

from typing import Any

import numpy as np

from mlknn_rw.utils._threads import using_threads
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import check_count


class KNeighborsMixin:
    """By default it searches the `_index` of a `NeighborClassifier`."""

    def _nearest(self: Any, X: Matrix, k: int | None) -> tuple[Array, Array]:
        """The distances and the numbers of the nearest input rows. With None, as many as vote."""
        k = k or getattr(self, "n_neighbors_", self.n_neighbors)
        indices, squared = self._index.nearest(k, self._index.embed(X))
        return np.sqrt(squared), self._rows[indices]

    def kneighbors(
        self: Any, X: Any, n_neighbors: int | None = None, return_distance: bool = True
    ) -> tuple[Array, Array] | Array:
        """Find each query's nearest training rows, under the learner's own distance.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (n_queries, n_features)
            The queries.
        n_neighbors : int, default=None
            By default as many as vote. If the learner has fewer rows, it gives them all.
        return_distance : bool, default=True
            Whether to return the distances too.

        Returns
        -------
        distances : ndarray of shape (n_queries, n_neighbors)
            Nearest first. They are left out if `return_distance` is false.
        rows : ndarray of shape (n_queries, n_neighbors)
            Positions in the training data. Where copies of a row vote once, only the first is listed.
        """
        if n_neighbors is not None:
            check_count("n_neighbors", n_neighbors)
        X = self._read_queries(X)
        with using_threads(self.n_jobs):
            distances, rows = self._nearest(X, n_neighbors)
        return (distances, rows) if return_distance else rows
