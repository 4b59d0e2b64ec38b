"""The stationary distributions of MLRWKNN's walks. Equation numbers are the paper's.

Eq. 16 is (I - (1-α)P)p = αu, once for each label. The denominator of eq. 14 does not depend on the
label, so the systems share the block A among the neighbours and differ only in the query's row r and
column b. With g = α/(K+1), the query's probability is p0 = g(1 + r·A⁻¹1) / (1 - r·A⁻¹b), and the
neighbours' are A⁻¹(g + p0·b). One elimination of A serves every label.

Each array's last axis holds LANES queries, whose walks are solved side by side.
"""

import numpy as np

from mlknn_rw.learners.mlrwknn._lanes import LANES, in_each_lane, load, store
from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_STEP, _VISITS = 0, 1  # the rows of `sums`
_BLOCK_COLUMNS = 16  # substituted back at a time, to stay in cache


def pack_labels(Y: Array) -> Array:
    """Each row's labels as bits, to test for a common label at once."""
    padded = np.pad(Y, ((0, 0), (0, -Y.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


@kernel
def common_labels(neighbors: Array, bits: Array) -> Array:
    """[i, j, query]: 1 if its neighbours i and j have a label in common, and so an edge (eq. 12)."""
    k = neighbors.shape[1]
    linked, own = np.zeros((k, k, LANES)), np.empty((k, LANES), dtype=np.uint64)
    for word in range(bits.shape[1]):
        for i in range(k):
            for lane in range(LANES):
                own[i, lane] = bits[neighbors[lane, i], word]
        for i in range(k):
            for j in range(k):
                for lane in range(LANES):
                    linked[i, j, lane] = max(linked[i, j, lane], (own[i, lane] & own[j, lane]) != 0)
    return linked


@inline_kernel
def _subtract_products(system: Array, row: int, terms: range, first: int, end: int) -> None:
    """system[row, c] -= system[row, t]·system[t, c], term by term, for the columns from `first` to `end`."""
    while first + 4 <= end:  # four sums at a time hide the latency of each
        a, b = load(system, row, first), load(system, row, first + 1)
        c, d = load(system, row, first + 2), load(system, row, first + 3)
        for t in terms:
            factor = load(system, row, t)
            a, b = a - factor * load(system, t, first), b - factor * load(system, t, first + 1)
            c, d = c - factor * load(system, t, first + 2), d - factor * load(system, t, first + 3)
        store(system, row, first, a)
        store(system, row, first + 1, b)
        store(system, row, first + 2, c)
        store(system, row, first + 3, d)
        first += 4
    for column in range(first, end):
        a = load(system, row, column)
        for t in terms:
            a -= load(system, row, t) * load(system, t, column)
        store(system, row, column, a)


@bare_kernel
def _solve(system: Array, k: int, width: int) -> None:
    """Solve the first k columns for the rest, in place. A is diagonally dominant, so no pivoting.

    It eliminates four columns at a time, in every row, so that those columns stay in the cache.
    """
    for first in range(0, width, 4):
        end = min(first + 4, width)
        for row in range(k):
            _subtract_products(system, row, range(min(row, first)), first, end)
            for t in range(first, min(row, end)):
                ratio = load(system, row, t) / load(system, t, t)
                store(system, row, t, ratio)
                for column in range(t + 1, end):
                    store(system, row, column, load(system, row, column) - ratio * load(system, t, column))
    for first in range(k, width, _BLOCK_COLUMNS):
        end = min(first + _BLOCK_COLUMNS, width)
        for row in range(k - 1, -1, -1):
            _subtract_products(system, row, range(row + 1, k), first, end)
            for column in range(first, end):
                store(system, row, column, load(system, row, column) / load(system, row, row))


@bare_kernel
def _list_labels(neighbors: Array, k: int, Y: Array, prior: Array, present: Array, has: Array) -> int:
    """List the labels among each query's k neighbours, and return the length of the longest list.

    `has[i, place]` is 1 if neighbour i has that label. Row k gets the label's prior.
    """
    most = 0
    for lane in range(LANES):
        for label in range(Y.shape[1]):
            present[lane, label] = 0
        for i in range(k):
            for label in range(Y.shape[1]):
                present[lane, label] |= Y[neighbors[lane, i], label]
        count = 0
        for label in range(Y.shape[1]):
            is_present, present[lane, label] = present[lane, label], -1
            if is_present:
                present[lane, count] = label
                count += 1
        most = max(most, count)
    for lane in range(LANES):
        for at in range(most):
            label = present[lane, at]
            has[k, at, lane] = prior[label] if label >= 0 else 0.0
            for i in range(k):
                has[i, at, lane] = Y[neighbors[lane, i], label] if label >= 0 else 0
    return most


def workspace(k: int, n_labels: int) -> tuple[Array, Array, Array, Array]:
    """What `walk_scores` writes to, for up to k neighbours."""
    shapes = (k, (k + 1 + n_labels) | 1), (k + 1, n_labels), (2, k + 1)  # an odd width spreads over the cache
    system, has, sums = (_aligned(rows, columns) for rows, columns in shapes)
    return system, has, sums, np.empty((LANES, n_labels), dtype=np.int64)


def _aligned(rows: int, columns: int) -> Array:
    """No set of lanes straddles two lines of the cache."""
    spare = np.empty((rows * columns + 1) * LANES)
    start = -spare.ctypes.data // 8 % LANES
    return spare[start : start + rows * columns * LANES].reshape(rows, columns, LANES)


@kernel
def walk_scores(
    similarity: Array,
    linked: Array,
    neighbors: Array,
    k: int,
    Y: Array,
    prior: Array,
    alpha: float,
    space: tuple[Array, Array, Array, Array],
    scores: Array,
) -> None:
    """Eq. 19 for each query's first k neighbours, into `scores`. In `similarity`, vertex 0 is the query."""
    system, has, sums, present = space
    count = _list_labels(neighbors, k, Y, prior, present, has)
    zero, one, jump = in_each_lane(0.0), in_each_lane(1.0), alpha / (k + 1)  # eq. 15
    for i in range(k + 1):
        total = zero
        for j in range(k + 1):
            total += load(similarity, i, j)
        store(sums, _STEP, i, in_each_lane(1 - alpha) / total)  # eq. 14
    for i in range(k):
        step = load(sums, _STEP, i + 1)
        for j in range(k):
            store(system, i, j, zero - step * load(similarity, i + 1, j + 1) * load(linked, i, j))  # eq. 12
        store(system, i, i, one)
        store(system, i, k, one)
        for at in range(count):
            store(system, i, k + 1 + at, step * load(similarity, i + 1, 0) * load(has, i, at))
    _solve(system, k, k + 1 + count)

    by_jumps = in_each_lane(jump * prior.sum())
    for i in range(k):
        store(sums, _VISITS, i, by_jumps * load(system, i, k))
    for at in range(count):
        through_jumps = through_query = zero
        for i in range(k):
            edge = load(sums, _STEP, 0) * load(similarity, 0, i + 1) * load(has, i, at)  # eq. 10
            through_jumps += edge * load(system, i, k)
            through_query += edge * load(system, i, k + 1 + at)
        at_query = in_each_lane(jump) * (one + through_jumps) / (one - through_query)
        for i in range(k):
            visits = load(has, k, at) * at_query * load(system, i, k + 1 + at)  # eq. 17
            store(sums, _VISITS, i, load(sums, _VISITS, i) + visits)
    for at in range(count):
        total = zero
        for i in range(k):
            total += load(sums, _VISITS, i) * load(has, i, at)  # eq. 19
        store(has, k, at, total)
        for lane in range(len(scores)):
            if present[lane, at] >= 0:
                scores[lane, present[lane, at]] = has[k, at, lane]
