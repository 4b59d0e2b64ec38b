"""The training rows, ready to be searched."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mlknn_rw.neighbors._approximate import InvertedFile
from mlknn_rw.neighbors._distances import Distances, distance_block, distance_blocks
from mlknn_rw.neighbors._kernels import Points, select_smallest
from mlknn_rw.neighbors._screen import Screen
from mlknn_rw.neighbors._space import Space, UnitSpace, is_dense_numeric, sparse_part, take
from mlknn_rw.neighbors._ties import count_labels, recount_ties
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from mlknn_rw.utils._sharing import fast_path_cache, shared, sharing
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array, Matrix

_MOST_EXTRA_NEIGHBORS = 32  # sought beyond k, in the hope that k of all are outside the row's group
_FEWEST_COLUMNS_TO_SCREEN = 16  # dense ones, beside mostly-zero ones


class Neighbors(NamedTuple):
    """For each query, row numbers and squared distances, nearest first; ties go to the lower row."""

    indices: Array
    squared: Array


@kernel
def select_rows(block: Array, first: int, leave_out: bool, squared: Array, indices: Array) -> None:
    """Write the nearest columns of each row of a block into rows `first` onward of the outputs."""
    for i in range(first, first + len(block)):
        select_smallest(block[i - first], i if leave_out else -1, np.inf, squared[i], indices[i])


def nearest_in(distances: Distances, k: int, leave_out: bool) -> Neighbors:
    """The k nearest columns of each row; with `leave_out`, row i passes over column i."""
    shape = (distances.shape[0], min(k, distances.shape[1] - leave_out))
    found = Neighbors(np.empty(shape, dtype=np.int64), np.empty(shape))
    distances.each_block(
        lambda first, block: select_rows(block, first, leave_out, found.squared, found.indices)
    )
    return found


def _counts_in_one_pass(
    distances: Distances, Y: Array, k: int, keep_all: bool, leave_out: bool
) -> tuple[Array, Array]:
    """Count labels and settle ties in one pass, for distances that are too many to keep in memory.

    In a bag of words most rows have ties, so a second pass would compute most distances again.
    """
    n = distances.shape[0]
    squared, indices = np.empty((n, k + 1)), np.empty((n, k + 1), dtype=np.int64)
    counts, sizes = np.empty((n, Y.shape[1]), dtype=np.int32), np.full(n, k)

    def count(first: int, block: Array) -> None:
        rows = slice(first, first + len(block))
        select_rows(block, first, leave_out, squared, indices)
        counts[rows] = count_labels(indices[rows, :k].copy(), Y)
        recount_ties(block, first, leave_out, squared, keep_all, Y, counts, sizes)

    distances.each_block(count)
    return counts, sizes


class Index:
    """Searches `points`. Wherever `queries` is None, the points query each other, leaving themselves out."""

    _dense_screen: Screen | None = None  # for the dense columns of points that also have mostly-zero ones

    def __init__(self, space: Space | UnitSpace, points: Points, approximate: bool = False) -> None:
        self.space, self.points, self._approximate = space, points, approximate
        self._searcher: Screen | InvertedFile | None = None
        if is_dense_numeric(points):
            self._searcher = InvertedFile(points.dense) if approximate else Screen(points.dense)
        elif approximate:
            raise ValueError('search="approximate" needs numeric features that are not mostly zero.')
        elif points.dense.shape[1] >= _FEWEST_COLUMNS_TO_SCREEN and not points.dense_nominal.any():
            self._dense_screen = Screen(points.dense, float(np.sqrt(points.sparse_norms.max())))

    def __len__(self) -> int:
        return len(self.points.dense)

    @property
    def n_others(self) -> int:
        """The neighbours that every point has left when it is held out."""
        return len(self) - 1

    def grouped(self, groups: Array | None) -> "Index":
        """An index in which a point that leaves itself out leaves out its whole group."""
        if groups is None:
            return self
        return shared((self,), ("grouped", groups.tobytes()), lambda: GroupedIndex(self, groups))

    def embed(self, X: Matrix) -> Points:
        return shared((self.space, X), "embed", lambda: self.space.embed(X))

    def distances(self, queries: Points | None = None) -> Distances:
        rows = self.points if queries is None else queries
        return shared((rows, self.points), "distances", lambda: Distances(rows, self.points))

    def nearest(self, k: int, queries: Points | None = None) -> Neighbors:
        """The k nearest points, or all if there are fewer."""
        k = min(k, self.n_others if queries is None else len(self))
        return shared((self, queries), ("nearest", k), lambda: self._search(k, queries))

    def _search(self, k: int, queries: Points | None) -> Neighbors:
        rows, found = None if queries is None else queries.dense, None
        if self._searcher is not None and k > 0:
            found = self._searcher.nearest(rows, k)
        elif self._dense_screen is not None and k > 0:
            parts = sparse_part(self.points if queries is None else queries), sparse_part(self.points)
            found = self._dense_screen.nearest(rows, k, partial(distance_blocks, *parts))
        return Neighbors(*found) if found else nearest_in(self.distances(queries), k, queries is None)

    def label_counts(self, Y: Array, k: int, ties: str, queries: Points | None = None) -> tuple[Array, Array]:
        """How many neighbours of each query have each label, and how many neighbours it has.

        Of the rows tied at the k-th distance, `ties` keeps the "first", "all", or those that "mulan" keeps.
        """
        with sharing(fast_path_cache()):  # a recount of ties reads the search's distances again
            return self._label_counts(Y, k, ties, queries)

    def _label_counts(self, Y: Array, k: int, ties: str, queries: Points | None) -> tuple[Array, Array]:
        leave_out = queries is None
        recounts = (
            ties != "first" and not self._approximate and 0 < k < (self.n_others if leave_out else len(self))
        )
        if recounts and self._searcher is None and not len((distances := self.distances(queries)).matrix):
            return _counts_in_one_pass(distances, Y, k, ties == "all", leave_out)
        indices, squared = self.nearest(k + 1, queries)
        nearest = np.ascontiguousarray(indices[:, :k])
        counts, sizes = count_labels(nearest, Y), np.full(len(nearest), nearest.shape[1])

        def recount(first: int, block: Array) -> None:
            recount_ties(block, first, leave_out, squared, ties == "all", Y, counts, sizes)

        if recounts and self._searcher is None:
            self.distances(queries).each_block(recount)
        elif recounts and len(tied := np.flatnonzero(squared[:, k - 1] == squared[:, k])):
            rows = self.points if queries is None else queries

            def recount_tied(start: int, stop: int) -> None:
                for row in tied[start:stop]:
                    recount(row, distance_block(rows, self.points, row, 1))

            over_rows(len(tied), recount_tied)
        return counts, sizes

    def diameter(self) -> float:
        """The largest distance between two points."""
        return shared((self,), "diameter", self._diameter)

    def _diameter(self) -> float:
        if self._searcher is None:
            distances = self.distances()
        else:
            screen = self._searcher if isinstance(self._searcher, Screen) else Screen(self.points.dense)
            ends = take(self.points, screen.ends_of_diameter())
            distances = Distances(ends, ends)
        largest: list[float] = []
        distances.each_block(lambda _, block: largest.append(block.max()))
        return float(np.sqrt(max(largest)))


class GroupedIndex(Index):
    """The points of `original`, with those of one group too far apart to be neighbours."""

    def __init__(self, original: Index, groups: Array) -> None:
        self.space, self.points = original.space, original.points._replace(groups=groups)
        self._original, self._approximate, self._searcher = original, original._approximate, None
        self._largest_group = int(np.bincount(groups).max())

    @property
    def n_others(self) -> int:
        return len(self) - self._largest_group

    def _search(self, k: int, queries: Points | None) -> Neighbors:
        return (
            self.nearest_to(np.arange(len(self)), k)
            if queries is None
            else self._original.nearest(k, queries)
        )

    def nearest_to(self, rows: Array, k: int) -> Neighbors:
        """For each of these points, the k nearest outside its group."""
        k, groups = min(k, self.n_others), self.points.groups
        found = self._original._search(
            k + min(self._largest_group, _MOST_EXTRA_NEIGHBORS), take(self.points, rows)
        )
        inside = groups[found.indices] == groups[rows, None]
        kept = np.argsort(inside, axis=1, kind="stable")[:, :k]
        indices, squared = (np.take_along_axis(part, kept, axis=1) for part in found)
        if len(short := np.flatnonzero((~inside).sum(axis=1) < k)):
            queries = take(self.points, rows[short])._replace(groups=groups[rows[short]])
            indices[short], squared[short] = nearest_in(Distances(queries, self.points), k, False)
        return Neighbors(indices, squared)


def build_index(
    X: Matrix,
    scale: str | None,
    nominal: Array | None = None,
    search: str = "exact",
    used: Array | None = None,
) -> Index:
    """Fit the distance on the rows of X, and index them."""
    nominal = np.zeros(X.shape[1], dtype=bool) if nominal is None else nominal
    used = np.ones_like(nominal) if used is None else used

    def build() -> Index:
        space = Space(X, scale, nominal, used)
        return Index(space, space.embed(X), search == "approximate")

    return shared((X,), ("index", scale, nominal.tobytes(), used.tobytes(), search), build)


class _SearchOnlyIndex(Index):
    """Its distances are read once, so a matrix of them would only fill memory."""

    def distances(self, queries: Points | None = None) -> Distances:
        return Distances(self.points if queries is None else queries, self.points, hold=False)


class UnitIndex:
    """An index of rows whose length is near 1. It keeps dense rows without a copy, so they must not change.

    Rows with mostly-zero columns are searched exactly, whatever `approximate` says.
    """

    def __init__(self, points: MixedMatrix, approximate: bool) -> None:
        self._points = points
        self._searcher: Screen | InvertedFile | None = None
        self._index: Index | None = None
        if points.is_dense:
            self._searcher = (InvertedFile if approximate else Screen)(np.ascontiguousarray(points.dense))
        else:
            self._index = self._general_index()

    def _general_index(self, approximate: bool = False) -> Index:
        return _SearchOnlyIndex(UnitSpace(), UnitSpace().embed(self._points), approximate)

    def nearest_outside_group(self, k: int, rows: Array, groups: Array) -> Neighbors:
        """For each of these points, the k nearest outside its group."""
        index = self._index or self._general_index(isinstance(self._searcher, InvertedFile))
        with sharing(None):
            return GroupedIndex(index, groups).nearest_to(rows, k)

    def nearest(self, k: int, queries: MixedMatrix | None) -> Neighbors:
        k = min(k, self._points.shape[0] - (queries is None))
        if self._searcher is not None and k > 0:
            rows = None if queries is None else np.ascontiguousarray(queries.dense)
            if found := self._searcher.nearest(rows, k):
                return Neighbors(*found)
        index = self._index or self._general_index()
        with sharing(None):
            return index.nearest(k, None if queries is None else index.embed(queries))
