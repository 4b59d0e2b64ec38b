"""The distances that CS-MLAkNN reads again and again, in a quarter of a matrix's memory.

Each pair has a 16-bit code, which bounds its squared distance within 1%. The codes only rule pairs out.
The few that are left get their exact distance, from the matrix if it is held, and otherwise afresh.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import Points, fill_distances, pair_distance, select_smallest
from mlknn_rw.utils._compile import inline_kernel, inner_kernel, kernel
from mlknn_rw.utils._types import Array

CODES_BYTES = 1400 * 2**20  # beyond this, a row's codes are computed whenever they are read
_SPARE_HEAD = 56
_CHUNK_BYTES = 2**19  # distances worked on at a time, to stay in cache
_SMALLEST, _LARGEST = 1e-37, 1e38  # a code is the leading bits of a float32, which has this range


class Pairs(NamedTuple):
    """The distances from each query to the training rows. Its `head` is its nearest rows, in order."""

    codes: Array  # empty if over the budget
    matrix: Array  # empty unless `points` is None
    points: Points | None
    head: Array  # [query, place]: the squared distances of its nearest rows, itself left out
    head_rows: Array


def training_pairs(distances: Distances, k: int) -> Pairs:
    """The distances among the training rows, for searches of up to k neighbours."""
    n, is_held = distances.shape[0], len(distances.matrix) > 0
    codes = np.empty((n if is_held or 2 * n * n <= CODES_BYTES else 0, n), dtype=np.uint16)
    pairs = Pairs(codes, distances.matrix, None if is_held else distances.reference, *_heads(n, n - 1, k))
    distances.each_block(lambda first, block: _fill(pairs, first, block, True))
    return pairs


def query_pairs(block: Array, k: int) -> Pairs:
    """The same for a block of distances from new rows."""
    pairs = Pairs(np.empty(block.shape, dtype=np.uint16), block, None, *_heads(len(block), block.shape[1], k))
    _fill(pairs, 0, block, False)
    return pairs


def _heads(n_queries: int, n_rows: int, k: int) -> tuple[Array, Array]:
    shape = n_queries, min(k + k // 4 + _SPARE_HEAD, n_rows)
    return np.empty(shape), np.empty(shape, dtype=np.int64)


def _fill(pairs: Pairs, first: int, block: Array, leave_out: bool) -> None:
    n, size = block.shape[1], pairs.head.shape[1]
    step, place, group = max(1, _CHUNK_BYTES // (8 * n)), min(size, n - 1), max(1, n // (4 * size + 1))
    for start in range(0, len(block), step):
        chunk = block[start : start + step]
        # A radius that holds the head spares most insertions. The minima of groups of columns give one.
        minima = chunk[:, : n - n % group].reshape(len(chunk), group, -1).min(axis=1)
        radii = np.partition(minima, place, axis=1)[:, place].copy()
        _fill_rows(chunk, first + start, leave_out, radii, pairs.codes, pairs.head, pairs.head_rows)


@kernel
def _fill_rows(
    chunk: Array, first: int, leave_out: bool, radii: Array, codes: Array, head: Array, head_rows: Array
) -> None:
    for i in range(first, first + len(chunk)):
        select_smallest(chunk[i - first], i if leave_out else -1, radii[i - first], head[i], head_rows[i])
        if len(codes):
            _encode(chunk[i - first], codes[i])


@inner_kernel
def _encode(squared: Array, codes: Array) -> None:
    for at in range(len(codes)):
        value = min(squared[at], 2 * _LARGEST) if squared[at] > _SMALLEST else 0.0
        codes[at] = np.float32(value * (1 - 2.0**-22)).view(np.uint32) >> 15  # never rounded up


@inline_kernel
def at_least(code: np.uint16) -> float:
    return np.float64(np.uint32(np.uint32(code) << 15).view(np.float32))


@inline_kernel
def at_most(code: np.uint16) -> float:
    lower = at_least(code)
    return lower * 1.005 + 2 * _SMALLEST if lower < _LARGEST else np.inf


@kernel
def codes_of(codes: Array, points: Points | None, i: int | np.int64) -> Array:
    """Query i's codes."""
    if points is not None:  # noqa: SIM102, since numba then compiles this branch only for large data
        if len(codes) == 0:
            squared, row = np.empty((1, codes.shape[1])), np.empty(codes.shape[1], dtype=np.uint16)
            fill_distances(points, i, points, codes.shape[1], squared)
            _encode(squared[0], row)
            return row
    return codes[i]


@inner_kernel
def exact(matrix: Array, points: Points | None, i: int | np.int64, j: int | np.int64) -> float:
    """The squared distance from query i to row j."""
    if points is None:
        return matrix[i, j]
    return pair_distance(points, i, j)
