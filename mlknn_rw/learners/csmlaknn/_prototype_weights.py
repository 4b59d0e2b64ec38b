"""A weight for each label and training row, by gradient ascent: eq. 5, 7 and 13 of the CS-MLAkNN paper."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.csmlaknn._candidates import (
    CandidateLists,
    Classes,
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
from mlknn_rw.learners.csmlaknn._pairs import Pairs, codes_of
from mlknn_rw.utils._compile import inner_kernel, kernel
from mlknn_rw.utils._threads import in_parallel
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


class _Workspace(NamedTuple):
    """What the ascent of one label writes to. Making arrays in a kernel would slow its compiling."""

    weights: Array
    gradient: Array
    errors: Array
    factor: Array
    floor: Array
    keys: Array  # [class, row]: the squared distance of its h-th nearest
    nearest: Array
    pending: Array
    below_floor: Array
    scratch: Array
    flags: Array
    words: Array  # the flags, eight at a time


def _workspace(n: int, width: int, first_floor: float) -> _Workspace:
    words, numbers = np.zeros(n // 8 + 1, dtype=np.uint64), np.empty((2, n + 1), dtype=np.uint32)
    return _Workspace(
        weights=np.ones(n),
        gradient=np.empty(n),
        errors=np.empty(n),
        factor=np.ones(n + 1),
        floor=np.full(n + 1, first_floor),
        keys=np.ones((2, n)),
        nearest=np.empty((2, n), dtype=np.uint32),
        pending=numbers[0],
        below_floor=numbers[1],
        scratch=np.empty(width),
        flags=words.view(np.uint8),
        words=words,
    )


def learn_weights(pairs: Pairs, Y: Array, rows: Array, ascent: Ascent) -> tuple[Array, list[Array]]:
    """The (labels, rows) weights of eq. 7, learnt from these `rows`, and each label's objective at each step.

    The other rows keep weights of 1. So does a label with under two rows in a class; its history is empty.
    """
    weights, histories = np.ones(Y.T.shape), [np.empty(0)] * Y.shape[1]
    depths, policy = usable_depths(Y[rows], ascent.depth), list_policy(pairs)
    queries = rows.astype(np.uint32)

    def learn(labels: Array, classes: Classes, all_lists: CandidateLists, at: int) -> None:
        label, lists = labels[at], CandidateLists(*(part[at] for part in all_lists))
        space, history = (
            _workspace(len(Y), lists.rows.shape[2], policy.first_floor),
            np.empty(ascent.max_iter + 1),
        )
        problem = pairs, queries, *(part[at] for part in classes), ascent._replace(depth=int(depths[label]))
        histories[label] = history[: _ascend(*problem, policy, lists, space, weights[label], history) + 1]

    for group in first_lists(pairs, Y, rows, depths, ascent.depth):
        in_parallel(partial(learn, *group), range(len(group[0])))
    return weights, histories


def usable_depths(Y: Array, depth: int) -> Array:
    """h for each label, lowered so that every row has h others in each class."""
    positives = Y.sum(axis=0)
    return np.clip(np.minimum(positives, len(Y) - positives) - 1, 0, depth)


@kernel
def _ascend(
    pairs: Pairs,
    queries: Array,
    classes: Array,
    members: Array,
    n_negatives: int,
    ascent: Ascent,
    policy: ListPolicy,
    both_lists: CandidateLists,
    space: _Workspace,
    result: Array,
    history: Array,
) -> int:
    """Writes one label's weights into `result`, and returns the number of steps."""
    weights, gradient, errors, factor, floor, keys, nearest, pending, below_floor, scratch, flags, words = (
        space
    )
    depth, best, stalled, step = ascent.depth, -np.inf, 0, 0
    while True:
        for c in range(2):
            lists, group = lists_at(both_lists, c), members[n_negatives:] if c else members[:n_negatives]
            for at in range(read_lists(lists, queries, factor, depth, scratch, keys[c], nearest[c], pending)):
                i = np.int64(pending[at])
                codes = codes_of(pairs.codes, pairs.points, i)
                keys[c, i], nearest[c, i] = search_again(
                    pairs, codes, i, group, factor, floor, lists, depth, scratch
                )

        soft_errors(classes, keys, ascent.beta, errors)
        history[step] = smoothed_f(members, n_negatives, ascent.beta, errors, keys, nearest, gradient)
        stalled = stalled + 1 if step and history[step] - history[step - 1] < ascent.tol else 0
        done = step == ascent.max_iter or stalled >= ascent.patience
        if history[step] > best if ascent.keep_best else done:
            best = history[step]
            for row in range(len(weights)):
                result[row] = weights[row]
        if done:
            return step

        step += 1
        for at in range(_step(ascent.learning_rate, gradient, weights, factor, floor, below_floor)):
            j = np.int64(below_floor[at])
            codes, lists = codes_of(pairs.codes, pairs.points, j), lists_at(both_lists, classes[j])
            drift, left = 2 * abs(gradient[j]) / weights[j], ascent.max_iter - step
            reached = lower_floor(
                codes, j, factor, floor, drift, left, policy, lists.bounds, flags, words, pending
            )
            insert_candidate(pairs, j, pending[:reached], floor, lists, errors)


@inner_kernel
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
