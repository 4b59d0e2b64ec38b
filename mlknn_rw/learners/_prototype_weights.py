"""A weight for each label and training row, learnt by gradient ascent on a smoothed F.

Equation numbers are the CS-MLAkNN paper's. The distance to row j is d / w[j] (eq. 5); here it is
squared, d² · factor[j]. Each step needs every row's h-th nearest positive and negative under the current
weights. Weights drift slowly, so a row keeps a short list of candidates from each class, with a bound
that proves it complete:

- `floor[j]` is a promise that factor[j] stays at or above it;
- no row outside a list has d² · floor below that list's bound;
- no row at all but the list's first h has d² · floor below its `rival`.

While the first h are under the rival, nothing has changed. If not, the list is sorted again, and if its
h-th is then over the bound, it is refilled. A row that breaks its promise makes a new one and is offered
to every list. Lists are indexed [class, place, row], and their last place holds the bound.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw._types import Array
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import Points, distance_row, insert, precedes, select_smallest

# These trade refills against offers. None of them changes a result.
_SPARE_CANDIDATES = 5
_STEPS_PROMISED = 25  # a new floor allows this many steps at the current pace
_CROWD = 40  # a row that would enter more lists than this promises fewer steps
_FIRST_FLOOR = 0.998
_FIRST_FLOOR_UNCACHED = 0.97  # an offer then has to compute a row of distances
_HEAD = 48  # nearest rows looked through before a whole class is scanned
_LISTS_BYTES = 256 * 2**20

_EPSILON = 1e-12
_SMALLEST_WEIGHT = 1e-3


class Ascent(NamedTuple):
    depth: int  # h
    beta: float
    learning_rate: float
    max_iter: int
    tol: float
    patience: int
    keep_best: bool  # return the best iterate, not the last


def learn_weights(distances: Distances, Y: Array, ascent: Ascent) -> tuple[Array, list[Array]]:
    """The (labels, rows) weights, and each label's objective at every iterate.

    A label with under two rows in a class keeps weights of 1 and has an empty history.
    """
    n, n_labels = Y.shape
    weights, histories = np.ones((n_labels, n)), [np.empty(0)] * n_labels
    depths = usable_depths(Y, ascent.depth)
    learnable = np.flatnonzero(depths > 0)
    width = ascent.depth + _SPARE_CANDIDATES
    first_floor = _FIRST_FLOOR if len(distances.matrix) else _FIRST_FLOOR_UNCACHED
    group_size = max(1, _LISTS_BYTES // (24 * n * (width + 2)))
    for start in range(0, len(learnable), group_size):
        labels = learnable[start : start + group_size]
        classes = np.ascontiguousarray(Y[:, labels].T)
        members = np.argsort(classes, axis=1, kind="stable").astype(np.uint32)
        negatives = n - classes.sum(axis=1)
        squared = np.empty((len(labels), 2, width + 1, n))
        rows = np.empty(squared.shape, dtype=np.int32)
        for first, block in distances.blocks():
            _seed(block, first, classes, members, negatives, depths[labels], first_floor, squared, rows)
        for at, label in enumerate(labels):
            histories[label] = _ascend(
                distances.matrix,
                distances.reference,
                classes[at],
                members[at],
                first_floor,
                squared[at],
                rows[at],
                ascent._replace(depth=int(depths[label])),
                weights[label],
            )
    return weights, histories


def usable_depths(Y: Array, depth: int) -> Array:
    """h for each label, lowered so that every row has h others in each class."""
    positives = Y.sum(axis=0)
    return np.clip(np.minimum(positives, len(Y) - positives) - 1, 0, depth)


@bare_kernel
def _refill(row: Array, i: int, members: Array, floor: Array, squared: Array, rows: Array) -> None:
    squared[:], rows[:] = np.inf, len(row)
    limit = np.inf
    for j in members:
        key = row[j] * floor[j]
        if key < limit and j != i:
            insert(key, j, squared, rows)
            limit = squared[-1]
    for at in range(len(rows) - 1):
        if rows[at] < len(row):
            squared[at] = row[rows[at]]


@bare_kernel
def _fill_from_head(
    head: Array, head_rows: Array, classes: Array, c: int, first_floor: float, squared: Array, rows: Array
) -> None:
    width, found, at = len(rows) - 1, 0, 0
    while found < width and at < len(head) - 1:
        squared[found], rows[found] = head[at], head_rows[at]
        found += classes[head_rows[at]] == c
        at += 1
    squared[found:], rows[found:] = np.inf, len(classes)
    squared[width], rows[width] = head[at] * first_floor, -1


@kernel
def _seed(
    block: Array,
    first: int,
    classes: Array,
    members: Array,
    negatives: Array,
    depths: Array,
    first_floor: float,
    squared: Array,
    rows: Array,
) -> None:
    n = block.shape[1]
    floor = np.full(n, first_floor)
    head, head_rows = np.empty(min(_HEAD, n - 1)), np.empty(min(_HEAD, n - 1), dtype=np.int64)
    for i in range(first, first + len(block)):
        row = block[i - first]
        select_smallest(row, i, np.inf, head, head_rows)
        for label in range(len(classes)):
            for c in range(2):
                near, near_rows = squared[label, c, :, i], rows[label, c, :, i]
                _fill_from_head(head, head_rows, classes[label], c, first_floor, near, near_rows)
                if not near[depths[label] - 1] < near[-1]:
                    split = negatives[label]
                    group = members[label, split:] if c else members[label, :split]
                    _refill(row, i, group, floor, near, near_rows)


@inline_kernel
def _sort(squared: Array, rows: Array, i: int, factor: Array, floor: Array, depth: int) -> tuple[bool, float]:
    """Bring the h nearest to the front of row i's list: whether they are proven, and their rival."""
    width, key = len(rows) - 1, 0.0
    for place in range(depth):
        key, best = squared[place, i] * factor[np.uint32(rows[place, i])], place
        tied = False
        for at in range(place + 1, width):  # written so that it compiles without branches
            other = squared[at, i] * factor[np.uint32(rows[at, i])]
            tied = (other == key) | (tied & (other > key))
            best = at if other < key else best
            key = other if other < key else key
        for at in range(place, width if tied else 0):
            if squared[at, i] * factor[rows[at, i]] == key and rows[at, i] < rows[best, i]:
                best = at
        squared[place, i], squared[best, i] = squared[best, i], squared[place, i]
        rows[place, i], rows[best, i] = rows[best, i], rows[place, i]
    rival = squared[width, i]
    for at in range(depth, width):
        other = squared[at, i] * floor[np.uint32(rows[at, i])]
        rival = other if other < rival else rival
    return precedes(key, rows[depth - 1, i], squared[width, i], rows[width, i]), rival


