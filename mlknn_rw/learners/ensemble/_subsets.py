"""Neighbour counts in many subsets of the training rows at once.

A query's distances are sorted once. One walk down that list then serves every subset, in a vector loop.
"""

from collections.abc import Iterator

import numpy as np

from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array

OUTSIDE = 3  # stands for the class (0, 1 or 2) of a row that is not in the subset
_SORTED_AT_ONCE = 2**17
_ROWS_BETWEEN_CHECKS = 16


def subset_counts(distances: Distances, classes: Array, k: Array, histogram: Array | None = None) -> Array:
    """[query, class - 1, subset]: how many of the query's `k[subset]` nearest members are of class 1 and 2.

    `classes` is [training row, subset]. Give a `histogram` when the queries are the training rows: every
    member is then also counted into [subset, class, whether it is of it, its other neighbours that are].
    """
    k = k.astype(np.min_scalar_type(k.max()))  # narrow integers fill more vector lanes
    counts = np.empty((distances.shape[0], 2, len(k)), dtype=k.dtype)
    for first, orders in _sorted_rows(distances):
        _count_queries(orders, classes, k, counts[first : first + len(orders)])
        if histogram is not None:
            _count_members(orders, first, classes, k, histogram)
    return counts


def _sorted_rows(distances: Distances) -> Iterator[tuple[int, Array]]:
    step = max(1, _SORTED_AT_ONCE // distances.shape[1])
    for first, block in distances.blocks():
        for start in range(0, len(block), step):
            rows = block[start : start + step]
            orders = np.argsort(rows, axis=1)  # with the ties put right, still faster than a stable sort
            _order_ties(rows, orders)
            yield first + start, orders


@kernel
def _order_ties(rows: Array, orders: Array) -> None:
    """Put each run of equal distances in row order."""
    n = rows.shape[1]
    run_of, next_place = np.empty(n, dtype=np.int64), np.empty(n, dtype=np.int64)
    for i in range(len(rows)):
        run, previous, tied = 0, -1.0, False
        for place in range(n):
            value = rows[i, orders[i, place]]
            tied |= value == previous
            run = run if value == previous else place
            run_of[orders[i, place]], next_place[place], previous = run, place, value
        if tied:
            for j in range(n):
                orders[i, next_place[run_of[j]]] = j
                next_place[run_of[j]] += 1


@kernel
def _walk(order: Array, skip: int, classes: Array, wanted: Array, ones: Array, twos: Array) -> None:
    """Count the classes of the first `wanted` members of each subset, using `wanted` up."""
    ones[:] = 0
    twos[:] = 0
    for place in range(len(order)):
        j = order[place]
        if j != skip:
            for subset in range(len(wanted)):
                kind, still_open = classes[j, subset], wanted[subset] != 0
                ones[subset] += still_open & (kind == 1)
                twos[subset] += still_open & (kind == 2)
                wanted[subset] -= still_open & (kind != OUTSIDE)
        if place % _ROWS_BETWEEN_CHECKS == 0:
            unfinished = False
            for subset in range(len(wanted)):
                unfinished |= wanted[subset] != 0
            if not unfinished:
                return


@kernel
def _count_queries(orders: Array, classes: Array, k: Array, counts: Array) -> None:
    no_row = np.int64(-1)  # a literal would compile `_walk` a second time
    for i in range(len(orders)):
        _walk(orders[i], no_row, classes, k.copy(), counts[i, 0], counts[i, 1])


@kernel
def _count_members(orders: Array, first: int, classes: Array, k: Array, histogram: Array) -> None:
    wanted, ones, twos = k.copy(), k.copy(), k.copy()
    for i in range(first, first + len(orders)):
        for subset in range(len(k)):
            wanted[subset] = 0 if classes[i, subset] == OUTSIDE else k[subset]
        _walk(orders[i - first], i, classes, wanted, ones, twos)
        for subset in range(len(k)):
            own = classes[i, subset]
            if own != OUTSIDE:
                histogram[subset, 0, int(own == 0), k[subset] - ones[subset] - twos[subset]] += 1
                histogram[subset, 1, int(own == 1), ones[subset]] += 1
                histogram[subset, 2, int(own == 2), twos[subset]] += 1
