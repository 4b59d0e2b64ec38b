"""Neighbour search by matrix product, for rows whose dense columns are numeric.

A single-precision product gives a lower bound on every distance. It only rules rows out; the exact
distance decides among the rest, so its rounding never chooses a neighbour.
"""

from collections.abc import Callable, Iterable

import numpy as np

from mlknn_rw.neighbors._distances import BLOCK_BYTES
from mlknn_rw.neighbors._kernels import insert, precedes
from mlknn_rw.utils._compile import bare_kernel, kernel
from mlknn_rw.utils._threads import over_rows, without_blas_threads
from mlknn_rw.utils._types import Array

_BLOCK_ROWS = 256
_FARTHEST_QUERY = 1e24  # squared, in units of the reference's extent; beyond it float32 overflows
_UNDERFLOW = 1e-30

Blocks = Callable[[int, int], Iterable[tuple[int, Array]]]  # as `Distances.blocks`


class Screen:
    """Finds the nearest rows of `reference`, after lower bounds on the distances rule most of them out.

    If the rows have other columns too, `other_extent` is about the largest distance that those make.
    """

    def __init__(self, reference: Array, other_extent: float = 0.0) -> None:
        self._reference = reference
        self._centre = reference.mean(axis=0)
        self._unit = max(float(np.ptp(reference, axis=0).max()), other_extent) or 1.0
        # A float32 dot product of d terms is off by at most about 2d ulps of |q|² + |r|².
        self._slack = 2 * (reference.shape[1] + 8) * 2.0**-24
        self.rows, self._norms = self.centred(reference)
        self.columns = -2 * self.rows  # times a centred query: the squared distances, less its norm
        self.columns[:, -1] = self._norms * (1 - self._slack)

    def centred(self, rows: Array) -> tuple[Array, Array]:
        return _centre(rows, self._centre, 1 / self._unit)

    def uncentred(self, rows: Array) -> Array:
        return rows * self._unit + self._centre

    def reaches(self, queries: Array) -> bool:
        return bool(self.centred(queries)[1].max() < _FARTHEST_QUERY)

    def _each_product(self, rows: Array, work: Callable[[int, Array], object]) -> None:
        step = max(1, min(_BLOCK_ROWS, 4 * BLOCK_BYTES // (4 * len(self.columns))))

        def multiply(start: int, end: int) -> None:
            out = np.empty((min(step, end - start), len(self.columns)), dtype=np.float32)
            for first in range(start, end, step):
                block = rows[first : min(first + step, end)]
                work(first, np.matmul(block, self.columns.T, out=out[: len(block)]))

        with without_blas_threads():
            over_rows(len(rows), multiply)

    def nearest(
        self, queries: Array | None, k: int, other_terms: Blocks | None = None
    ) -> tuple[Array, Array] | None:
        """Indices and squared distances; None when a query is too far out to be screened.

        `other_terms` gives what the other columns add to the squared distances of a range of queries.
        """
        rows, norms = (self.rows, self._norms) if queries is None else self.centred(queries)
        if not norms.max() < _FARTHEST_QUERY:
            return None
        exact = self._reference if queries is None else queries
        floors = norms * (1 - self._slack) - _UNDERFLOW
        indices, squared = np.empty((len(rows), k), dtype=np.int64), np.empty((len(rows), k))
        settings = floors, self._unit**2, exact, self._reference, queries is None

        def refine(first: int, block: Array) -> None:
            if other_terms is None:
                _refine(block, np.empty((len(block), 0)), first, *settings, squared, indices)
                return
            for start, terms in other_terms(first, first + len(block)):
                part = block[start - first : start - first + len(terms)]
                part += np.minimum(terms, _FARTHEST_QUERY * self._unit**2) * (
                    (1 - self._slack) / self._unit**2
                )
                _refine(part, terms, start, *settings, squared, indices)

        self._each_product(rows, refine)
        return indices, squared

    def ends_of_diameter(self) -> Array:
        """A few rows that include the two farthest apart."""
        reach = self._norms.copy()

        def add_farthest(first: int, block: Array) -> None:
            reach[first : first + len(block)] += block.max(axis=1)

        self._each_product(self.rows, add_farthest)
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


@bare_kernel
def _offer(
    query: Array, reference: Array, other_terms: Array, candidates: Array, squared: Array, indices: Array
) -> None:
    """Measure the candidates exactly and keep the nearest. Four at a time hides the latency of a sum.

    `other_terms` is empty, or has a last term for each row's distance.
    """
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
        for place, total in enumerate((a, b, c, d)):
            value = total + other_terms[rows[place]] if len(other_terms) else total
            if at + place <= last and precedes(value, rows[place], squared[-1], indices[-1]):
                insert(value, rows[place], squared, indices)


@bare_kernel
def _fold(values: Array, minima: Array) -> None:
    """minima[g] is the least of values[g::len(minima)]."""
    for g in range(len(minima)):
        minima[g] = np.inf
    for start in range(0, len(values), len(minima)):
        part = values[start : start + len(minima)]
        for g in range(len(part)):
            minima[g] = part[g] if part[g] < minima[g] else minima[g]


@bare_kernel
def _bound_on_smallest(values: Array, count: int) -> np.float32:
    """By bisection, a number that `count` of the values do not exceed, and few more if they differ."""
    low = high = values[0]
    for value in values:
        low, high = min(low, value), max(high, value)
    for _ in range(24):
        middle, under = np.float32(0.75 * low + 0.25 * high), 0
        for at in range(len(values)):
            under += values[at] <= middle
        low, high = (low, middle) if under >= count else (middle, high)
        if count <= under <= count + 1:
            break
    return high


@kernel
def _refine(
    block: Array,
    other_terms: Array,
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
    # The minima of groups of rows show a bound that holds k rows, and which groups those are in.
    coarse = np.empty(min(n, max(64, 4 * (k + 2))), dtype=np.float32)
    fine = np.empty(len(coarse) * max(1, n // (16 * len(coarse))), dtype=np.float32)
    candidates = np.empty(n + 1, dtype=np.int64)
    for i in range(first, first + len(block)):
        row, skip = block[i - first], i if leave_out else -1
        _fold(row, fine)
        _fold(fine, coarse)
        bound = np.float64(_bound_on_smallest(coarse, k + 1 + leave_out))
        for _ in range(2):
            count = 0
            for g in range(len(fine)):
                if fine[g] <= bound:
                    for j in range(g, n, len(fine)):
                        candidates[np.uint64(count)] = j
                        count += (row[np.uint64(j)] <= bound) & (j != skip)
            for place in range(k):
                squared[i, place], indices[i, place] = np.inf, n
            _offer(queries[i], reference, other_terms[i - first], candidates[:count], squared[i], indices[i])
            reach = squared[i, k - 1] / unit - floors[i]
            if reach <= bound:
                break
            bound = reach  # too close to call: measure every row that this cannot rule out


@kernel
def rerank(queries: Array, reference: Array, candidates: Array, k: int) -> tuple[Array, Array]:
    """The k nearest of each query's candidates (-1 for none)."""
    indices, squared = np.full((len(queries), k), len(reference)), np.full((len(queries), k), np.inf)
    no_terms = np.empty(0)
    for i in range(len(queries)):
        _offer(queries[i], reference, no_terms, candidates[i][candidates[i] >= 0], squared[i], indices[i])
    return indices, squared
