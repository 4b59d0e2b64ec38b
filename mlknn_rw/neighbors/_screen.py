"""Neighbour search by matrix product, for dense numeric rows.

A single-precision product gives a lower bound on every distance. It only rules rows out; the exact
distance decides among the rest, so its rounding never chooses a neighbour.
"""

from collections.abc import Iterator

import numpy as np

from mlknn_rw.neighbors._distances import BLOCK_BYTES
from mlknn_rw.neighbors._kernels import insert, precedes, select_smallest
from mlknn_rw.utils._compile import inline_kernel, kernel
from mlknn_rw.utils._types import Array

_BLOCK_ROWS = 256
_FARTHEST_QUERY = 1e24  # squared, in units of the reference's extent; beyond it float32 overflows
_UNDERFLOW = 1e-30


class Screen:
    """Bounds on the distances to `reference`."""

    def __init__(self, reference: Array) -> None:
        self._reference = reference
        self._centre = reference.mean(axis=0)
        self._unit = float(np.ptp(reference, axis=0).max()) or 1.0
        # A float32 dot product of d terms is off by at most about 2d ulps of |q|² + |r|².
        self._slack = 2 * (reference.shape[1] + 8) * 2.0**-24
        self._rows, self._norms = self._centred(reference)
        self._columns = -2 * self._rows
        self._columns[:, -1] = self._norms * (1 - self._slack)

    def _centred(self, rows: Array) -> tuple[Array, Array]:
        return _centre(rows, self._centre, 1 / self._unit)

    def _products(self, rows: Array) -> Iterator[tuple[int, Array]]:
        step = max(1, min(_BLOCK_ROWS, 4 * BLOCK_BYTES // (4 * len(self._columns))))
        out = np.empty((min(step, len(rows)), len(self._columns)), dtype=np.float32)
        for first in range(0, len(rows), step):
            block = rows[first : first + step]
            yield first, np.matmul(block, self._columns.T, out=out[: len(block)])

    def nearest(self, queries: Array | None, k: int) -> tuple[Array, Array] | None:
        """Indices and squared distances; None when a query is too far out to be screened."""
        rows, norms = (self._rows, self._norms) if queries is None else self._centred(queries)
        if not norms.max() < _FARTHEST_QUERY:
            return None
        exact = self._reference if queries is None else queries
        floors = norms * (1 - self._slack) - _UNDERFLOW
        indices, squared = np.empty((len(rows), k), dtype=np.int64), np.empty((len(rows), k))
        for first, block in self._products(rows):
            _refine(
                block, first, floors, self._unit**2, exact, self._reference, queries is None, squared, indices
            )
        return indices, squared

    def ends_of_diameter(self) -> Array:
        """A few rows that include the two farthest apart."""
        reach = np.concatenate([block.max(axis=1) for _, block in self._products(self._rows)]) + self._norms
        return np.flatnonzero(reach >= reach.max() - 8 * self._slack * self._norms.max())


@kernel
def _centre(rows: Array, centre: Array, factor: float) -> tuple[Array, Array]:
    """The rows in float32, with a last column of ones that picks up the norms; and their norms."""
    out, norms = np.ones((len(rows), len(centre) + 1), dtype=np.float32), np.zeros(len(rows))
    for i in range(len(rows)):
        norm = 0.0
        for f in range(len(centre)):
            value = (rows[i, f] - centre[f]) * factor
            out[i, f] = value
            norm += value * value
        norms[i] = norm
    return out, norms


@inline_kernel
def _offer(query: Array, reference: Array, candidates: Array, squared: Array, indices: Array) -> None:
    """Measure the candidates exactly and keep the nearest. Four at a time hides the latency of a sum."""
    last = len(candidates) - 1
    for at in range(0, len(candidates), 4):
        rows = (
            candidates[at],
            candidates[min(at + 1, last)],
            candidates[min(at + 2, last)],
            candidates[min(at + 3, last)],
        )
        a = b = c = d = 0.0
        for f in range(len(query)):
            a += (query[f] - reference[rows[0], f]) ** 2
            b += (query[f] - reference[rows[1], f]) ** 2
            c += (query[f] - reference[rows[2], f]) ** 2
            d += (query[f] - reference[rows[3], f]) ** 2
        for place, value in enumerate((a, b, c, d)):
            if at + place <= last and precedes(value, rows[place], squared[-1], indices[-1]):
                insert(value, rows[place], squared, indices)


@kernel
def _refine(
    block: Array,
    first: int,
    floors: Array,
    unit: float,
    queries: Array,
    reference: Array,
    leave_out: bool,
    squared: Array,
    indices: Array,
) -> None:
    n, k = len(reference), squared.shape[1]
    bounds, candidates = np.empty(k + 1), np.empty(max(n, k + 1), dtype=np.int64)
    for i in range(first, first + len(block)):
        row, skip = block[i - first], i if leave_out else -1
        select_smallest(row, skip, np.inf, bounds, candidates[: k + 1])
        count = k
        for _ in range(2):
            squared[i], indices[i] = np.inf, n
            _offer(queries[i], reference, candidates[:count], squared[i], indices[i])
            reach = squared[i, k - 1] / unit - floors[i]
            if bounds[k] > reach or count > k:
                break
            # Too close to call: measure every row that the bound cannot rule out.
            count = 0
            for j in range(n):
                if row[j] <= reach and j != skip:
                    candidates[count] = j
                    count += 1


@kernel
def rerank(
    queries: Array, reference: Array, candidates: Array, leave_out: bool, k: int
) -> tuple[Array, Array]:
    """The k nearest of each query's candidates (-1 for none). Unfilled places get len(reference)."""
    indices, squared = np.full((len(queries), k), len(reference)), np.full((len(queries), k), np.inf)
    for i in range(len(queries)):
        row = candidates[i]
        _offer(
            queries[i], reference, row[(row >= 0) & (row != (i if leave_out else -1))], squared[i], indices[i]
        )
    return indices, squared
