"""The samplers' own neighbour search."""

import numpy as np
from scipy import sparse

from mlknn_rw.learners._copies import take_rows
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.utils._arrays import shuffled
from mlknn_rw.utils._types import Array, Matrix


def neighbor_lists(X: Matrix, k: int, scale: str | None, nominal: Array, ties: str) -> Array:
    """Each row's k nearest other rows, or all if there are fewer."""
    # No other row will be searched for, so a constant nominal column only costs time.
    used = None if sparse.issparse(X) or not nominal.any() else ~nominal | (X[0] != X).any(axis=0)
    order = shuffled(X.shape[0]) if ties == "random" else np.arange(X.shape[0])
    found = build_index(take_rows(X, order), scale, nominal, used=used).nearest(k)
    return order[found.indices][np.argsort(order)]


def random_neighbors(neighbors: Array, seeds: Array, random: np.random.RandomState) -> Array:
    """For each seed, one entry of its row of `neighbors`."""
    return neighbors[seeds, random.randint(neighbors.shape[1], size=len(seeds))]
