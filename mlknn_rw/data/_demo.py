"""Small datasets that are built on the spot, so that the demo needs no download."""

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.utils._types import Array

# The seven segments of a display, and the digits that light each.
_SEGMENTS = {
    "top": "02356789",
    "upper-right": "01234789",
    "lower-right": "013456789",
    "bottom": "0235689",
    "lower-left": "0268",
    "upper-left": "045689",
    "middle": "2345689",
}


def digit_segments(name: str) -> Dataset:
    """scikit-learn's 8x8 digits, each labelled with the segments that would display it."""
    from sklearn.datasets import load_digits

    digits = load_digits()
    Y = np.column_stack([np.isin(digits.target, list(map(int, lit))) for lit in _SEGMENTS.values()])
    return Dataset(name, digits.data, Y, feature_names=digits.feature_names, label_names=list(_SEGMENTS))


def synthetic_dense(name: str, seed: int, rows: int, frequencies: list[float]) -> Dataset:
    """Twelve noisy views of four hidden factors and four columns of noise, on unequal scales."""
    rng = _generator(seed)
    factors = rng.normal(size=(rows, 4))
    views = factors @ rng.normal(size=(4, 12)) + 0.5 * rng.normal(size=(rows, 12))
    X = np.hstack([views, rng.normal(size=(rows, 4))]) * rng.uniform(0.5, 20, size=16)
    return Dataset(name, X.round(3), _draw_labels(rng, factors, frequencies))


def synthetic_sparse(name: str, seed: int, rows: int, frequencies: list[float]) -> Dataset:
    """Bags of 200 words, in which each label makes fifteen of the words likelier."""
    rng = _generator(seed)
    Y = _draw_labels(rng, rng.normal(size=(rows, 6)), frequencies)
    topics = np.array([rng.permutation(200) < 15 for _ in frequencies], dtype=np.float64)
    X = rng.uniform(size=(rows, 200)) < 0.03 + 0.25 * (Y @ topics)
    return Dataset(name, sparse.csr_matrix(X), Y)


def synthetic_mixed(name: str, seed: int, rows: int, frequencies: list[float]) -> Dataset:
    """Six numeric and six categorical views of four hidden factors."""
    rng = _generator(seed)
    factors = rng.normal(size=(rows, 4))
    X = factors @ rng.normal(size=(4, 12)) + 0.5 * rng.normal(size=(rows, 12))
    for column, levels in enumerate([2, 2, 3, 3, 4, 5], start=6):
        # Shuffled codes, so that a learner gains nothing by reading them as quantities.
        X[:, column] = rng.permutation(levels)[_ranks(X[:, column]) * levels // rows]
    return Dataset(name, X.round(3), _draw_labels(rng, factors, frequencies), categorical=np.arange(12) >= 6)


def _generator(seed: int) -> np.random.RandomState:
    # Unlike Generator, RandomState promises the same stream in every NumPy release.
    return np.random.RandomState(seed)


def _draw_labels(rng: np.random.RandomState, factors: Array, frequencies: list[float]) -> Array:
    """Each label marks the rows that lie furthest along a direction of its own, with some noise."""
    signal = factors @ rng.normal(size=(factors.shape[1], len(frequencies)))
    signal = signal / signal.std(axis=0) + 0.4 * rng.normal(size=signal.shape)
    return _ranks(-signal) < np.round(np.array(frequencies) * len(factors))


def _ranks(values: Array) -> Array:
    return values.argsort(axis=0).argsort(axis=0)


GENERATORS = {
    generator.__name__: generator
    for generator in (digit_segments, synthetic_dense, synthetic_sparse, synthetic_mixed)
}
