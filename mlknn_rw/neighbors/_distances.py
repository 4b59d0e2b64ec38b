"""Exact squared distances between two sets of points, in bounded memory."""

from collections.abc import Callable, Iterator

import numpy as np

from mlknn_rw.neighbors._kernels import Points, fill_distances
from mlknn_rw.utils._threads import in_parallel, over_rows
from mlknn_rw.utils._types import Array

MATRIX_BYTES = 400 * 2**20  # a larger matrix is never held: its blocks are computed when needed
BLOCK_BYTES = 32 * 2**20
_BAND_ROWS = 128
_MANY_DENSE_COLUMNS = 16  # with fewer, a distance costs no more than its copy


class Distances:
    """The distances from `queries` (rows) to `reference` (columns).

    `matrix` holds them all, or is empty when they are over the budget or `hold` is False. A kernel that
    needs rows in any order passes `matrix`, `queries` and `reference` to `distance_row`.
    """

    def __init__(self, queries: Points, reference: Points, hold: bool = True) -> None:
        self.queries, self.reference = queries, reference
        self.shape = (len(queries.dense), len(reference.dense))
        fits = hold and 8 * self.shape[0] * self.shape[1] <= MATRIX_BYTES
        self.matrix = np.empty((self.shape[0] if fits else 0, self.shape[1]))
        in_parallel(self._fill_band, reversed(range(0, len(self.matrix), _BAND_ROWS)))

    def _fill_band(self, first: int) -> None:
        band, points = self.matrix[first : first + _BAND_ROWS], self.reference
        if self.queries is points and points.dense.shape[1] >= _MANY_DENSE_COLUMNS:
            fill_distances(points, first, points, first + len(band), band)
            self.matrix[:first, first : first + len(band)] = band[:, :first].T
        else:
            fill_distances(self.queries, first, points, self.shape[1], band)

    def blocks(self, first: int = 0, end: int | None = None) -> Iterator[tuple[int, Array]]:
        """Each block of these rows, after the number of its first. The next one may overwrite it."""
        if len(self.matrix):
            yield first, self.matrix[first:end]
        else:
            yield from distance_blocks(self.queries, self.reference, first, end)

    def each_block(self, work: Callable[[int, Array], object]) -> None:
        """Call `work` with each of `blocks`, in any order and thread."""
        over_rows(self.shape[0], lambda first, end: [work(*block) for block in self.blocks(first, end)])


def distance_block(queries: Points, reference: Points, first: int, rows: int) -> Array:
    block = np.empty((rows, len(reference.dense)))
    fill_distances(queries, first, reference, block.shape[1], block)
    return block


def distance_blocks(
    queries: Points, reference: Points, first: int = 0, end: int | None = None
) -> Iterator[tuple[int, Array]]:
    n, end = len(reference.dense), len(queries.dense) if end is None else end
    # A block's queries share the reading of dense columns. With few of those, it had better stay in cache.
    is_wide = reference.dense.shape[1] >= _MANY_DENSE_COLUMNS
    rows = max(1, (BLOCK_BYTES if is_wide else BLOCK_BYTES // 64) // (8 * n))
    out = np.empty((min(rows, end - first), n))
    for start in range(first, end, rows):
        block = out[: end - start]
        fill_distances(queries, start, reference, n, block)
        yield start, block
