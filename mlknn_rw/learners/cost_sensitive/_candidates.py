"""The h-th nearest row of each class, when weighted 0/1 columns are added to the distance.

While all weights lie in [low, high], a row that differs from the query in m columns is between
d + m·low and d + m·high away. So the h-th distance lies between the h-th smallest lower end and the h-th
smallest upper end, and only the few rows whose interval meets that one are candidates for the place.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import Points, distance_row, select_smallest
from mlknn_rw.utils._compile import inline_kernel, kernel
from mlknn_rw.utils._types import Array

_SLACK = 1e-9  # covers the rounding between a sum of m weights and m times their bound
_HEAD = 24  # a query's nearest rows, among which a large class usually has all its candidates


class Candidates:
    """For each query, label and class, the rows that can be `h[label]`-th under weights in [low, high].

    `Z` and `queries_Z` are the added columns of the training rows and of the queries. With `queries_Z`
    None the training rows query each other. Each class needs h rows besides the query.
    """

    def __init__(
        self,
        distances: Distances,
        queries_Z: Array | None,
        Z: Array,
        Y: Array,
        h: Array,
        low: float,
        high: float,
    ) -> None:
        self.low, self.high = low, high
        self._shape, self._n_columns = (distances.shape[0], Y.shape[1], 2), Z.shape[1]
        bits = _pack(Z)
        own = bits if queries_Z is None else _pack(queries_Z)
        by_label = np.ascontiguousarray(Y.T)
        members = np.argsort(by_label, axis=1, kind="stable").astype(np.uint32)
        classes = _Classes(by_label, members, len(Y) - Y.sum(axis=0), h)
        source = distances.matrix, distances.queries, distances.reference, queries_Z is None
        *self._lists, queries, self._rows, self._squared = _find(
            *source, own, bits, classes, low * (1 - _SLACK), high * (1 + _SLACK)
        )
        self._columns = _differing_columns(own[queries] ^ bits[self._rows])

    def select(self, weights: Array) -> tuple[Array, Array]:
        """[query, label, class]: the pair that is h-th under `weights[label]`, and its squared distance."""
        nearest, squared = np.empty(self._shape, dtype=np.uint32), np.empty(self._shape)
        _select(*self._lists, self._rows, self._squared, *self._columns, weights, nearest, squared)
        return nearest, squared

    def by_weight(self, nearest: Array, slopes: Array) -> Array:
        """[label, column]: a derivative by the weights, from its `slopes` by the squared distances."""
        totals = np.zeros((self._shape[1], self._n_columns))
        _accumulate(nearest, slopes, *self._columns, totals)
        return totals


class _Classes(NamedTuple):
    values: Array  # [label, row]
    members: Array  # [label]: its negative rows, then its positive ones
    negatives: Array  # [label]
    h: Array  # [label]


def _pack(Z: Array) -> Array:
    """Each 0/1 row as 64-bit words, column c at bit c."""
    padded = np.zeros((len(Z), -(-Z.shape[1] // 64) * 64), dtype=np.uint8)
    padded[:, : Z.shape[1]] = Z
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


@inline_kernel
def _ones(word: np.uint64) -> np.int64:
    """The number of set bits. LLVM turns this into one instruction."""
    word = word - ((word >> np.uint64(1)) & np.uint64(0x5555555555555555))
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))


@inline_kernel
def _differences(a: Array, i: int, b: Array, j: int) -> int:
    count = 0
    for word in range(a.shape[1]):
        count += int(_ones(a[i, word] ^ b[j, word]))
    return count


@inline_kernel
def _keep_smallest(value: float, ends: Array, side: int, h: int) -> None:
    """Merge a value into the sorted `ends[side, :h]`, without a branch to mispredict."""
    for place in range(h):
        ends[side, place], value = min(ends[side, place], value), max(ends[side, place], value)


@kernel
def _row_lists(
    row: Array,
    lower: Array,
    upper: Array,
    bits: Array,
    classes: _Classes,
    sizes: Array,
    ranks: Array,
    out: Array,
) -> int:
    """Write one query's lists end to end into `out`, and return their total length."""
    values, members, negatives, depths = classes
    n, total = len(row), 0
    head, ends = np.empty(min(_HEAD, n), dtype=np.int64), np.empty((2, depths.max()))
    select_smallest(lower, np.int64(-1), np.inf, np.empty(len(head)), head)
    for number in range(len(sizes)):
        label, kind = number >> 1, number & 1
        first, end = (negatives[label], n) if kind else (0, negatives[label])
        h, seen, ceiling = depths[label], total, np.inf

        # Collect the rows that may be among the h nearest: from the head, or else from the whole class.
        for in_head in (True, False):
            if in_head and 4 * (end - first) < n:
                continue
            for place in range(h):
                ends[0, place], ends[1, place] = np.inf, np.inf
            seen, ceiling, complete = total, np.inf, False
            for at in range(len(head) if in_head else end - first):
                j = np.uint64(head[at] if in_head else members[label, first + at])
                if lower[j] > ceiling:
                    if in_head:
                        complete = True
                        break
                elif values[label, j] == kind:
                    _keep_smallest(lower[j], ends, 0, h)
                    _keep_smallest(upper[j], ends, 1, h)
                    ceiling, out[seen] = ends[1, h - 1], j
                    seen += 1
            if complete:
                break

        start, rank = total, h
        for at in range(start, seen):
            other = out[at]
            if upper[other] < ends[0, h - 1]:
                rank -= 1  # nearer than the h-th under any weights
            elif lower[other] <= ceiling:
                # Duplicates come in row order and tie under any weights, so only the first h can matter.
                duplicates = 0
                for kept in range(start, total):
                    if row[out[kept]] == row[other] and _differences(bits, out[kept], bits, other) == 0:
                        duplicates += 1
                if duplicates < h:
                    out[total] = other
                    total += 1
        sizes[number], ranks[number] = total - start, rank
    return total


