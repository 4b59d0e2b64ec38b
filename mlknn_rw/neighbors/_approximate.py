"""Approximate neighbour search: an inverted file, whose cells are placed by Faiss, an optional extra."""

import numpy as np

from mlknn_rw.neighbors._kernels import insert
from mlknn_rw.neighbors._screen import Screen, rerank
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._threads import in_parallel, n_threads, without_blas_threads
from mlknn_rw.utils._types import Array

_RECALL = 0.95  # of the neighbours of sampled training rows
_SAMPLED_ROWS = 400
_ROWS_PER_CELL = 40  # Faiss asks for this many to place a cell
_SPARE = 4  # candidates beyond k, since single precision chooses them
_BATCH = 4096  # queries; fixed, so that no rounding depends on the number of threads
_CHUNK = 16  # values compared with a list's last in one vector pass


def _cell_centres(rows: Array) -> Array:
    try:
        import faiss
    except ImportError as error:
        raise ImportError(
            'search="approximate" needs Faiss: pip install ".[approximate]" in the project\'s folder.'
        ) from error
    count = max(1, min(int(np.sqrt(len(rows))), len(rows) // _ROWS_PER_CELL))
    means = faiss.Kmeans(
        rows.shape[1], count, niter=8, min_points_per_centroid=1, max_points_per_centroid=_ROWS_PER_CELL
    )
    before = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(n_threads())
    try:
        means.train(rows)
    finally:
        faiss.omp_set_num_threads(before)
    return np.asarray(means.centroids, dtype=np.float64)


@kernel
def _keep_least(block: Array, queries: Array, rows: Array, values: Array, kept: Array) -> None:
    """Offer each row of the block to its query's sorted list."""
    for at in range(len(queries)):
        offered, least, least_rows = block[at], values[queries[at]], kept[queries[at]]
        for start in range(0, len(rows), _CHUNK):
            limit, hit = least[-1], start + _CHUNK > len(rows)
            if not hit:
                for t in range(_CHUNK):
                    hit |= offered[np.uint64(start + t)] < limit
            if hit:
                for j in range(start, min(start + _CHUNK, len(rows))):
                    if offered[j] < least[-1]:
                        insert(offered[j], rows[j], least, least_rows)


class InvertedFile:
    """Clusters the reference rows into about √n cells, and searches only those nearest to a query.

    How many is measured on the reference itself, so data without clusters costs time and not recall.
    """

    def __init__(self, reference: Array) -> None:
        self._reference, self._exact = reference, Screen(reference)
        single = self._exact.rows
        centres = _cell_centres(np.ascontiguousarray(single[:, :-1]))
        self._centres = self._exact.uncentred(centres)
        self._cells = Screen(self._centres)
        self._cell_of = self._nearest_cells(reference, 1)[:, 0]
        self._members = [np.flatnonzero(self._cell_of == cell) for cell in range(len(centres))]
        self._cells_needed: dict[int, int] = {}

    def _nearest_cells(self, rows: Array, count: int) -> Array:
        found = self._cells.nearest(rows, count)
        if found is None:  # too far out to be screened, so any cell is as near as another
            return np.tile(np.arange(count), (len(rows), 1))
        return found[0]

    def _count_cells_needed(self, k: int) -> int:
        sample = np.random.RandomState(0).permutation(len(self._reference))[:_SAMPLED_ROWS]
        found = self._exact.nearest(self._reference[sample], min(k + 1, len(self._reference)))
        assert found is not None
        places = self._nearest_cells(self._reference[sample], len(self._members)).argsort(axis=1)
        reached_at = np.take_along_axis(places, self._cell_of[found[0][:, 1:]], axis=1)
        return 1 + int(np.quantile(reached_at, _RECALL, method="higher")) if reached_at.size else 1

    def _candidates(self, rows: Array, n_cells: int, count: int) -> Array:
        """The `count` nearest rows of each query's cells, by single precision; -1 for none."""
        probes, single = self._nearest_cells(rows, n_cells), self._exact.centred(rows)[0]
        values, kept = np.full((len(rows), count), np.inf, np.float32), np.full((len(rows), count), -1)
        for part in (probes[:, :1], probes[:, 1:]):  # a query's own cell first, to leave few insertions
            order = np.argsort(part, axis=None, kind="stable")
            cells, starts = np.unique(part.ravel()[order], return_index=True)
            for cell, visits in zip(cells, np.split(order, starts[1:]), strict=False):
                queries, members = visits // part.shape[1], self._members[cell]
                _keep_least(single[queries] @ self._exact.columns[members].T, queries, members, values, kept)
        return kept

    def _search(self, rows: Array, leave_out: bool, k: int, batch: Array) -> tuple[Array, Array]:
        queries, n = rows[batch], len(self._reference)
        candidates = self._candidates(queries, self._cells_needed[k], k + 1 + _SPARE)
        short = np.flatnonzero(candidates[:, k] < 0)  # their cells hold too few rows
        if len(short):
            found = self._exact.nearest(queries[short], min(k + 1, n))
            assert found is not None
            candidates[short, : min(k + 1, n)] = found[0]
        if leave_out:
            candidates[candidates == batch[:, None]] = -1
        return rerank(queries, self._reference, candidates, k)

    def nearest(self, queries: Array | None, k: int) -> tuple[Array, Array] | None:
        """As `Screen.nearest`."""
        if k not in self._cells_needed:
            self._cells_needed[k] = self._count_cells_needed(k)
        if 2 * self._cells_needed[k] > len(self._members):  # nothing would be saved
            return self._exact.nearest(queries, k)
        if queries is not None and not self._exact.reaches(queries):
            return None
        rows = self._reference if queries is None else queries
        # Queries of one cell visit much the same cells, so together they make larger products.
        homes = self._cell_of if queries is None else self._nearest_cells(rows, 1)[:, 0]
        order = np.argsort(homes, kind="stable")
        batches = [order[first : first + _BATCH] for first in range(0, len(rows), _BATCH)]
        indices, squared = np.empty((len(rows), k), dtype=np.int64), np.empty((len(rows), k))

        def search(batch: Array) -> None:
            indices[batch], squared[batch] = self._search(rows, queries is None, k, batch)

        with without_blas_threads():
            in_parallel(search, batches)
        return indices, squared
