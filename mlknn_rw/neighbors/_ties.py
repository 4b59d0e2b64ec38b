"""Counting labels among neighbours when several rows tie at the k-th distance."""

import numpy as np

from mlknn_rw.neighbors._kernels import Points, distance_row
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array


@kernel
def count_labels(indices: Array, Y: Array) -> Array:
    """For each list of neighbours, how many have each label."""
    counts = np.zeros((len(indices), Y.shape[1]), dtype=np.int32)
    for i in range(len(indices)):
        for j in indices[i]:
            for label in range(Y.shape[1]):
                counts[i, label] += Y[j, label]
    return counts


@kernel
def _heap_survivors(row: Array, skip: int, k: int) -> Array:
    """The k rows that Weka's max-heap holds after visiting all in order. Which ties stay follows from it."""
    heap, size = np.empty(k + 1, dtype=np.int64), 0  # the root is at 1
    for j in range(len(row)):
        if j == skip or (size == k and row[j] >= row[heap[1]]):
            continue
        if size == k:
            heap[1], size, at = heap[size], size - 1, 1
            while 2 * at <= size:
                child = 2 * at
                if child < size and row[heap[child + 1]] >= row[heap[child]]:
                    child += 1
                if row[heap[child]] <= row[heap[at]]:
                    break
                heap[at], heap[child], at = heap[child], heap[at], child
        size += 1
        heap[size], at = j, size
        while at > 1 and row[heap[at]] > row[heap[at // 2]]:
            heap[at], heap[at // 2], at = heap[at // 2], heap[at], at // 2
    return heap[1:]


@kernel
def recount_ties(
    matrix: Array,
    queries: Points,
    reference: Points,
    leave_out: bool,
    tied: Array,
    radius: Array,
    keep_all: bool,
    Y: Array,
    counts: Array,
    sizes: Array,
) -> None:
    """Correct `counts` and `sizes` for the `tied` queries: take every tied row, or the heap's choice."""
    for i in tied:
        row, skip = distance_row(matrix, queries, reference, i), i if leave_out else -1
        chosen = np.flatnonzero(row <= radius[i]) if keep_all else _heap_survivors(row, skip, sizes[i])
        counts[i], sizes[i] = 0, 0
        for j in chosen:
            if j != skip:
                sizes[i] += 1
                for label in range(Y.shape[1]):
                    counts[i, label] += Y[j, label]