@bare_kernel
def _prove(
    row: Array, i: int, members: Array, factor: Array, floor: Array, squared: Array, rows: Array, depth: int
) -> float:
    while True:
        _refill(row, i, members, floor, squared[:, i], rows[:, i])
        proven, rival = _sort(squared, rows, i, factor, floor, depth)
        if proven:
            return rival
        key = squared[depth - 1, i] * factor[rows[depth - 1, i]]
        for j in members:  # too many rows are this close: take the slack out of their promises
            if row[j] * floor[j] <= key:
                floor[j] = factor[j]


@bare_kernel
def _follow(
    squared: Array,
    rows: Array,
    rivals: Array,
    factor: Array,
    floor: Array,
    depth: int,
    keys: Array,
    nearest: Array,
    unproven: Array,
) -> int:
    """Find every row's h-th nearest in one class. Returns how many rows it put in `unproven`."""
    for i in range(len(keys)):
        nearest[i] = rows[0, i]
        keys[i] = squared[0, i] * factor[nearest[i]]
    for at in range(1, depth):
        for i in range(len(keys)):
            key = squared[at, i] * factor[np.uint32(rows[at, i])]
            if precedes(keys[i], nearest[i], key, rows[at, i]):
                keys[i], nearest[i] = key, rows[at, i]
    doubtful = count = 0
    for i in range(len(keys)):
        unproven[doubtful] = i
        doubtful += keys[i] >= rivals[i]
    for i in unproven[:doubtful]:
        proven, rivals[i] = _sort(squared, rows, i, factor, floor, depth)
        nearest[i] = rows[depth - 1, i]
        keys[i] = squared[depth - 1, i] * factor[nearest[i]]
        unproven[count] = i
        count += not proven
    return count


@bare_kernel
def _within_bounds(column: Array, floor: float, bounds: Array, flags: Array, words: Array, out: Array) -> int:
    """List the rows whose bound a column reaches. Few do, so their flags are read eight at a time."""
    for i in range(len(column)):
        flags[i] = column[i] * floor <= bounds[i]
    count = 0
    for word in range(len(words)):
        if words[word]:
            for i in range(8 * word, 8 * word + 8):
                out[count] = i
                count += flags[np.uint64(i)]
    return count


@bare_kernel
def _offer(
    column: Array,
    j: int,
    reached: Array,
    floor: Array,
    squared: Array,
    rows: Array,
    rivals: Array,
    depth: int,
) -> None:
    """Keep the bounds and rivals of j's class true after floor[j] has dropped."""
    width, own_floor, bounds = len(rows) - 1, floor[j], squared[-1]
    for i in reached:
        key = column[i] * own_floor
        if key > bounds[i] or i == j:
            continue
        place = width
        for at in range(width):
            place = at if rows[at, i] == j else place
        if place >= depth:
            rivals[i] = min(rivals[i], key)
        if place < width:
            continue
        worst, worst_key, worst_row = width, key, j
        for at in range(width):
            other_key = squared[at, i] * floor[np.uint32(rows[at, i])]
            if precedes(worst_key, worst_row, other_key, rows[at, i]):
                worst, worst_key, worst_row = at, other_key, rows[at, i]
        if worst < width:
            squared[worst, i], rows[worst, i] = column[i], j
        if worst < depth:
            rivals[i] = -1.0
        if precedes(worst_key, worst_row, bounds[i], rows[width, i]):
            bounds[i], rows[width, i] = worst_key, worst_row


