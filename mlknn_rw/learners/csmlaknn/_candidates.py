"""Finds every row's h-th nearest positive and negative at each step of the ascent. It only saves time.

The squared distance to row j is d² · factor[j], where factor[j] = 1 / w[j]². Weights drift slowly, so a
row keeps a short list of candidates from each class, with a bound that shows it complete:

- `floor[j]` is a lower bound on factor[j];
- no row outside a list has d² · floor below that list's bound.

Each step reads every list, and refills those whose h-th is over the bound. A row whose factor falls below
its floor gets a lower one, and enters the lists that it now reaches.

An inner fold keeps the numbers of all training rows. Those outside it have no class, and no lists.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.csmlaknn._pairs import Pairs, at_least, at_most, codes_of, exact
from mlknn_rw.neighbors._kernels import insert, precedes
from mlknn_rw.utils._compile import inline_kernel, inner_kernel, kernel
from mlknn_rw.utils._threads import over_rows
from mlknn_rw.utils._types import Array

_SPARE_CANDIDATES = 7
_MOST_SLACK = 0.15
_LISTS_BYTES = 128 * 2**20
_OUTSIDE = 2


class ListPolicy(NamedTuple):
    """The length of the lists and the slack under each factor. It trades refills against insertions only."""

    spare_candidates: int
    first_floor: float
    slack: float  # beyond what the row's drift asks for
    most_lists: int  # a row that would enter more lists than this takes less slack
    least_slack: float  # even then it takes this much,
    fewest_steps: float  # and enough for this many steps


_WITH_CODES = ListPolicy(_SPARE_CANDIDATES, 0.997, 0.005, 14, 0.0005, 1.0)
# Without codes, each refill or insertion has to compute a row of distances, so long lists pay.
_WITHOUT_CODES = ListPolicy(31, 0.993, 0.01, 40, 0.002, 10.0)


class CandidateLists(NamedTuple):
    """Each row's candidates from one class, by unweighted distance and then by row. Row n pads them."""

    squared: Array  # [row, place]
    rows: Array
    bounds: Array
    bound_rows: Array  # settle a tie with the bound


class Classes(NamedTuple):
    """Which rows are negative and which positive, for each label of a batch."""

    of_row: Array  # [label, row]: 0, 1 or outside
    members: Array  # [label]: its negative rows, then its positive ones
    n_negatives: Array


def list_policy(pairs: Pairs) -> ListPolicy:
    return _WITH_CODES if len(pairs.codes) else _WITHOUT_CODES


