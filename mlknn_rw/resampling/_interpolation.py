"""New rows between pairs of old ones."""

import numpy as np
from scipy import sparse

from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array, Matrix


def interpolate(
    X: Matrix,
    seeds: Array,
    references: Array,
    nominal: Array,
    random: np.random.RandomState,
    reach: Array | float = 1.0,
    switch: Array | float = 0.0,
) -> Matrix:
    """One row for each seed and reference, with a fresh draw for each feature.

    A numeric feature moves a uniform part of `reach` of the way to the reference; a nominal one takes
    the reference's value with probability `switch`. Only features in which the two differ use a draw, so
    that dense and sparse input give the same rows.
    """
    rows = X[seeds]
    if sparse.issparse(X):
        # As the parts of complex numbers, the two parents' entries line up.
        pairs = rows + 1j * X[references]
        pairs.sum_duplicates()
        rows = type(X)((pairs.data.real.copy(), pairs.indices, pairs.indptr), shape=rows.shape)
        values, targets = rows.data, pairs.data.imag.copy()
        starts, is_nominal = rows.indptr.astype(np.int64), nominal[rows.indices]
    else:
        values, targets = rows.reshape(-1), X[references].reshape(-1)
        starts, is_nominal = np.arange(len(seeds) + 1) * X.shape[1], np.tile(nominal, len(seeds))
        rows = values.reshape(rows.shape)
    draws = random.random_sample(np.count_nonzero(values != targets))
    _move(values, targets, starts, is_nominal, draws, np.full(len(seeds), reach), np.full(len(seeds), switch))
    if sparse.issparse(X):
        rows.eliminate_zeros()
    return rows


@kernel
def _move(
    values: Array, targets: Array, starts: Array, nominal: Array, draws: Array, reach: Array, switch: Array
) -> None:
    used = 0
    for row in range(len(reach)):
        for at in range(starts[row], starts[row + 1]):
            if values[at] != targets[at]:
                if not nominal[at]:
                    values[at] += draws[used] * reach[row] * (targets[at] - values[at])
                elif draws[used] < switch[row]:
                    values[at] = targets[at]
                used += 1
