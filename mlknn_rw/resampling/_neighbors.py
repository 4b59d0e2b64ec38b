"""The samplers' own neighbour search."""

import numpy as np
from scipy import sparse

from mlknn_rw.neighbors._index import build_index
from mlknn_rw.utils._types import Array, Matrix


def neighbor_lists(X: Matrix, k: int, scale: str | None, nominal: Array) -> Array:
    """Each row's k nearest other rows, or all if there are fewer."""
    # No other row will be searched for, so a constant nominal column only costs time.
    used = None if sparse.issparse(X) or not nominal.any() else ~nominal | (X[0] != X).any(axis=0)
    return build_index(X, scale, nominal, used=used).nearest(k).indices


def random_neighbors(neighbors: Array, seeds: Array, random: np.random.RandomState) -> Array:
    """For each seed, one entry of its row of `neighbors`."""
    return neighbors[seeds, random.randint(neighbors.shape[1], size=len(seeds))]
