"""Neighbours when each label has its own weight for every reference row."""

import numpy as np

from mlknn_rw._compile import bare_kernel
from mlknn_rw._types import Array
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import insert, precedes, select_smallest

_SPARE_HEAD = 28


def weighted_neighbor_labels(
    distances: Distances, weights: Array, Y: Array, k: int, leave_out: bool
) -> Array:
    """[place, query, label]: whether the neighbour in that place, under the label's weights, has the label."""
    out = np.empty((k, distances.shape[0], Y.shape[1]), dtype=np.int8)
    if k:
        factors = 1 / (weights * weights)
        places = k + min(k + _SPARE_HEAD, distances.shape[1] - leave_out)
        scratch = np.empty(places), np.empty(places, dtype=np.int64)
        for first, block in distances.blocks():
            _search(block, first, leave_out, factors, factors.min(axis=1), Y, *scratch, out)
    return out


@bare_kernel
def _search(
    block: Array,
    first: int,
    leave_out: bool,
    factors: Array,
    least: Array,
    Y: Array,
    values: Array,
    indices: Array,
    out: Array,
) -> None:
    k = len(out)
    keys, rows, head, head_rows = values[:k], indices[:k], values[k:], indices[k:]
    for i in range(first, first + len(block)):
        row, skip = block[i - first], i if leave_out else -1
        select_smallest(row, skip, np.inf, head, head_rows)
        for label in range(len(factors)):
            for at in range(len(head)):
                j = head_rows[at]
                key = head[at] * factors[label, j]
                if at < k:
                    insert(key, j, keys[: at + 1], rows[: at + 1])
                elif precedes(key, j, keys[k - 1], rows[k - 1]):
                    insert(key, j, keys, rows)
            # The unweighted nearest rows hold the answer unless a heavy row could come in from outside.
            last, last_row = head[-1], head_rows[-1]
            if last * least[label] <= keys[k - 1]:
                limit, entrants = keys[k - 1], 0
                for j in range(len(row)):
                    entrants += (row[j] * factors[label, j] <= limit) & (row[j] >= last)
                for j in range(len(row) if entrants else 0):
                    key = row[j] * factors[label, j]
                    outside = key <= limit and precedes(last, last_row, row[j], j) and j != skip
                    if outside and precedes(key, j, keys[k - 1], rows[k - 1]):
                        insert(key, j, keys, rows)
            for at in range(k):
                out[at, i, label] = Y[rows[at], label]
