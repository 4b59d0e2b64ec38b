"""Finds every row's h-th nearest positive and negative at each step of the ascent. It only saves time.

The squared distance to row j is d² · factor[j], where factor[j] = 1 / w[j]². Weights drift slowly, so a
row keeps a short list of candidates from each class, with a bound that shows it complete:

- `floor[j]` is a lower bound on factor[j];
- no row outside a list has d² · floor below that list's bound.

Each step reads every list, and refills those whose h-th is over the bound. A row whose factor falls below
its floor gets a lower one, and enters the lists that it now reaches.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.csmlaknn._weighted import chunks_with_radii
from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import insert, precedes, select_smallest
from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_SPARE_CANDIDATES = 7
_MOST_SLACK = 0.15
_HEAD_WIDTHS = 4  # lists' worth of nearest rows to look through before a whole class is scanned
_LISTS_BYTES = 256 * 2**20


class ListPolicy(NamedTuple):
    """The length of the lists and the slack under each factor. It trades refills against insertions only."""

    spare_candidates: int
    first_floor: float
    slack: float  # beyond what the row's drift asks for
    most_lists: int  # a row that would enter more lists than this takes less slack
    least_slack: float  # even then it takes this much,
    fewest_steps: float  # and enough for this many steps


_WITH_MATRIX = ListPolicy(_SPARE_CANDIDATES, 0.997, 0.005, 14, 0.0005, 1.0)
# Without a matrix, each refill or insertion has to compute a row of distances, so long lists pay.
_WITHOUT_MATRIX = ListPolicy(31, 0.993, 0.01, 40, 0.002, 10.0)


class CandidateLists(NamedTuple):
    """Each row's candidates from one class, by unweighted distance and then by row. Row n pads them."""

    squared: Array  # [row, place]
    rows: Array
    bounds: Array
    bound_rows: Array  # settle a tie with the bound


def list_policy(distances: Distances) -> ListPolicy:
    return _WITH_MATRIX if len(distances.matrix) else _WITHOUT_MATRIX


def first_lists(
    distances: Distances, Y: Array, depths: Array, largest_depth: int
) -> Iterator[tuple[int, Array, Array, CandidateLists]]:
    """For each label with a depth: its number, its column, its negative then positive rows, and its lists."""
    n, learnable, policy = len(Y), np.flatnonzero(depths > 0), list_policy(distances)
    width = largest_depth + policy.spare_candidates
    head_size = min(_HEAD_WIDTHS * width, n - 1)
    group_size = max(1, _LISTS_BYTES // (24 * n * (width + 2)))
    for start in range(0, len(learnable), group_size):
        labels = learnable[start : start + group_size]
        classes = np.ascontiguousarray(Y[:, labels].T)
        members = np.argsort(classes, axis=1, kind="stable").astype(np.uint32)
        negatives = n - classes.sum(axis=1)
        shape = (len(labels), 2, n, width)
        lists = CandidateLists(
            np.empty(shape), np.empty(shape, np.uint32), np.empty(shape[:3]), np.empty(shape[:3], np.uint32)
        )
        floor = np.full(n, policy.first_floor)
        for first, chunk, radii in chunks_with_radii(distances, head_size):
            _seed(chunk, first, radii, head_size, classes, members, negatives, depths[labels], floor, lists)
        for at, label in enumerate(labels):
            yield int(label), classes[at], members[at], CandidateLists(*(part[at] for part in lists))


@inline_kernel
def lists_at(lists: CandidateLists, at: int) -> CandidateLists:
    return CandidateLists(lists.squared[at], lists.rows[at], lists.bounds[at], lists.bound_rows[at])


@bare_kernel
def _refill(row: Array, i: int, members: Array, floor: Array, limit: float, lists: CandidateLists) -> None:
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
    head: Array, head_rows: Array, i: int, classes: Array, c: int, first_floor: float, lists: CandidateLists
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
    all_lists: CandidateLists,
) -> None:
    for label in range(len(classes)):
        for c in range(2):
            lists, split = lists_at(lists_at(all_lists, label), c), negatives[label]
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
    lists: CandidateLists,
) -> None:
    head, head_rows = np.empty(size), np.empty(size, dtype=np.int64)
    for at, row in enumerate(chunk):
        select_smallest(row, first + at, radii[at], head, head_rows)
        _seed_row(row, first + at, head, head_rows, classes, members, negatives, depths, floor, lists)


@inline_kernel
def _nth_nearest(
    lists: CandidateLists, i: int, factor: Array, depth: int, scratch: Array
) -> tuple[float, int]:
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
def read_lists(
    lists: CandidateLists,
    factor: Array,
    depth: int,
    scratch: Array,
    keys: Array,
    nearest: Array,
    uncertain: Array,
) -> int:
    """Find every row's h-th nearest in one class. Returns how many rows it put in `uncertain`."""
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
            uncertain[count] = i
            count += 1
    return count


@bare_kernel
def search_again(
    row: Array,
    i: int,
    members: Array,
    factor: Array,
    floor: Array,
    lists: CandidateLists,
    depth: int,
    scratch: Array,
) -> tuple[float, int]:
    """Refill row i's list until its h-th nearest is certain, and return that key and row."""
    while True:
        limit = 0.0
        for at in range(len(scratch)):
            limit = max(limit, lists.squared[i, at] * factor[lists.rows[i, at]])
        _refill(row, i, members, floor, limit, lists)
        key, nearest = _nth_nearest(lists, i, factor, depth, scratch)
        if precedes(key, nearest, lists.bounds[i], lists.bound_rows[i]):
            return key, nearest
        for j in members:  # too many rows are this close: take the slack out of their floors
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
def lower_floor(
    column: Array,
    j: int,
    factor: Array,
    floor: Array,
    drift: float,
    steps_left: int,
    policy: ListPolicy,
    bounds: Array,
    flags: Array,
    words: Array,
    reached: Array,
) -> int:
    """Lower floor[j], far enough to last if few lists gain row j. Returns how many it put in `reached`."""
    slack = min(_MOST_SLACK, policy.slack + steps_left * drift)
    least = min(slack, policy.least_slack + policy.fewest_steps * drift)
    lowered = factor[j] / (1 + slack)
    count = _newly_reached(column, floor[j], lowered, bounds, flags, words, reached)
    while count > policy.most_lists and slack > least:
        slack = max(slack / 3, least)
        lowered, kept = factor[j] / (1 + slack), 0
        for i in reached[:count]:
            reached[np.uint64(kept)] = i
            kept += column[i] * lowered <= bounds[i]
        count = kept
    floor[j] = lowered
    return count


@bare_kernel
def insert_candidate(column: Array, j: int, reached: Array, floor: Array, lists: CandidateLists) -> None:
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
