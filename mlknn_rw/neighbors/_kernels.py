"""The exact distance and the choice of the k smallest.

Distances are squared. Every routine adds the same terms in the same order, so a pair of rows has one
distance to the last bit, whichever routine, block or thread computes it.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_TILE = 256  # reference rows at a time, to stay in cache
_CHUNK = 32  # values compared with the bound in one vector pass
SAME_GROUP = 1e200  # the squared distance within a group: beyond any real one, yet safe to weight


class Points(NamedTuple):
    """Scaled rows. Mostly-zero columns are held apart from the rest, by row and by column."""

    dense: Array
    dense_by_column: Array
    dense_nominal: Array
    row_starts: Array
    row_columns: Array
    row_values: Array
    column_starts: Array
    column_rows: Array
    column_values: Array
    sparse_weights: Array
    sparse_nominal: Array
    sparse_norms: Array
    cancellation: float  # a sparse distance below this share of the two norms is added up term by term
    groups: Array  # empty, unless the rows of a group are to be kept from being each other's neighbours


@inline_kernel
def add_dense_terms(query: Array, by_column: Array, nominal: Array, first: int, out: Array) -> None:
    """Add the dense columns' terms for the rows from `first` on, in column order as Mulan does."""
    offset = np.uint64(first)  # unsigned indices need no wrap-around check, so the loops vectorise
    count = np.uint64(len(out))
    f = 0
    while f < len(query):
        if f + 4 <= len(query) and not (nominal[f] or nominal[f + 1] or nominal[f + 2] or nominal[f + 3]):
            q0, q1, q2, q3 = query[f], query[f + 1], query[f + 2], query[f + 3]
            for j in range(count):
                a = q0 - by_column[f, offset + j]
                b = q1 - by_column[f + 1, offset + j]
                c = q2 - by_column[f + 2, offset + j]
                d = q3 - by_column[f + 3, offset + j]
                out[j] = out[j] + a * a + b * b + c * c + d * d
            f += 4
            continue
        value = query[f]
        if nominal[f]:
            for j in range(count):
                out[j] += 1.0 if value != by_column[f, offset + j] else 0.0
        else:
            for j in range(count):
                a = value - by_column[f, offset + j]
                out[j] += a * a
        f += 1


@inline_kernel
def overlap(a: float, b: float, weight: float, nominal: bool) -> float:
    """One sparse column's term of 2·a·b in |a|² + |b|² - 2·a·b, where both values are non-zero."""
    if nominal:
        return 2.0 if a == b else 1.0
    return 2.0 * (weight * (a * b))


@bare_kernel
def sparse_distance(queries: Points, i: int, reference: Points, j: int) -> float:
    """The sparse columns' part, term by term. Slower than from the norms, but it cannot cancel."""
    at, end = queries.row_starts[i], queries.row_starts[i + 1]
    other, other_end = reference.row_starts[j], reference.row_starts[j + 1]
    total, width = 0.0, len(reference.sparse_weights)
    while at < end or other < other_end:
        f = np.int64(queries.row_columns[at]) if at < end else width
        g = np.int64(reference.row_columns[other]) if other < other_end else width
        a = queries.row_values[at] if f <= g else 0.0
        b = reference.row_values[other] if g <= f else 0.0
        at, other = at + (f <= g), other + (g <= f)
        if reference.sparse_nominal[min(f, g)]:
            total += 1.0 if a != b else 0.0
        else:
            total += reference.sparse_weights[min(f, g)] * ((a - b) * (a - b))
    return total


@bare_kernel
def pair_distance(points: Points, i: int, j: int) -> float:
    """The squared distance between two of the points."""
    if len(points.groups) and points.groups[i] == points.groups[j]:
        return SAME_GROUP
    total, dense = 0.0, points.dense
    for f in range(dense.shape[1]):
        a = dense[i, f] - dense[j, f]
        total += (1.0 if a != 0 else 0.0) if points.dense_nominal[f] else a * a
    starts, columns, values = points.row_starts, points.row_columns, points.row_values
    common, at, other = 0.0, starts[i], starts[j]
    while at < starts[i + 1] and other < starts[j + 1]:
        f, g = columns[at], columns[other]
        if f == g:
            common += overlap(values[at], values[other], points.sparse_weights[f], points.sparse_nominal[f])
        at, other = at + (f <= g), other + (g <= f)
    norms = points.sparse_norms[i] + points.sparse_norms[j]
    if norms - common < points.cancellation * norms:
        return total + sparse_distance(points, i, points, j)
    return total + max(norms - common, 0.0)