@inline_kernel
def _exp(x: float) -> float:
    """exp to 12 digits where a sigmoid is not flat. Unlike the library's, it vectorises."""
    x = min(max(x, -64.0), 64.0) / 256
    value = 1.0
    for inverse in (1 / 11, 1 / 10, 1 / 9, 1 / 8, 1 / 7, 1 / 6, 1 / 5, 1 / 4, 1 / 3, 1 / 2, 1.0):
        value = 1 + x * inverse * value
    for _ in range(8):
        value *= value
    return value


@bare_kernel
def _errors(classes: Array, to_negative: Array, to_positive: Array, beta: float, errors: Array) -> None:
    """Each row's soft error. Its two squared distances are replaced by its derivatives by their logs."""
    for i in range(len(classes)):
        negative, positive = np.sqrt(to_negative[i]), np.sqrt(to_positive[i])
        same, other = (positive, negative) if classes[i] else (negative, positive)
        inverse = 1 / (other + _EPSILON)
        ratio = (same + _EPSILON) * inverse
        odds = _exp(beta * (1 - ratio))
        errors[i] = error = 1 / (1 + odds)  # eq. 11
        steepness = beta * error * (1 - error) * inverse
        by_same, by_other = steepness * same, -steepness * ratio * other
        to_negative[i] = by_other if classes[i] else by_same
        to_positive[i] = by_same if classes[i] else by_other


@bare_kernel
def _objective(classes: Array, errors: Array, pulls: Array, nearest: Array, slope: Array) -> float:
    """The smoothed F (eq. 8-12). `slope` gets its derivative by the log of each weight."""
    positives = missed = false_alarms = 0.0
    for i in range(len(classes)):
        positives += classes[i]
        missed += classes[i] * errors[i]
        false_alarms += (1 - classes[i]) * errors[i]
    hits = positives - missed
    total = positives + hits + false_alarms
    losses = (2 * hits / total**2, 2 * (positives + false_alarms) / total**2)  # eq. 14, by class
    slope[:] = 0.0
    for i in range(len(classes)):
        loss = losses[0] * (1 - classes[i]) + losses[1] * classes[i]
        slope[nearest[0, i]] += loss * pulls[0, i]
        slope[nearest[1, i]] += loss * pulls[1, i]
    return 2 * hits / total


@kernel
def _ascend(
    matrix: Array,
    points: Points,
    classes: Array,
    members: Array,
    first_floor: float,
    squared: Array,
    rows: Array,
    ascent: Ascent,
    result: Array,
) -> Array:
    n, split, depth = len(classes), len(classes) - classes.sum(), ascent.depth
    weights, slope, errors = np.ones(n), np.empty(n), np.empty(n)
    factor, floor = np.ones(n + 1), np.full(n + 1, first_floor)  # row n pads short lists
    keys, rivals, nearest = np.empty((2, n)), np.full((2, n), -1.0), np.empty((2, n), dtype=np.uint32)
    pending, history = np.empty(n + 1, dtype=np.uint32), np.empty(ascent.max_iter + 1)
    words = np.zeros(n // 8 + 1, dtype=np.uint64)
    flags = words.view(np.uint8)
    best, stalled, step = -np.inf, 0, 0
    while True:
        for c in range(2):
            group = members[split:] if c else members[:split]
            count = _follow(
                squared[c], rows[c], rivals[c], factor, floor, depth, keys[c], nearest[c], pending
            )
            for i in pending[:count]:
                row = matrix[i] if len(matrix) else distance_row(matrix, points, points, i)
                rivals[c, i] = _prove(row, i, group, factor, floor, squared[c], rows[c], depth)
                nearest[c, i] = rows[c, depth - 1, i]
                keys[c, i] = squared[c, depth - 1, i] * factor[nearest[c, i]]

        _errors(classes, keys[0], keys[1], ascent.beta, errors)
        history[step] = _objective(classes, errors, keys, nearest, slope)
        stalled = stalled + 1 if step and history[step] - history[step - 1] < ascent.tol else 0
        done = step == ascent.max_iter or stalled >= ascent.patience
        if history[step] > best if ascent.keep_best else done:
            best = history[step]
            for j in range(n):
                result[j] = weights[j]
        if done:
            return history[: step + 1]

        step += 1
        for j in range(n):
            slope[j] *= ascent.learning_rate / weights[j]
            weights[j] = max(weights[j] + slope[j], _SMALLEST_WEIGHT)  # eq. 13
            factor[j] = 1 / (weights[j] * weights[j])
        ahead = min(_STEPS_PROMISED if len(matrix) else ascent.max_iter, ascent.max_iter - step)
        for j in range(n):
            if factor[j] < floor[j]:
                slack = min(0.1, 2 * ahead * abs(slope[j]) / weights[j])
                floor[j] = factor[j] / (1.002 + slack)
                column, c = matrix[j] if len(matrix) else distance_row(matrix, points, points, j), classes[j]
                count = _within_bounds(column, floor[j], squared[c, -1], flags, words, pending)
                if count > _CROWD and len(matrix):
                    floor[j] = factor[j] / (1.002 + slack / 6)
                _offer(column, j, pending[:count], floor, squared[c], rows[c], rivals[c], depth)
