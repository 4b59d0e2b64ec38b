"""The stationary distributions of MLRWKNN's walks. Equation numbers are the paper's.

Eq. 16 is (I - (1-α)P)p = αu, once for each label. The denominator of eq. 14 does not depend on the
label, so the systems share the block A among the neighbours and differ only in the query's row r and
column b. With g = α/(K+1), the query's probability is p0 = g(1 + r·A⁻¹1) / (1 - r·A⁻¹b), and the
neighbours' are A⁻¹(g + p0·b). One elimination of A serves every label.
"""

import numpy as np

from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array


def pack_labels(Y: Array) -> Array:
    """Each row's labels as bits, to test for a common label at once."""
    padded = np.pad(Y, ((0, 0), (0, -Y.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


@kernel
def _solve(system: Array, k: int, width: int) -> None:
    """Solve the first k columns for the rest, in place. A is diagonally dominant, so no pivoting."""
    end = np.uint64(width)
    for i in range(k):
        for j in range(i + 1, k):
            ratio = system[j, i] / system[i, i]
            if ratio != 0:
                for column in range(np.uint64(i + 1), end):
                    system[j, column] -= ratio * system[i, column]
    for i in range(k - 1, -1, -1):
        for j in range(i + 1, k):
            entry = system[i, j]
            if entry != 0:
                for column in range(np.uint64(k), end):
                    system[i, column] -= entry * system[j, column]
        for column in range(np.uint64(k), end):
            system[i, column] /= system[i, i]


@kernel
def walk_scores(
    similarity: Array, neighbors: Array, Y: Array, bits: Array, prior: Array, alpha: float
) -> Array:
    """Eq. 19 for each query. In `similarity`, vertex 0 is the query."""
    k, n_labels = similarity.shape[1] - 1, Y.shape[1]
    scores = np.zeros((len(similarity), n_labels))
    system, present = np.empty((k, k + 1 + n_labels)), np.empty(n_labels, dtype=np.int64)
    step, visits, votes = np.empty(k + 1), np.empty(k), np.empty(n_labels, dtype=np.int64)
    jump, total_prior = alpha / (k + 1), prior.sum()  # eq. 15
    for g in range(len(similarity)):
        rows = neighbors[g]
        votes[:] = 0
        for i in range(k):
            for label in range(n_labels):
                votes[label] += Y[rows[i], label]
        count = 0
        for label in range(n_labels):
            present[count] = label
            count += votes[label] > 0
        for i in range(k + 1):
            total = 0.0
            for j in range(k + 1):
                total += similarity[g, i, j]
            step[i] = (1 - alpha) / total  # eq. 14
        for i in range(k):
            for j in range(k):
                common = np.uint64(0)
                for word in range(bits.shape[1]):
                    common |= bits[rows[i], word] & bits[rows[j], word]
                system[i, j] = -step[i + 1] * similarity[g, i + 1, j + 1] if common else 0.0  # eq. 12
            system[i, i] = system[i, k] = 1.0
            for at in range(count):
                system[i, k + 1 + at] = step[i + 1] * similarity[g, i + 1, 0] * Y[rows[i], present[at]]
        _solve(system, k, k + 1 + count)

        for i in range(k):
            visits[i] = jump * total_prior * system[i, k]
        for at in range(count):
            label, through_jumps, through_query = present[at], 0.0, 0.0
            for i in range(k):
                edge = step[0] * similarity[g, 0, i + 1] * Y[rows[i], label]  # eq. 10
                through_jumps += edge * system[i, k]
                through_query += edge * system[i, k + 1 + at]
            at_query = jump * (1 + through_jumps) / (1 - through_query)
            for i in range(k):
                visits[i] += prior[label] * at_query * system[i, k + 1 + at]  # eq. 17
        for i in range(k):
            for label in range(n_labels):
                scores[g, label] += visits[i] * Y[rows[i], label]  # eq. 19
    return scores
