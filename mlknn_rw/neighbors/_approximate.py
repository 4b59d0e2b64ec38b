"""Approximate neighbour search through Faiss, an optional extra."""

import numpy as np

from mlknn_rw.neighbors._screen import Screen, rerank
from mlknn_rw.utils._types import Array

_CELLS_SEARCHED = 16
_ROWS_PER_CELL = 40  # Faiss asks for this many to place a cell


class InvertedFile:
    """Clusters the reference rows into about √n cells, and searches only those nearest to a query."""

    def __init__(self, reference: Array) -> None:
        try:
            import faiss
        except ImportError as error:
            raise ImportError(
                'search="approximate" needs Faiss: pip install ".[approximate]" in the project\'s folder.'
            ) from error
        self._reference = reference
        self._centre = reference.mean(axis=0)
        cells = max(1, min(int(np.sqrt(len(reference))), len(reference) // _ROWS_PER_CELL))
        width = reference.shape[1]
        self._index = faiss.IndexIVFFlat(faiss.IndexFlatL2(width), width, cells)
        self._index.cp.min_points_per_centroid = 1
        self._index.nprobe = _CELLS_SEARCHED
        self._index.train(self._single(reference))
        self._index.add(self._single(reference))

    def _single(self, rows: Array) -> Array:
        return (rows - self._centre).astype(np.float32)

    def nearest(self, queries: Array | None, k: int) -> tuple[Array, Array] | None:
        rows = self._reference if queries is None else queries
        candidates = self._index.search(self._single(rows), k + 1)[1]
        indices, squared = rerank(rows, self._reference, candidates, queries is None, k)
        short = np.flatnonzero(indices[:, -1] == len(self._reference))
        if len(short):  # their cells hold fewer than k rows
            found = Screen(self._reference).nearest(rows[short], min(k + 1, len(self._reference)))
            if found is None:
                return None
            others = np.where((found[0] == short[:, None]) & (queries is None), -1, found[0])
            indices[short], squared[short] = rerank(rows[short], self._reference, others, False, k)
        return indices, squared
