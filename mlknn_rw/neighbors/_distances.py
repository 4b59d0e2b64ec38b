"""Exact squared distances between two sets of points, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from mlknn_rw.neighbors._kernels import Points, fill_distances
from mlknn_rw.neighbors._space import take
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array

MATRIX_BYTES = 400 * 2**20  # a larger matrix is never held: its blocks are computed when needed
BLOCK_BYTES = 32 * 2**20


class Distances:
    """The distances from `queries` (rows) to `reference` (columns).

    `matrix` holds them all, or is empty when they are over the budget. A kernel that needs rows in any
    order passes `matrix`, `queries` and `reference` to `distance_row`.
    """

    def __init__(self, queries: Points, reference: Points, matrix: Array | None = None) -> None:
        self.queries, self.reference = queries, reference
        self.shape = (len(queries.dense), len(reference.dense))
        if matrix is None:
            fits = 8 * self.shape[0] * self.shape[1] <= MATRIX_BYTES
            matrix = distance_block(queries, reference, 0, self.shape[0] if fits else 0)
        self.matrix = matrix

    def blocks(self) -> Iterator[tuple[int, Array]]:
        """Each block of rows, after the number of its first row."""
        if len(self.matrix):
            yield 0, self.matrix
        else:
            yield from distance_blocks(self.queries, self.reference)

    def take(self, rows: Array, columns: Array) -> "Distances":
        matrix = _submatrix(self.matrix, rows, columns) if len(self.matrix) else None
        return Distances(take(self.queries, rows), take(self.reference, columns), matrix)


def distance_block(queries: Points, reference: Points, first: int, rows: int) -> Array:
    block = np.empty((min(rows, len(queries.dense) - first), len(reference.dense)))
    fill_distances(queries, first, reference, block)
    return block


def distance_blocks(queries: Points, reference: Points) -> Iterator[tuple[int, Array]]:
    rows = max(1, BLOCK_BYTES // (8 * len(reference.dense)))
    for first in range(0, len(queries.dense), rows):
        yield first, distance_block(queries, reference, first, rows)


@kernel
def _submatrix(matrix: Array, rows: Array, columns: Array) -> Array:
    out = np.empty((len(rows), len(columns)))
    for i in range(len(rows)):
        for j in range(len(columns)):
            out[i, j] = matrix[rows[i], np.uint64(columns[j])]
    return out
