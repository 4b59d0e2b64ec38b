"""A weight for each label and training row, learnt by gradient ascent on a smoothed F.

Equation numbers are the CS-MLAkNN paper's. The distance to row j is d / w[j] (eq. 5); here it is
squared, d² · factor[j]. Each step needs every row's h-th nearest positive and negative under the current
weights. Weights drift slowly, so a row keeps a short list of candidates from each class, with a bound
that proves it complete:

- `floor[j]` is a promise that factor[j] stays at or above it;
- no row outside a list has d² · floor below that list's bound.

Each step reads every list, and refills those whose h-th is over the bound. A row that breaks its promise
makes a new one and is offered to the lists that it now reaches.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.csmlaknn._weighted import chunks_with_radii
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import Points, distance_row, insert, precedes, select_smallest
from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_SPARE_CANDIDATES = 7
_MOST_SLACK = 0.15
_HEAD_WIDTHS = 4  # lists' worth of nearest rows to look through before a whole class is scanned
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


class _Policy(NamedTuple):
    """The length of the lists and the slack under each factor. It trades refills against offers only."""

    spare_candidates: int
    first_floor: float
    slack: float  # beyond what the row's pace asks for
    crowd: int  # a row that would enter more lists than this takes less slack
    least_slack: float  # even then it takes this much,
    fewest_steps: float  # and enough for this many steps


_WITH_MATRIX = _Policy(_SPARE_CANDIDATES, 0.997, 0.005, 14, 0.0005, 1.0)
# Without a matrix, each refill or offer has to compute a row of distances, so long lists pay.
_WITHOUT_MATRIX = _Policy(31, 0.993, 0.01, 40, 0.002, 10.0)


class _Lists(NamedTuple):
    """Each row's candidates from one class, by unweighted distance and then by row. Row n pads them."""

    squared: Array  # [row, place]
    rows: Array
    bounds: Array
    bound_rows: Array  # settle a tie with the bound


