"""ML-kNN's posterior, from a histogram of neighbour counts."""

import numpy as np

from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array


@kernel
def count_histogram(counts: Array, Y: Array, k: int) -> Array:
    """[label, class, c]: the rows of that class (0 or 1) with c of k neighbours having the label."""
    histogram = np.zeros((Y.shape[1], 2, k + 1))
    for i in range(len(Y)):
        for label in range(Y.shape[1]):
            histogram[label, Y[i, label], counts[i, label]] += 1
    return histogram


def posterior_table(histogram: Array, smoothing: float, cost: Array | float = 1.0) -> Array:
    """[label, c]: ML-kNN's probability of the label given c, its positive side multiplied by `cost`."""
    class_sizes = histogram.sum(axis=2, keepdims=True)
    prior = (smoothing + class_sizes[:, 1]) / (2 * smoothing + class_sizes.sum(axis=1))
    likelihood = (smoothing + histogram) / (smoothing * histogram.shape[2] + class_sizes)
    present = np.reshape(cost, (-1, 1)) * prior * likelihood[:, 1]  # CS-MLAkNN's eq. 21
    return present / (present + (1 - prior) * likelihood[:, 0])


def look_up(table: Array, counts: Array) -> Array:
    return table[np.arange(len(table)), counts]