@kernel
def _grown(values: Array, size: int) -> Array:
    if size <= len(values):
        return values
    larger = np.empty(2 * size, dtype=values.dtype)
    for at in range(len(values)):
        larger[at] = values[at]
    return larger


@kernel
def _find(
    matrix: Array,
    queries: Points,
    reference: Points,
    leave_out: bool,
    own: Array,
    bits: Array,
    classes: _Classes,
    low: float,
    high: float,
) -> tuple[Array, ...]:
    """The lists' sizes, ranks and entries. An entry numbers a pair: its query, row and distance follow."""
    n, width = len(bits), 2 * len(classes.h)
    sizes, ranks = np.empty((len(own), width), dtype=np.uint32), np.empty((len(own), width), dtype=np.uint32)
    entries, pair_queries = np.empty(0, dtype=np.uint32), np.empty(0, dtype=np.uint32)
    pair_rows, squared = np.empty(0, dtype=np.uint32), np.empty(0)
    lower, upper, found = np.empty(n), np.empty(n), np.empty(n * len(classes.h) + _HEAD, dtype=np.uint32)
    pair_of, n_entries, n_pairs = np.full(n, -1), 0, 0
    for i in range(len(own)):
        row = distance_row(matrix, queries, reference, i)
        for j in range(n):
            m = _differences(own, i, bits, j)
            lower[j], upper[j] = row[j] + m * low, row[j] + m * high
        if leave_out:
            lower[i], upper[i] = np.inf, np.inf
        total = _row_lists(row, lower, upper, bits, classes, sizes[i], ranks[i], found)
        entries, pair_queries = _grown(entries, n_entries + total), _grown(pair_queries, n_pairs + n)
        pair_rows, squared = _grown(pair_rows, n_pairs + n), _grown(squared, n_pairs + n)
        first_pair = n_pairs
        for at in range(total):
            j = found[at]
            if pair_of[j] < first_pair:
                pair_of[j], pair_queries[n_pairs], pair_rows[n_pairs], squared[n_pairs] = (
                    n_pairs,
                    i,
                    j,
                    row[j],
                )
                n_pairs += 1
            entries[n_entries] = pair_of[j]
            n_entries += 1
    return sizes, ranks, entries[:n_entries], pair_queries[:n_pairs], pair_rows[:n_pairs], squared[:n_pairs]


@kernel
def _differing_columns(differences: Array) -> tuple[Array, Array]:
    """The set bits of each row, in compressed form: where its entries start, and their columns."""
    starts = np.zeros(len(differences) + 1, dtype=np.uint64)
    for pair in range(len(differences)):
        starts[pair + 1] = starts[pair]
        for word in differences[pair]:
            starts[pair + 1] += np.uint64(_ones(word))
    columns, entry = np.empty(np.int64(starts[-1]), dtype=np.uint32), 0
    for pair in range(len(differences)):
        for at in range(differences.shape[1]):
            left = differences[pair, at]
            while left:
                below = left - np.uint64(1)
                columns[entry] = 64 * at + _ones(below & ~left)
                left &= below
                entry += 1
    return starts, columns


@kernel
def _select(
    sizes: Array,
    ranks: Array,
    entries: Array,
    rows: Array,
    squared: Array,
    starts: Array,
    columns: Array,
    weights: Array,
    nearest: Array,
    distances: Array,
) -> None:
    totals, first = np.empty(sizes.max()), 0
    for i in range(len(sizes)):
        for label in range(len(weights)):
            for kind in range(2):
                size = np.int64(sizes[i, 2 * label + kind])
                for at in range(size):
                    pair, added = entries[np.uint64(first + at)], 0.0
                    for entry in range(starts[pair], starts[pair + np.uint64(1)]):
                        added += weights[label, columns[entry]]
                    totals[at] = squared[pair] + added
                at = 0
                while at < size - 1:
                    place, row = 1, rows[entries[first + at]]
                    for other in range(size):
                        earlier = rows[entries[np.uint64(first + other)]] < row
                        place += (totals[other] < totals[at]) | ((totals[other] == totals[at]) & earlier)
                    if place == ranks[i, 2 * label + kind]:
                        break
                    at += 1
                nearest[i, label, kind], distances[i, label, kind] = entries[first + at], totals[at]
                first += int(size)


@kernel
def _accumulate(nearest: Array, slopes: Array, starts: Array, columns: Array, totals: Array) -> None:
    for i in range(len(nearest)):
        for label in range(len(totals)):
            for kind in range(2):
                pair, slope = nearest[i, label, kind], slopes[i, label, kind]
                for entry in range(starts[pair], starts[pair + 1]):
                    totals[label, columns[entry]] += slope
