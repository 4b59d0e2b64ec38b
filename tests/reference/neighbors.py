"""Distances and ML-kNN, written as the definitions read."""

import numpy as np


def scaled(train, rows, scale, nominal=None):
    """`rows` under the scaling of `train`; a constant column becomes 0."""
    if scale is None:
        return np.array(rows, dtype=float)
    offset, spread = (
        (train.min(0), np.ptp(train, axis=0)) if scale == "range" else (train.mean(0), train.std(0))
    )
    out = np.where(np.ptp(train, axis=0) > 0, (rows - offset) / np.where(spread > 0, spread, 1), 0)
    return out if nominal is None else np.where(nominal, rows, out)


def squared_distances(A, B, nominal=None):
    out = np.zeros((len(A), len(B)))
    for f in range(A.shape[1]):
        difference = A[:, f, None] - B[None, :, f]
        out += difference != 0 if nominal is not None and nominal[f] else difference**2
    return out


def without_self(distances):
    return distances + np.diag(np.full(len(distances), np.inf))


def nearest(distances, k):
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


def posterior(y, train_counts, query_counts, k, cost=1.0):
    """ML-kNN's probability of one label, with smoothing 1."""
    prior = (1 + y.sum()) / (2 + len(y))

    def likelihood(value, count):
        return (1 + np.sum(train_counts[y == value] == count)) / (k + 1 + np.sum(y == value))

    yes = np.array([cost * prior * likelihood(1, count) for count in query_counts])
    no = np.array([(1 - prior) * likelihood(0, count) for count in query_counts])
    return yes / (yes + no)
