"""Neighbours when each label has its own weight for every reference row (eq. 5)."""

from collections.abc import Iterator

import numpy as np

from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import precedes, select_smallest
from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_SPARE_HEAD = 44
_CHUNK_BYTES = 2**19  # distances worked on at a time, to stay in cache


def chunks_with_radii(distances: Distances, size: int) -> Iterator[tuple[int, Array, Array]]:
    """A few rows at a time: the first one's number, the rows, and a radius that holds `size` others of each.

    The radii spare `select_smallest` most of its insertions. They come from the minima of groups of
    columns, which is nearly as tight as a partition of the whole row and much cheaper.
    """
    n = distances.shape[1]
    step, place = max(1, _CHUNK_BYTES // (8 * n)), min(size, n - 1)
    group = max(1, n // (4 * size))
    for first, block in distances.blocks():
        for start in range(0, len(block), step):
            chunk = block[start : start + step]
            minima = chunk[:, : n - n % group].reshape(len(chunk), group, -1).min(axis=1)
            minima.partition(place, axis=1)
            yield first + start, chunk, minima[:, place].copy()


def weighted_neighbor_labels(
    distances: Distances, weights: Array, Y: Array, k: int, leave_out: bool
) -> Array:
    """[place, query, label]: whether that neighbour, under the label's weights, has the label."""
    out = np.zeros((k, distances.shape[0], Y.shape[1]), dtype=np.int8)
    if k:
        factors, classes = 1 / (weights * weights), np.ascontiguousarray(Y.T)
        heaviest = np.argsort(factors, axis=1).astype(np.uint32)
        ascending = np.take_along_axis(factors, heaviest, axis=1)
        size = min(k + _SPARE_HEAD, distances.shape[1] - leave_out)
        for first, chunk, radii in chunks_with_radii(distances, size):
            _search(chunk, first, radii, size, leave_out, factors, heaviest, ascending, classes, out)
    return out


@inline_kernel
def _count_before(key: float, row: int, keys: Array, rows: Array, count: int) -> int:
    before = 0
    for at in range(count):
        before += (keys[at] < key) | ((keys[at] == key) & (rows[at] < row))
    return before


@bare_kernel
def _cutoff(head: Array, head_rows: Array, keys: Array, k: int) -> tuple[float, int]:
    """A key and row that at least k of the head's weighted `keys` precede, and not many more."""
    at = k
    while at < len(head):
        missing = k - _count_before(head[at], head_rows[at], keys, head_rows, len(head))
        if missing <= 0:
            return head[at], head_rows[at]
        at += missing + 2
    limit, limit_row = 0.0, 0
    for at in range(k):
        limit, limit_row = max(limit, keys[at]), max(limit_row, head_rows[at] + 1)
    return limit, limit_row


@kernel
def _search(
    chunk: Array,
    first: int,
    radii: Array,
    size: int,
    leave_out: bool,
    factors: Array,
    heaviest: Array,
    ascending: Array,
    classes: Array,
    out: Array,
) -> None:
    """Mark the places of the positive neighbours. Ranking only those is cheaper than sorting all k."""
    k, n = len(out), chunk.shape[1]
    keys, rows = np.empty(n + 1), np.empty(n + 1, dtype=np.int64)
    head, head_rows, positives = np.empty(size), rows[:size], np.empty(n + 1, dtype=np.uint32)
    for i in range(first, first + len(chunk)):
        row, skip = chunk[i - first], i if leave_out else -1
        select_smallest(row, skip, radii[i - first], head, head_rows)
        last, last_row = head[-1], head_rows[-1]
        for label in range(len(factors)):
            for at in range(size):
                keys[at] = head[at] * factors[label, np.uint64(rows[at])]
            limit, limit_row = _cutoff(head, head_rows, keys, k)
            # From beyond the unweighted nearest rows, only a heavy one can come in.
            count = size
            for at in range(n):
                if last * ascending[label, at] > limit:
                    break
                j = heaviest[label, at]
                key = row[j] * ascending[label, at]
                if precedes(key, j, limit, limit_row) and precedes(last, last_row, row[j], j) and j != skip:
                    keys[np.uint64(count)], rows[np.uint64(count)] = key, j
                    count += 1
            found = 0
            for at in range(count):
                positives[np.uint64(found)] = at
                found += classes[label, np.uint64(rows[at])] & (keys[at] <= limit)
            for nth in range(found):
                place = _count_before(keys[positives[nth]], rows[positives[nth]], keys, rows, count)
                if place < k:
                    out[place, i, label] = 1