def learn_weights(distances: Distances, Y: Array, ascent: Ascent) -> tuple[Array, list[Array]]:
    """The (labels, rows) weights, and each label's objective at every iterate.

    A label with under two rows in a class keeps weights of 1 and has an empty history.
    """
    n, n_labels = Y.shape
    weights, histories = np.ones((n_labels, n)), [np.empty(0)] * n_labels
    depths = usable_depths(Y, ascent.depth)
    learnable = np.flatnonzero(depths > 0)
    policy = _WITH_MATRIX if len(distances.matrix) else _WITHOUT_MATRIX
    width = ascent.depth + policy.spare_candidates
    head_size = min(_HEAD_WIDTHS * width, n - 1)
    group_size = max(1, _LISTS_BYTES // (24 * n * (width + 2)))
    for start in range(0, len(learnable), group_size):
        labels = learnable[start : start + group_size]
        classes = np.ascontiguousarray(Y[:, labels].T)
        members = np.argsort(classes, axis=1, kind="stable").astype(np.uint32)
        negatives = n - classes.sum(axis=1)
        shape = (len(labels), 2, n, width)
        lists = _Lists(
            np.empty(shape), np.empty(shape, np.uint32), np.empty(shape[:3]), np.empty(shape[:3], np.uint32)
        )
        floor = np.full(n, policy.first_floor)
        for first, chunk, radii in chunks_with_radii(distances, head_size):
            _seed(chunk, first, radii, head_size, classes, members, negatives, depths[labels], floor, lists)
        for at, label in enumerate(labels):
            histories[label] = _ascend(
                distances.matrix,
                distances.reference,
                classes[at],
                members[at],
                policy,
                _Lists(*(part[at] for part in lists)),
                ascent._replace(depth=int(depths[label])),
                weights[label],
            )
    return weights, histories


def usable_depths(Y: Array, depth: int) -> Array:
    """h for each label, lowered so that every row has h others in each class."""
    positives = Y.sum(axis=0)
    return np.clip(np.minimum(positives, len(Y) - positives) - 1, 0, depth)


@inline_kernel
def _part(lists: _Lists, at: int) -> _Lists:
    return _Lists(lists.squared[at], lists.rows[at], lists.bounds[at], lists.bound_rows[at])


@bare_kernel
def _refill(row: Array, i: int, members: Array, floor: Array, limit: float, lists: _Lists) -> None:
    """Fill row i's list with the members that can come nearest. None beyond `limit` is needed."""
    squared, rows, n = lists.squared[i], lists.rows[i], len(row)
    squared[:], rows[:] = np.inf, n
    bound, bound_row = limit, n
    for j in members:
        key = row[j] * floor[j]
        if key <= bound and j != i and precedes(key, j, bound, bound_row):
            if key < squared[-1]:
                if rows[-1] < n:
                    bound, bound_row = squared[-1], rows[-1]
                insert(key, j, squared, rows)
            else:
                bound, bound_row = key, j
    lists.bounds[i], lists.bound_rows[i] = bound, bound_row
    for at in range(len(rows)):
        if rows[at] < n:
            insert(row[rows[at]], rows[at], squared[: at + 1], rows[: at + 1])


@bare_kernel
def _fill_from_head(
    head: Array, head_rows: Array, i: int, classes: Array, c: int, first_floor: float, lists: _Lists
) -> None:
    squared, rows, found, at = lists.squared[i], lists.rows[i], 0, 0
    while found < len(rows) and at < len(head) - 1:
        squared[found], rows[found] = head[at], head_rows[at]
        found += classes[head_rows[at]] == c
        at += 1
    squared[found:], rows[found:] = np.inf, len(classes)
    lists.bounds[i], lists.bound_rows[i] = head[at] * first_floor, 0


@bare_kernel
def _seed_row(
    row: Array,
    i: int,
    head: Array,
    head_rows: Array,
    classes: Array,
    members: Array,
    negatives: Array,
    depths: Array,
    floor: Array,
    all_lists: _Lists,
) -> None:
    for label in range(len(classes)):
        for c in range(2):
            lists, split = _part(_part(all_lists, label), c), negatives[label]
            group = members[label, split:] if c else members[label, :split]
            if len(group) > len(head):
                _fill_from_head(head, head_rows, i, classes[label], c, floor[0], lists)
                if lists.squared[i, depths[label] - 1] < lists.bounds[i]:
                    continue
            _refill(row, i, group, floor, np.inf, lists)


@kernel
def _seed(
    chunk: Array,
    first: int,
    radii: Array,
    size: int,
    classes: Array,
    members: Array,
    negatives: Array,
    depths: Array,
    floor: Array,
    lists: _Lists,
) -> None:
    head, head_rows = np.empty(size), np.empty(size, dtype=np.int64)
    for at, row in enumerate(chunk):
        select_smallest(row, first + at, radii[at], head, head_rows)
        _seed_row(row, first + at, head, head_rows, classes, members, negatives, depths, floor, lists)


@inline_kernel
def _nth_nearest(lists: _Lists, i: int, factor: Array, depth: int, scratch: Array) -> tuple[float, int]:
    """The key and row of the h-th nearest in row i's list."""
    for at in range(len(scratch)):
        scratch[at] = lists.squared[i, at] * factor[lists.rows[i, at]]
    key, best = np.inf, 0
    for _ in range(depth):
        key = np.inf
        for at in range(len(scratch)):
            best = at if scratch[at] < key else best
            key = min(key, scratch[at])
        scratch[np.uint64(best)] = np.inf
    return key, lists.rows[i, np.uint64(best)]


@bare_kernel
def _follow(
    lists: _Lists, factor: Array, depth: int, scratch: Array, keys: Array, nearest: Array, unproven: Array
) -> int:
    """Find every row's h-th nearest in one class. Returns how many rows it put in `unproven`."""
    squared, rows, bounds, bound_rows = lists
    if squared.shape[1] == 1 + _SPARE_CANDIDATES:  # h is 1, and a constant width unrolls without branches
        for i in range(len(keys)):
            best = rows[i, 0]
            key = squared[i, 0] * factor[best]
            for at in range(1, 1 + _SPARE_CANDIDATES):
                j = rows[i, at]
                other = squared[i, at] * factor[j]
                best = j if other < key else best
                key = other if other < key else key
            keys[i], nearest[i] = key, best
    else:
        for i in range(len(keys)):
            keys[i], nearest[i] = _nth_nearest(lists, i, factor, depth, scratch)
    count = 0
    for i in range(len(keys)):
        if keys[i] >= bounds[i] and not precedes(keys[i], nearest[i], bounds[i], bound_rows[i]):
            unproven[count] = i
            count += 1
    return count


@bare_kernel
def _prove(
    row: Array, i: int, members: Array, factor: Array, floor: Array, lists: _Lists, depth: int, scratch: Array
) -> tuple[float, int]:
    """Refill row i's list until its h-th nearest is proven, and return that key and row."""
    while True:
        limit = 0.0
        for at in range(len(scratch)):
            limit = max(limit, lists.squared[i, at] * factor[lists.rows[i, at]])
        _refill(row, i, members, floor, limit, lists)
        key, nearest = _nth_nearest(lists, i, factor, depth, scratch)
        if precedes(key, nearest, lists.bounds[i], lists.bound_rows[i]):
            return key, nearest
        for j in members:  # too many rows are this close: take the slack out of their promises
            if row[j] * floor[j] <= key:
                floor[j] = factor[j]


@bare_kernel
def _newly_reached(
    column: Array, old: float, new: float, bounds: Array, flags: Array, words: Array, out: Array
) -> int:
    """List the rows whose bound a column crosses as its floor drops from `old` to `new`.

    A list whose bound it was under holds it already. Few are left, so flags are read eight at a time.
    """
    for i in range(len(column)):
        flags[i] = (column[i] * new <= bounds[i]) & (column[i] * old >= bounds[i])
    count = 0
    for word in range(len(words)):
        if words[word]:
            for i in range(8 * word, 8 * word + 8):
                out[np.uint64(count)] = i
                count += flags[np.uint64(i)]
    return count


@bare_kernel
def _promise(
    column: Array,
    j: int,
    factor: Array,
    floor: Array,
    pace: float,
    steps_left: int,
    policy: _Policy,
    bounds: Array,
    flags: Array,
    words: Array,
    reached: Array,
) -> int:
    """Lower floor[j], to last until the end if few lists mind. Returns how many it put in `reached`."""
    slack = min(_MOST_SLACK, policy.slack + steps_left * pace)
    least = min(slack, policy.least_slack + policy.fewest_steps * pace)
    lowered = factor[j] / (1 + slack)
    count = _newly_reached(column, floor[j], lowered, bounds, flags, words, reached)
    while count > policy.crowd and slack > least:
        slack = max(slack / 3, least)
        lowered, kept = factor[j] / (1 + slack), 0
        for i in reached[:count]:
            reached[np.uint64(kept)] = i
            kept += column[i] * lowered <= bounds[i]
        count = kept
    floor[j] = lowered
    return count


@bare_kernel
def _offer(column: Array, j: int, reached: Array, floor: Array, lists: _Lists) -> None:
    """Keep the bounds of j's class true after floor[j] has dropped."""
    squared, rows, bounds, bound_rows = lists
    width = rows.shape[1]
    for i in reached:
        worst, worst_key, listed = width, column[i] * floor[j], i == j
        if not precedes(worst_key, j, bounds[i], bound_rows[i]):
            continue
        for at in range(width):
            listed |= rows[i, at] == j
            key = squared[i, at] * floor[rows[i, at]]
            worst = at if key > worst_key else worst
            worst_key = max(worst_key, key)
        if listed:
            continue
        worst_row = j
        if worst < width:
            worst_row = rows[i, worst]
            for at in range(worst, width - 1):
                squared[i, at], rows[i, at] = squared[i, at + 1], rows[i, at + 1]
            insert(column[i], j, squared[i], rows[i])
        if precedes(worst_key, worst_row, bounds[i], bound_rows[i]):
            bounds[i], bound_rows[i] = worst_key, worst_row


@inline_kernel
def _sigmoid(x: float) -> float:
    """1 / (1 + exp(-x)), to 12 digits where it is not flat. Unlike the library's exp, it vectorises."""
    x = min(max(x, -64.0), 64.0) / 256
    square = x * x
    even, odd = 1 + square * (3 / 28 + square * (1 / 1680)), x * (1 / 2 + square * (1 / 84))
    top, bottom = even + odd, even - odd  # Padé's approximant of exp(x)
    for _ in range(8):
        top, bottom = top * top, bottom * bottom
    return top / (top + bottom)


@bare_kernel
def _errors(classes: Array, keys: Array, beta: float, errors: Array) -> None:
    """Each row's soft error, from its squared distances to each class in `keys`.

    They are replaced by its ratio's derivatives by the logs of the distances to its own class and the other.
    """
    first, second = keys[0], keys[1]
    for i in range(len(classes)):
        negative, positive = np.sqrt(first[i]), np.sqrt(second[i])
        same = positive if classes[i] else negative
        other = negative if classes[i] else positive
        inverse = 1 / (other + _EPSILON)
        errors[i] = ratio = (same + _EPSILON) * inverse
        first[i], second[i] = same * inverse, -ratio * other * inverse
    for i in range(len(classes)):
        errors[i] = _sigmoid(beta * (errors[i] - 1))  # eq. 11


@bare_kernel
def _objective(
    members: Array, split: int, beta: float, errors: Array, pulls: Array, nearest: Array, slope: Array
) -> float:
    """The smoothed F (eq. 8-12). `slope` gets its derivative by the log of each weight."""
    false_alarms = missed = 0.0
    for i in members[:split]:
        false_alarms += errors[i]
    for i in members[split:]:
        missed += errors[i]
    positives = len(members) - split
    hits = positives - missed
    total = positives + hits + false_alarms
    slope[:] = 0.0
    for c in range(2):
        loss = 2 * (positives + false_alarms if c else hits) / total**2  # eq. 14
        same, other = nearest[c], nearest[1 - c]
        for i in members[split:] if c else members[:split]:
            steepness = loss * beta * errors[i] * (1 - errors[i])
            slope[same[i]] += steepness * pulls[0, i]
            slope[other[i]] += steepness * pulls[1, i]
    return 2 * hits / total


@kernel
def _ascend(
    matrix: Array,
    points: Points,
    classes: Array,
    members: Array,
    policy: _Policy,
    both_lists: _Lists,
    ascent: Ascent,
    result: Array,
) -> Array:
    n, split, depth = len(classes), len(classes) - classes.sum(), ascent.depth
    weights, slope, errors = np.ones(n), np.empty(n), np.empty(n)
    factor, floor = np.ones(n + 1), np.full(n + 1, policy.first_floor)
    keys, nearest = np.empty((2, n)), np.empty((2, n), dtype=np.uint32)
    pending, history = np.empty(n + 1, dtype=np.uint32), np.empty(ascent.max_iter + 1)
    words, scratch = np.zeros(n // 8 + 1, dtype=np.uint64), np.empty(both_lists.rows.shape[2])
    flags, broken = words.view(np.uint8), np.empty(n + 1, dtype=np.uint32)
    best, stalled, step = -np.inf, 0, 0
    while True:
        for c in range(2):
            lists, group = _part(both_lists, c), members[split:] if c else members[:split]
            for i in pending[: _follow(lists, factor, depth, scratch, keys[c], nearest[c], pending)]:
                row = matrix[i] if len(matrix) else distance_row(matrix, points, points, i)
                keys[c, i], nearest[c, i] = _prove(row, i, group, factor, floor, lists, depth, scratch)

        _errors(classes, keys, ascent.beta, errors)
        history[step] = _objective(members, split, ascent.beta, errors, keys, nearest, slope)
        stalled = stalled + 1 if step and history[step] - history[step - 1] < ascent.tol else 0
        done = step == ascent.max_iter or stalled >= ascent.patience
        if history[step] > best if ascent.keep_best else done:
            best = history[step]
            for j in range(n):
                result[j] = weights[j]
        if done:
            return history[: step + 1]

        step += 1
        count = _step(ascent.learning_rate, slope, weights, factor, floor, broken)
        for j in broken[:count]:
            column = matrix[j] if len(matrix) else distance_row(matrix, points, points, j)
            pace, left, lists = (
                2 * abs(slope[j]) / weights[j],
                ascent.max_iter - step,
                _part(both_lists, classes[j]),
            )
            reached = _promise(
                column, j, factor, floor, pace, left, policy, lists.bounds, flags, words, pending
            )
            _offer(column, j, pending[:reached], floor, lists)


@bare_kernel
def _step(rate: float, slope: Array, weights: Array, factor: Array, floor: Array, broken: Array) -> int:
    """Move the weights, leaving each move in `slope`. Returns how many rows it put in `broken`."""
    for j in range(len(weights)):
        slope[j] *= rate / weights[j]
        weights[j] = max(weights[j] + slope[j], _SMALLEST_WEIGHT)  # eq. 13
        factor[j] = 1 / (weights[j] * weights[j])
    count = 0
    for j in range(len(weights)):
        broken[np.uint64(count)] = j
        count += factor[j] < floor[j]
    return count