@kernel
def fill_distances(queries: Points, first: int, reference: Points, n: int, out: Array) -> None:
    """Write the distances from the queries from `first` on to the first n rows into the rows of `out`."""
    dense, by_column, nominal = queries.dense, reference.dense_by_column, reference.dense_nominal
    for start in range(0, n, _TILE):
        for i in range(len(out)):
            part_of_row = out[i, start : min(start + _TILE, n)]
            for at in range(len(part_of_row)):
                part_of_row[at] = 0.0
            add_dense_terms(dense[first + i], by_column, nominal, start, part_of_row)
    if len(queries.groups):
        for i in range(len(out)):
            for row in range(n):
                if reference.groups[row] == queries.groups[first + i]:
                    out[i, row] = SAME_GROUP  # so large that the sparse part below leaves it as it is
    if len(reference.sparse_weights) == 0:
        return
    starts, rows, values = reference.column_starts, reference.column_rows, reference.column_values
    norms, cancellation = reference.sparse_norms, reference.cancellation
    common = np.zeros(len(norms))
    for i in range(len(out)):
        for entry in range(queries.row_starts[first + i], queries.row_starts[first + i + 1]):
            f, value = queries.row_columns[entry], queries.row_values[entry]
            weight, is_nominal = reference.sparse_weights[f], reference.sparse_nominal[f]
            for at in range(np.uint64(starts[f]), np.uint64(starts[f + 1])):
                common[rows[at]] += overlap(value, values[at], weight, is_nominal)
        norm = queries.sparse_norms[first + i]
        for start in range(0, n, _TILE):
            tile, cancelled = range(np.uint64(start), np.uint64(min(start + _TILE, n))), False
            for j in tile:
                part = norm + norms[j] - common[j]
                inexact = part < cancellation * (norm + norms[j])
                out[i, j] += 0.0 if inexact else max(part, 0.0)
                cancelled |= inexact
            if cancelled:
                for j in tile:
                    if norm + norms[j] - common[j] < cancellation * (norm + norms[j]):
                        out[i, j] += sparse_distance(queries, first + i, reference, np.int64(j))
        common[:] = 0.0


@kernel
def distance_row(matrix: Array, queries: Points, reference: Points, i: int) -> Array:
    """Row i of the distances: from `matrix`, or computed when that was too large to keep (empty)."""
    if len(matrix):
        return matrix[i]
    out = np.empty((1, len(reference.dense)))
    fill_distances(queries, i, reference, out.shape[1], out)
    return out[0]


@inline_kernel
def precedes(value: float, index: int, other_value: float, other_index: int) -> bool:
    """Whether the first entry is nearer than the other, or as near and in an earlier row."""
    return value < other_value or (value == other_value and index < other_index)


@inline_kernel
def insert(value: float, index: int, values: Array, indices: Array) -> None:
    """Put an entry in its place in a sorted list, pushing out the last."""
    at = len(values) - 1
    while at > 0 and precedes(value, index, values[at - 1], indices[at - 1]):
        values[at], indices[at] = values[at - 1], indices[at - 1]
        at -= 1
    values[at], indices[at] = value, index


@bare_kernel
def select_smallest(row: Array, skip: int, bound: float, values: Array, indices: Array) -> None:
    """Fill `values` and `indices` with the smallest entries of `row` that are at most `bound`.

    They come sorted, ties going to the lower index. Entry `skip` is passed over (-1 for none).
    Unfilled places get infinity and the index len(row). A tight bound only saves time.
    """
    n = len(row)
    values[:] = np.inf
    indices[:] = n
    if len(values) == 0:
        return
    last = len(values) - 1
    limit = row.dtype.type(bound)
    for start in range(0, n, _CHUNK):
        if start + _CHUNK <= n:
            hit = False
            for t in range(_CHUNK):
                hit |= row[np.uint64(start + t)] <= limit
            if not hit:
                continue
        for j in range(start, min(start + _CHUNK, n)):
            value = row[np.uint64(j)]
            if value <= limit and j != skip and precedes(value, j, values[last], indices[last]):
                insert(value, j, values, indices)
                limit = min(limit, row.dtype.type(values[last]))
