"""Neighbours when each label has its own weight for every reference row (eq. 5)."""

from collections.abc import Callable

import numpy as np

from mlknn_rw.learners.csmlaknn._pairs import Pairs, at_least, codes_of, exact
from mlknn_rw.neighbors._kernels import precedes
from mlknn_rw.utils._compile import inline_kernel, inner_kernel, kernel
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array

_SPARE_HEAD = 44


def weighted_search(weights: Array, Y: Array, rows: Array, k: int) -> Callable[[Pairs, bool], Array]:
    """A search among the training `rows`, for some queries, which may have to leave themselves out.

    It gives [place, query, label]: whether that neighbour, under the label's weights, has the label.
    """
    factors, classes = 1 / (weights * weights), np.ascontiguousarray(Y.T)
    heaviest = np.ascontiguousarray(rows[np.argsort(factors[:, rows], axis=1)], dtype=np.uint32)
    ascending, is_used = np.take_along_axis(factors, heaviest, axis=1), np.isin(np.arange(len(Y)), rows)

    def search(pairs: Pairs, leave_out: bool) -> Array:
        out = np.zeros((k, len(pairs.head), Y.shape[1]), dtype=np.int8)

        def search_rows(first: int, end: int) -> None:
            scratch = np.empty((2, len(Y) + 1)), np.empty((2, len(Y) + 1), dtype=np.uint32)
            tables = is_used, factors, heaviest, ascending, classes
            _search(pairs, first, end, leave_out, *tables, *scratch, out)

        if k:
            over_rows(len(pairs.head), search_rows)
        return out

    return search


@inline_kernel
def _count_before(key: float, row: int, keys: Array, rows: Array, count: int) -> int:
    before = 0
    for at in range(count):
        before += (keys[at] < key) | ((keys[at] == key) & (rows[at] < row))
    return before


@inner_kernel
def _cutoff(head: Array, rows: Array, keys: Array, size: int, k: int) -> tuple[float, int | np.int64]:
    """A key and row that at least k of the head's weighted `keys` precede, and not many more."""
    at = k
    while at < size:
        missing = k - _count_before(head[at], rows[at], keys, rows, size)
        if missing <= 0:
            return head[at], np.int64(rows[at])
        at += missing + 2
    limit, limit_row = 0.0 if size >= k else np.inf, 0
    for at in range(min(k, size)):
        limit, limit_row = max(limit, keys[at]), max(limit_row, rows[at] + 1)
    return limit, limit_row


@kernel
def _search(
    pairs: Pairs,
    first: int,
    end: int,
    leave_out: bool,
    is_used: Array,
    factors: Array,
    heaviest: Array,
    ascending: Array,
    classes: Array,
    values: Array,
    numbers: Array,
    out: Array,
) -> None:
    """Mark the places of the positive neighbours. Ranking only those is cheaper than sorting all k."""
    k, head, keys, rows, positives = len(out), values[0], values[1], numbers[0], numbers[1]
    for i in range(first, end):
        codes, skip = codes_of(pairs.codes, pairs.points, i), i if leave_out else -1
        size, last, last_row = 0, -1.0, 0
        for at in range(pairs.head.shape[1]):
            if size < k + _SPARE_HEAD:
                last, last_row = pairs.head[i, at], pairs.head_rows[i, at]
                head[size], rows[size] = last, last_row
                size += is_used[last_row]
        for label in range(len(factors)):
            for at in range(size):
                keys[at] = head[at] * factors[label, rows[at]]
            limit, limit_row = _cutoff(head, rows, keys, size, k)
            # From beyond the unweighted nearest rows, only a heavy one can come in.
            count = size
            for at in range(heaviest.shape[1]):
                factor, j = ascending[label, at], heaviest[label, at]
                if last * factor > limit:
                    break
                if at_least(codes[j]) * factor <= limit and j != skip:
                    squared = exact(pairs.matrix, pairs.points, i, np.int64(j))
                    key = squared * factor
                    if precedes(key, j, limit, limit_row) and precedes(last, last_row, squared, j):
                        keys[np.uint64(count)], rows[np.uint64(count)] = key, j
                        count += 1
            found = 0
            for at in range(count):
                positives[np.uint64(found)] = at
                found += classes[label, rows[at]] & (keys[at] <= limit)
            for nth in range(found):
                place = _count_before(keys[positives[nth]], rows[positives[nth]], keys, rows, count)
                if place < k:
                    out[place, i, label] = 1
