"""Many small multi-class ML-kNN or BRkNN models at once, each as a table from a count to a score."""

import numpy as np

from mlknn_rw.learners.knn._posterior import posterior_table
from mlknn_rw.utils._types import Array


def largest_group(groups: Array | None, rows: Array) -> int:
    """The most of these rows that are left out together. Rows that are all of one group go one by one."""
    size = 1 if groups is None else int(np.bincount(groups[rows]).max())
    return size if size < len(rows) else 1


class CountTables:
    """What ML-kNN, or with no `smoothing` BRkNN, would learn from sets of (models, classes) `class_sizes`.

    `largest_groups` has the most rows that each model leaves out at once, which is 1 without groups.
    `k` has each model's number of neighbours. If `needs_histogram`, the caller counts the training rows
    into `histogram`: [model, class, whether the row is of it, neighbours that are].
    """

    def __init__(
        self, n_neighbors: int, smoothing: float | None, class_sizes: Array, largest_groups: Array
    ) -> None:
        self.needs_histogram = smoothing is not None
        self._smoothing, self._present, self._rows = smoothing, class_sizes > 0, class_sizes.sum(axis=1)
        self.k = np.minimum(n_neighbors, self._rows - self.needs_histogram * largest_groups)
        self.histogram = np.zeros((*class_sizes.shape, 2, self.k.max() + 1))

    def scores(self) -> Array:
        """[model, class, neighbours of that class]. A query's scores still have to be scaled to sum to 1."""
        n_models, n_classes, _, width = self.histogram.shape
        table = np.zeros((n_models, n_classes, width))
        if self._smoothing is not None:
            for k in np.unique(self.k):
                histogram = self.histogram[self.k == k, :, :, : k + 1].reshape(-1, 2, k + 1)
                posterior = posterior_table(histogram, self._smoothing)
                table[self.k == k, :, : k + 1] = posterior.reshape(-1, n_classes, k + 1)
        else:
            total = self.k + self._present.sum(axis=1) / self._rows
            table[:] = ((np.arange(width) + 1 / self._rows[:, None]) / total[:, None])[:, None]
        return table * self._present[:, :, None]
