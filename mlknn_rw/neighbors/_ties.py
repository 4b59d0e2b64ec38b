"""Counting labels among neighbours when several rows tie at the k-th distance."""

import numpy as np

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
    farthest = np.inf  # in the heap, once it is full
    for j in range(len(row)):
        if (row[np.uint64(j)] >= farthest and size == k) or j == skip:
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
        farthest = row[heap[1]]
    return heap[1:]


@kernel
def recount_ties(
    block: Array,
    first: int,
    leave_out: bool,
    squared: Array,
    keep_all: bool,
    Y: Array,
    counts: Array,
    sizes: Array,
) -> None:
    """Correct `counts` and `sizes` for a block of distances: take every tied row, or the heap's choice.

    `squared` has each query's k + 1 smallest distances.
    """
    k = squared.shape[1] - 1
    for i in range(first, first + len(block)):
        if squared[i, k - 1] < squared[i, k]:
            continue
        row, skip = block[i - first], i if leave_out else -1
        chosen = np.flatnonzero(row <= squared[i, k]) if keep_all else _heap_survivors(row, skip, k)
        counts[i], sizes[i] = 0, 0
        for j in chosen:
            if j != skip:
                sizes[i] += 1
                for label in range(Y.shape[1]):
                    counts[i, label] += Y[j, label]
