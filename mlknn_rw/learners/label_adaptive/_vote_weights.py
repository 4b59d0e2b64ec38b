"""How much each neighbour's vote counts.

A weight matrix w is sparse, and shaped (queries, training rows). Its vote on a label with share p of
the training rows is p + Σ w·(y - p).
"""

from functools import partial

import numpy as np
from scipy import sparse

from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array, Matrix

_NOISE = 0.3  # kriging's variance of a label at one point, as a share of that between points
_TINY = 1e-9  # a squared distance below this is rounding; the spaces have a size near 1


def weight_matrix(indices: Array, weights: Array, n_rows: int) -> Matrix:
    n, k = weights.shape
    return sparse.csr_array((weights.ravel(), indices.ravel(), k * np.arange(n + 1)), shape=(n, n_rows))


def tapered_weights(squared: Array) -> Array:
    """Falling linearly with distance from the nearest to the last (Dudani, 1976); they sum to 1."""
    distances = np.sqrt(squared + _TINY)
    weights = distances[:, -1:] - distances + _TINY**0.5
    return weights / weights.sum(axis=1, keepdims=True)


@kernel
def _solve_kriging(products: Array, squared: Array, weights: Array) -> None:
    """Solve (K + noise·I) w = k for a Gaussian kernel, by Cholesky's method in place."""
    k = len(weights)
    width = squared[k - 1] + _TINY
    norms = np.diag(products).copy()
    for a in range(k):
        for b in range(a + 1):
            value = np.exp(-max(norms[a] + norms[b] - 2 * products[a, b], 0.0) / width)
            for c in range(b):
                value -= products[a, c] * products[b, c]
            products[a, b] = value / products[b, b] if b < a else np.sqrt(value + _NOISE)
        value = np.exp(-squared[a] / width)
        for c in range(a):
            value -= products[a, c] * weights[c]
        weights[a] = value / products[a, a]
    for a in range(k - 1, -1, -1):
        weights[a] /= products[a, a]
        for c in range(a):
            weights[c] -= products[a, c] * weights[a]


@kernel
def _kriging(
    dense: Array, starts: Array, columns: Array, values: Array, width: int, indices: Array, squared: Array
) -> Array:
    """The points have `dense` columns, and `width` more that are given as a CSR matrix."""
    weights, local = np.empty(squared.shape), np.empty((indices.shape[1], dense.shape[1]))
    spread = np.zeros(width)
    for i in range(len(indices)):
        near = indices[i]
        origin = dense[near[0]]
        for a in range(len(near)):
            row = dense[near[a]]
            for f in range(len(row)):
                local[a, f] = row[f] - origin[f]
        products = local @ local.T
        for a in range(len(near) if width else 0):
            entries = range(np.uint64(starts[near[a]]), np.uint64(starts[near[a] + 1]))
            for at in entries:
                spread[np.uint64(columns[at])] = values[at]
            for b in range(a + 1):
                total = 0.0
                for at in range(np.uint64(starts[near[b]]), np.uint64(starts[near[b] + 1])):
                    total += spread[np.uint64(columns[at])] * values[at]
                products[a, b] += total
            for at in entries:
                spread[np.uint64(columns[at])] = 0.0
        _solve_kriging(products, squared[i], weights[i])
    return weights


def kriging_weights(points: MixedMatrix, indices: Array, squared: Array) -> Array:
    """A Gaussian process's weights: neighbours that resemble each other share one vote."""
    if squared.size == 0:
        return squared
    rest = points.sparse
    arrays = np.ascontiguousarray(points.dense), rest.indptr, rest.indices, rest.data, rest.shape[1]
    solve = partial(_kriging, *arrays)
    return np.vstack(
        over_rows(len(indices), lambda first, end: solve(indices[first:end], squared[first:end]))
    )
