"""Which labels are in the minority, and how many rows they get."""

from collections import deque

import numpy as np

from mlknn_rw.utils._types import Array


def row_budget(ratio: float, n_rows: int) -> int:
    return int(ratio * n_rows + 1e-9)  # 0.29 * 100 falls just short of 29


def mean_imbalance(counts: Array) -> float:
    """MeanIR: the mean, over the labels that occur, of the largest count over their own."""
    return float(np.mean(counts.max() / counts[counts > 0])) if counts.any() else 1.0


def minority_labels(Y: Array) -> Array:
    """The labels that occur, and whose imbalance ratio is above the mean."""
    counts = Y.sum(axis=0)
    return np.flatnonzero((counts > 0) & (counts.max() / np.maximum(counts, 1) > mean_imbalance(counts)))


def draw_in_turn(
    Y: Array, eligible: Array, budget: int, random: np.random.RandomState
) -> tuple[Array, Array]:
    """Rows whose labels are to be copied, and the minority label that each was drawn for.

    The labels take turns to draw one of their `eligible` rows, until they are no rarer than the mean was.
    """
    counts = Y.sum(axis=0)
    largest, mean = counts.max(), mean_imbalance(counts)
    waiting = deque((label, np.flatnonzero(eligible[:, label])) for label in minority_labels(Y))
    rows: list[int] = []
    labels = []
    while waiting and len(rows) < budget:
        label, bag = waiting.popleft()
        if len(bag) and largest / counts[label] > mean:
            rows.append(bag[random.randint(len(bag))])
            labels.append(label)
            counts += Y[rows[-1]]
            waiting.append((label, bag))
    return np.array(rows, dtype=np.int64), np.array(labels, dtype=np.int64)