def first_lists(
    pairs: Pairs, Y: Array, rows: Array, depths: Array, largest_depth: int
) -> Iterator[tuple[Array, Classes, CandidateLists]]:
    """Groups of the labels that have a depth, with their classes among the `rows`, and their lists."""
    n, learnable, policy = len(Y), np.flatnonzero(depths > 0), list_policy(pairs)
    width, floor = largest_depth + policy.spare_candidates, np.full(n + 1, policy.first_floor)
    group_size = max(1, _LISTS_BYTES // (24 * n * (width + 2)))
    for start in range(0, len(learnable), group_size):
        labels = learnable[start : start + group_size]
        of_row = np.full((len(labels), n), _OUTSIDE, dtype=np.int8)
        of_row[:, rows] = Y[np.ix_(rows, labels)].T
        members = np.argsort(of_row, axis=1, kind="stable")[:, : len(rows)].astype(np.uint32)
        classes, shape = Classes(of_row, members, (of_row == 0).sum(axis=1)), (len(labels), 2, n, width)
        lists = CandidateLists(
            np.empty(shape),
            np.empty(shape, np.uint32),
            np.full(shape[:3], -1.0),
            np.empty(shape[:3], np.uint32),
        )
        over_rows(len(rows), partial(_seed, pairs, rows, classes, depths[labels], floor, lists))
        yield labels, classes, lists


@inline_kernel
def lists_at(lists: CandidateLists, at: int) -> CandidateLists:
    return CandidateLists(lists.squared[at], lists.rows[at], lists.bounds[at], lists.bound_rows[at])


@inner_kernel
def _refill(
    pairs: Pairs, codes: Array, i: int, members: Array, floor: Array, limit: float, lists: CandidateLists
) -> None:
    """Fill row i's list with the members that can come nearest. None beyond `limit` is needed."""
    squared, rows, n = lists.squared[i], lists.rows[i], len(codes)
    for at in range(len(rows)):
        squared[at], rows[at] = np.inf, n
    bound, bound_row = limit, n
    for j in members:
        if at_least(codes[j]) * floor[j] > bound or j == i:
            continue
        key = exact(pairs.matrix, pairs.points, i, np.int64(j)) * floor[j]
        if precedes(key, j, bound, bound_row):
            if key < squared[-1]:
                if rows[-1] < n:
                    bound, bound_row = squared[-1], rows[-1]
                insert(key, j, squared, rows)
            else:
                bound, bound_row = key, j
    lists.bounds[i], lists.bound_rows[i] = bound, bound_row
    for at in range(len(rows)):
        if rows[at] < n:
            value = exact(pairs.matrix, pairs.points, i, np.int64(rows[at]))
            insert(value, rows[at], squared[: at + 1], rows[: at + 1])


@inner_kernel
def _seed_row(
    pairs: Pairs,
    codes: Array,
    i: int,
    classes: Classes,
    depths: Array,
    floor: Array,
    all_lists: CandidateLists,
) -> None:
    """Fill row i's lists from its nearest rows, or from a whole class if too few of them are of it."""
    head, head_rows = pairs.head[i], pairs.head_rows[i]
    for label in range(len(depths)):
        split, of_row = classes.n_negatives[label], classes.of_row[label]
        for c in range(2):
            lists = lists_at(lists_at(all_lists, label), c)
            squared, rows, found, at = lists.squared[i], lists.rows[i], 0, 0
            while found < len(rows) and at < len(head) - 1:
                squared[np.uint64(found)], rows[np.uint64(found)] = head[at], head_rows[at]
                found += of_row[np.uint64(head_rows[at])] == c
                at += 1
            for place in range(found, len(rows)):
                squared[place], rows[place] = np.inf, len(of_row)
            lists.bounds[i], lists.bound_rows[i] = head[at] * floor[0], 0
            if not squared[depths[label] - 1] < lists.bounds[i]:
                group = classes.members[label, split:] if c else classes.members[label, :split]
                _refill(pairs, codes, i, group, floor, np.inf, lists)


@kernel
def _seed(
    pairs: Pairs,
    rows: Array,
    classes: Classes,
    depths: Array,
    floor: Array,
    lists: CandidateLists,
    first: int,
    end: int,
) -> None:
    for at in range(first, end):
        _seed_row(
            pairs, codes_of(pairs.codes, pairs.points, rows[at]), rows[at], classes, depths, floor, lists
        )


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


@inner_kernel
def read_lists(
    lists: CandidateLists,
    queries: Array,
    factor: Array,
    depth: int,
    scratch: Array,
    keys: Array,
    nearest: Array,
    uncertain: Array,
) -> int:
    """Find each query's h-th nearest in one class. Returns how many rows it put in `uncertain`."""
    squared, rows, bounds, bound_rows = lists
    if squared.shape[1] == 1 + _SPARE_CANDIDATES:  # h is 1, and a constant width unrolls without branches
        for i in queries:
            best = rows[i, 0]
            key = squared[i, 0] * factor[best]
            for at in range(1, 1 + _SPARE_CANDIDATES):
                j = rows[i, at]
                other = squared[i, at] * factor[j]
                best = j if other < key else best
                key = other if other < key else key
            keys[i], nearest[i] = key, best
    else:
        for i in queries:
            keys[i], nearest[i] = _nth_nearest(lists, i, factor, depth, scratch)
    count = 0
    for i in queries:
        if keys[i] >= bounds[i] and not precedes(keys[i], nearest[i], bounds[i], bound_rows[i]):
            uncertain[count] = i
            count += 1
    return count


@inner_kernel
def search_again(
    pairs: Pairs,
    codes: Array,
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
        _refill(pairs, codes, i, members, floor, limit, lists)
        key, nearest = _nth_nearest(lists, i, factor, depth, scratch)
        if precedes(key, nearest, lists.bounds[i], lists.bound_rows[i]):
            return key, nearest
        for j in members:  # too many rows are this close: take the slack out of their floors
            if at_least(codes[j]) * floor[j] <= key:
                floor[j] = factor[j]


@inner_kernel
def _newly_reached(
    codes: Array, old: float, new: float, bounds: Array, flags: Array, words: Array, out: Array
) -> int:
    """List the rows whose bound a column may cross as its floor drops from `old` to `new`.

    A list whose bound it was under holds it already. Few are left, so flags are read eight at a time.
    """
    for i in range(len(codes)):
        flags[i] = (at_least(codes[i]) * new <= bounds[i]) & (at_most(codes[i]) * old >= bounds[i])
    count = 0
    for word in range(len(words)):
        if words[word]:
            for i in range(8 * word, 8 * word + 8):
                out[np.uint64(count)] = i
                count += flags[np.uint64(i)]
    return count


@inner_kernel
def lower_floor(
    codes: Array,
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
    count = _newly_reached(codes, floor[j], lowered, bounds, flags, words, reached)
    while count > policy.most_lists and slack > least:
        slack = max(slack / 3, least)
        lowered, kept = factor[j] / (1 + slack), 0
        for i in reached[:count]:
            reached[np.uint64(kept)] = i
            kept += at_least(codes[i]) * lowered <= bounds[i]
        count = kept
    floor[j] = lowered
    return count


@inner_kernel
def insert_candidate(
    pairs: Pairs, j: int, reached: Array, floor: Array, lists: CandidateLists, values: Array
) -> None:
    """Keep the bounds of j's class true after floor[j] has dropped."""
    squared, rows, bounds, bound_rows = lists
    width = rows.shape[1]
    for nth in range(len(reached)):  # apart, so that the reads from memory overlap
        values[nth] = exact(pairs.matrix, pairs.points, j, np.int64(reached[nth]))
    for nth in range(len(reached)):
        i, value = reached[nth], values[nth]
        worst, worst_key, listed = width, value * floor[j], i == j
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
            insert(value, j, squared[i], rows[i])
        if precedes(worst_key, worst_row, bounds[i], bound_rows[i]):
            bounds[i], bound_rows[i] = worst_key, worst_row
