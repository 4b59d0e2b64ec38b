"""A weight for each label and training row, by gradient ascent: eq. 5, 7 and 13 of the CS-MLAkNN paper."""

from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.csmlaknn._candidates import (
    CandidateLists,
    ListPolicy,
    first_lists,
    insert_candidate,
    list_policy,
    lists_at,
    lower_floor,
    read_lists,
    search_again,
)
from mlknn_rw.learners.csmlaknn._objective import smoothed_f, soft_errors
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import Points, distance_row
from mlknn_rw.utils._compile import bare_kernel, kernel
from mlknn_rw.utils._types import Array

_SMALLEST_WEIGHT = 1e-3


class Ascent(NamedTuple):
    depth: int  # h: the objective looks at the h-th nearest row of each class
    beta: float
    learning_rate: float
    max_iter: int
    tol: float
    patience: int
    keep_best: bool  # return the best iterate, not the last


def learn_weights(distances: Distances, Y: Array, ascent: Ascent) -> tuple[Array, list[Array]]:
    """The (labels, rows) weights of eq. 7, and each label's objective at every iterate.

    A label with under two rows in a class keeps weights of 1 and has an empty history.
    """
    n, n_labels = Y.shape
    weights, histories = np.ones((n_labels, n)), [np.empty(0)] * n_labels
    depths, policy = usable_depths(Y, ascent.depth), list_policy(distances)
    for label, classes, members, lists in first_lists(distances, Y, depths, ascent.depth):
        settings = ascent._replace(depth=int(depths[label]))
        histories[label] = _ascend(
            distances.matrix, distances.reference, classes, members, policy, lists, settings, weights[label]
        )
    return weights, histories


def usable_depths(Y: Array, depth: int) -> Array:
    """h for each label, lowered so that every row has h others in each class."""
    positives = Y.sum(axis=0)
    return np.clip(np.minimum(positives, len(Y) - positives) - 1, 0, depth)


@kernel
def _ascend(
    matrix: Array,
    points: Points,
    classes: Array,
    members: Array,
    policy: ListPolicy,
    both_lists: CandidateLists,
    ascent: Ascent,
    result: Array,
) -> Array:
    n, n_negatives, depth = len(classes), len(classes) - classes.sum(), ascent.depth
    weights, gradient, errors = np.ones(n), np.empty(n), np.empty(n)
    factor, floor = np.ones(n + 1), np.full(n + 1, policy.first_floor)
    keys, nearest = np.empty((2, n)), np.empty((2, n), dtype=np.uint32)
    pending, history = np.empty(n + 1, dtype=np.uint32), np.empty(ascent.max_iter + 1)
    words, scratch = np.zeros(n // 8 + 1, dtype=np.uint64), np.empty(both_lists.rows.shape[2])
    flags, below_floor = words.view(np.uint8), np.empty(n + 1, dtype=np.uint32)
    best, stalled, step = -np.inf, 0, 0
    while True:
        for c in range(2):
            lists, group = lists_at(both_lists, c), members[n_negatives:] if c else members[:n_negatives]
            for i in pending[: read_lists(lists, factor, depth, scratch, keys[c], nearest[c], pending)]:
                row = matrix[i] if len(matrix) else distance_row(matrix, points, points, i)
                keys[c, i], nearest[c, i] = search_again(row, i, group, factor, floor, lists, depth, scratch)

        soft_errors(classes, keys, ascent.beta, errors)
        history[step] = smoothed_f(members, n_negatives, ascent.beta, errors, keys, nearest, gradient)
        stalled = stalled + 1 if step and history[step] - history[step - 1] < ascent.tol else 0
        done = step == ascent.max_iter or stalled >= ascent.patience
        if history[step] > best if ascent.keep_best else done:
            best = history[step]
            for j in range(n):
                result[j] = weights[j]
        if done:
            return history[: step + 1]

        step += 1
        count = _step(ascent.learning_rate, gradient, weights, factor, floor, below_floor)
        for j in below_floor[:count]:
            column = matrix[j] if len(matrix) else distance_row(matrix, points, points, j)
            drift, left = 2 * abs(gradient[j]) / weights[j], ascent.max_iter - step
            lists = lists_at(both_lists, classes[j])
            reached = lower_floor(
                column, j, factor, floor, drift, left, policy, lists.bounds, flags, words, pending
            )
            insert_candidate(column, j, pending[:reached], floor, lists)


@bare_kernel
def _step(
    rate: float, gradient: Array, weights: Array, factor: Array, floor: Array, below_floor: Array
) -> int:
    """Move the weights, leaving each move in `gradient`. Returns how many rows it put in `below_floor`."""
    for j in range(len(weights)):
        gradient[j] *= rate / weights[j]
        weights[j] = max(weights[j] + gradient[j], _SMALLEST_WEIGHT)  # eq. 13
        factor[j] = 1 / (weights[j] * weights[j])  # eq. 5, squared
    count = 0
    for j in range(len(weights)):
        below_floor[np.uint64(count)] = j
        count += factor[j] < floor[j]
    return count
