"""MLRWKNN's similarity, which treats nominal and numeric features apart (eq. 5-7 of its paper)."""

from collections.abc import Callable

import numpy as np

from mlknn_rw.neighbors._distances import distance_block, distance_blocks
from mlknn_rw.neighbors._index import Index, Neighbors, build_index, select_rows
from mlknn_rw.neighbors._kernels import Points, add_dense_terms, overlap, sparse_distance
from mlknn_rw.utils._compile import bare_kernel, kernel
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array, Matrix

_LANES = 8  # rows are padded to whole vectors
_MOST_PAIRS = 10**7  # of training rows, whose similarities are held during the search for K


@bare_kernel
def _scatter(points: Points, row: int, out: Array) -> float:
    """Write a row's sparse values into their columns of `out`, and return its norm."""
    for at in range(points.row_starts[row], points.row_starts[row + 1]):
        out[points.row_columns[at]] = points.row_values[at]
    return points.sparse_norms[row]


@bare_kernel
def _clear(points: Points, row: int, out: Array) -> None:
    for at in range(points.row_starts[row], points.row_starts[row + 1]):
        out[points.row_columns[at]] = 0.0


@kernel
def _graph_distances(queries: Points, own_rows: Array, reference: Points, neighbors: Array) -> Array:
    """[i, j, g]: squared distances in graph g. Vertex 0 is the query and the rest are its neighbours."""
    graphs, size = len(neighbors), neighbors.shape[1] + 1
    padded = (size + _LANES - 1) // _LANES * _LANES
    out, line = np.zeros((size, size, graphs)), np.empty(padded)
    by_column = np.zeros((reference.dense.shape[1], padded))
    scattered = np.zeros(len(reference.sparse_weights))
    dense, starts, columns, values = (
        reference.dense,
        reference.row_starts,
        reference.row_columns,
        reference.row_values,
    )
    weights, nominal, norms = reference.sparse_weights, reference.sparse_nominal, reference.sparse_norms
    for g in range(graphs):
        rows = neighbors[g]
        for f in range(len(by_column)):
            by_column[f, 0] = queries.dense[own_rows[g], f]
        for v in range(1, size):
            for f in range(len(by_column)):
                by_column[f, v] = dense[rows[v - 1], f]
        for v in range(1, size):
            line[:] = 0.0
            earlier = line[: (v + _LANES - 1) // _LANES * _LANES]
            add_dense_terms(dense[rows[v - 1]], by_column, reference.dense_nominal, 0, earlier)
            for u in range(v):
                out[u, v, g] = out[v, u, g] = line[u]
        for u in range(size - 1 if len(weights) else 0):
            norm = (
                _scatter(queries, own_rows[g], scattered)
                if u == 0
                else _scatter(reference, rows[u - 1], scattered)
            )
            for v in range(u + 1, size):
                common, other = 0.0, rows[v - 1]
                for at in range(starts[other], starts[other + 1]):
                    f = columns[at]
                    if scattered[f] != 0:
                        common += overlap(scattered[f], values[at], weights[f], nominal[f])
                part = norm + norms[other] - common
                if part < reference.cancellation * (norm + norms[other]):
                    if u == 0:
                        part = sparse_distance(queries, own_rows[g], reference, other)
                    else:
                        part = sparse_distance(reference, rows[u - 1], reference, other)
                out[u, v, g] += max(part, 0.0)
                out[v, u, g] = out[u, v, g]
            if u == 0:
                _clear(queries, own_rows[g], scattered)
            else:
                _clear(reference, rows[u - 1], scattered)
    return out


@kernel
def _graphs_from(matrix: Array, own_rows: Array, neighbors: Array) -> Array:
    """The same layout, from a value for every pair of training rows."""
    graphs, size = len(neighbors), neighbors.shape[1] + 1
    out, vertices = np.empty((size, size, graphs)), np.empty((size, graphs), dtype=np.uint32)
    for g in range(graphs):
        for v in range(size):
            vertices[v, g] = neighbors[g, v - 1] if v else own_rows[g]
    for u in range(size):
        for v in range(u + 1):
            for g in range(graphs):
                out[u, v, g] = out[v, u, g] = matrix[vertices[u, g], vertices[v, g]]
    return out


class Similarity:
    """Fitted on training rows. It has a part for the numeric features, for the nominal ones, or both.

    `queries` below is what `embed` returns, or None for the training rows, each leaving itself out.
    """

    def __init__(
        self,
        X: Matrix,
        kind: str,
        scale: str | None,
        nominal: Array,
        search: str,
        sigma: float | None,
        u: float,
    ) -> None:
        self._reciprocal = kind == "reciprocal"
        nominal = nominal if kind == "mixed" else np.zeros_like(nominal)
        self._counts = {"numeric": int((~nominal).sum()), "nominal": int(nominal.sum())}
        self._parts: dict[str, Index] = {
            name: build_index(X, scale, nominal, search, used)
            for name, used in (("numeric", ~nominal), ("nominal", nominal))
            if used.any()
        }
        self.sigma = sigma
        if sigma is None and "numeric" in self._parts and not self._reciprocal:
            index = self._parts["numeric"]
            smallest = np.sqrt(index.nearest(1).squared.min()) if u < 1 and len(index) > 1 else 0.0
            self.sigma = float((1 - u) * smallest + u * index.diameter())

    def embed(self, X: Matrix) -> dict[str, Points]:
        return {name: index.embed(X) for name, index in self._parts.items()}

    def _combine(self, squared: dict[str, Array]) -> Array:
        total, similarity = sum(self._counts.values()), np.zeros(1)
        if "numeric" in squared:
            # Where σ is 0 the kernel's limit is taken: 1 for equal rows, 0 for others.
            width = 2 * (self.sigma or 0.0) ** 2
            gaussian = np.exp(squared["numeric"] / -width) if width else squared["numeric"] == 0  # eq. 6
            similarity = self._counts["numeric"] / total * gaussian
        if "nominal" in squared:
            similarity = similarity + (self._counts["nominal"] - squared["nominal"]) / total  # eq. 5 and 7
        return similarity

    def nearest(self, k: int, queries: dict[str, Points] | None, groups: Array | None = None) -> Array:
        """The k most similar training rows (eq. 8); ties go to the lower row.

        With `groups`, a training row leaves out its whole group.
        """
        return self._search(k, queries, groups).indices

    def distances(self, k: int, queries: dict[str, Points]) -> tuple[Array, Array]:
        """The distances to the `nearest` rows, and those. With two parts, it is 1 less the similarity."""
        indices, keys = self._search(k, queries, None)
        return np.sqrt(keys) if len(self._parts) == 1 else 1 + keys, indices

    def _search(self, k: int, queries: dict[str, Points] | None, groups: Array | None) -> Neighbors:
        """With two parts, `squared` holds the negated similarities."""
        parts = {name: index.grouped(groups) for name, index in self._parts.items()}
        if len(parts) == 1:  # similarity then falls with distance
            ((name, index),) = parts.items()
            return index.nearest(k, queries[name] if queries else None)
        reference = {name: index.points for name, index in parts.items()}
        rows = queries or reference
        shape = (len(rows["numeric"].dense), min(k, len(self._parts["numeric"]) - (queries is None)))
        found = Neighbors(np.empty(shape, dtype=np.int64), np.empty(shape))

        def search(start: int, end: int) -> None:
            for first, numeric in distance_blocks(rows["numeric"], reference["numeric"], start, end):
                nominal = distance_block(rows["nominal"], reference["nominal"], first, len(numeric))
                block = -self._combine({"numeric": numeric, "nominal": nominal})
                select_rows(block, first, queries is None, found.squared, found.indices)

        over_rows(shape[0], search)
        return found

    def _between_training_rows(self) -> Array:
        return self._combine({name: index.distances().matrix for name, index in self._parts.items()})

    def graphs(
        self, queries: dict[str, Points] | None, n_edges: int
    ) -> Callable[[Array, Array, list[int]], list[Array]]:
        """A function of some queries' numbers, their neighbours, and values of K.

        For each K it gives [i, j, query], whose first K + 1 rows and columns are the similarities in that
        graph. `n_edges` is how many will be asked for in all; it changes only the speed.
        """
        indices = self._parts.values()
        n_pairs = len(next(iter(indices))) ** 2
        is_worth_it = queries is None and not self._reciprocal and n_pairs <= min(n_edges, _MOST_PAIRS)
        if is_worth_it and all(len(index.distances().matrix) for index in indices):
            matrix = shared((self,), "similarities", self._between_training_rows)
            return lambda rows, neighbors, sizes: [_graphs_from(matrix, rows, neighbors)] * len(sizes)

        def measure(rows: Array, neighbors: Array, sizes: list[int]) -> list[Array]:
            squared = {
                name: _graph_distances(
                    queries[name] if queries else part.points, rows, part.points, neighbors
                )
                for name, part in self._parts.items()
            }
            if self._reciprocal:
                return [_reciprocal(squared["numeric"][: k + 1, : k + 1]) for k in sizes]
            return [self._combine(squared)] * len(sizes)

        return measure


def _reciprocal(squared: Array) -> Array:
    """1/0 is undefined, so equal rows count as being as close as the closest distinct pair in their graph."""
    floor = squared.min(axis=(0, 1), where=squared > 0, initial=np.finfo(float).max, keepdims=True)
    return np.ascontiguousarray(1 / np.sqrt(np.maximum(squared, floor)))
