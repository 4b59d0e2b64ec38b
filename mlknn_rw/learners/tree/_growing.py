"""Grows an unpruned C4.5 tree by the rules of Weka's J48.

A node owns a stretch of the sorted entries, and deals it out to its children in order, so nothing
is sorted again. Entropies are kept multiplied by the node's size, which makes them sums of n log n.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.learners.tree._features import SortedFeatures
from mlknn_rw.utils._compile import bare_kernel, inline_kernel, kernel
from mlknn_rw.utils._types import Array

_TOLERANCE = 1e-6  # Weka takes closer numbers as equal
_MIN_GAP = 1e-5  # between the values on the two sides of a cut
_ROW_BITS = (1 << 32) - 1
_LEVEL_BITS = (1 << 31) - 1

_Cut = tuple[float, int, int, int]  # its gain, rows on the left, first level on the right; cuts tried so far


class _CutTables(NamedTuple):
    """What the numeric features of a node have in common. A cut's gain is its entropy plus the moves made."""

    entropy: Array  # of a split, by the rows on its left; -inf where a side is too small
    moves: Array  # the change in gain as each row of each class moves to the left
    first_move: Array  # of each class
    next_move: Array  # working space


@bare_kernel
def _row(entry: int) -> int:
    return entry & _ROW_BITS


@bare_kernel
def _level(entry: int) -> int:
    # The mask shows the compiler that this index is not negative, which saves a test at each use.
    return entry >> 32 & _LEVEL_BITS


@kernel
def _cut_tables(totals: Array, size: int, min_side: int, n_log_n: Array) -> _CutTables:
    first_move, moves = np.empty(len(totals), np.uint32), np.empty(size)
    start = 0
    for c, total in enumerate(totals):
        first_move[c] = start
        for left in range(total):
            right = total - left
            moves[start + left] = (n_log_n[left + 1] - n_log_n[left]) - (n_log_n[right] - n_log_n[right - 1])
        start += total
    entropy = np.empty(size)
    for left in range(size):
        allowed = min_side <= left <= size - min_side
        entropy[left] = n_log_n[size] - n_log_n[left] - n_log_n[size - left] if allowed else -np.inf
    return _CutTables(entropy, moves, first_move, np.empty(len(totals), np.uint32))


@inline_kernel
def _try_cut(cut: _Cut, gain: float, n_left: int, level: int, apart: bool, tolerance: float) -> _Cut:
    """The best cut, with one more considered."""
    best, best_n_left, best_level, n_cuts = cut
    if gain > best + tolerance and apart:
        best, best_n_left, best_level = gain, n_left, level
    return best, best_n_left, best_level, n_cuts + (apart & (gain > -np.inf))


@inline_kernel
def _numeric_split(
    entries: Array,
    default: int,
    level_value: Array,
    y: Array,
    totals: Array,
    tables: _CutTables,
    n_log_n: Array,
) -> tuple[float, float, int]:
    """The gain (-1 if there is no split), split entropy and first right-hand level of the best cut."""
    entropy, moves, first_move, next_move = tables
    for c in range(len(totals)):
        next_move[c] = first_move[c]
    n_default, tolerance = len(entropy) - len(entries), _TOLERANCE * len(entropy)
    n_below = _first_at(entries, default) if n_default else len(entries)
    cut, previous, class_terms = (0.0, 0, 0, 0), 0.0, 0.0
    # The entries below the default, and then the default with the entries above it.
    for above in range(2 if n_default else 1):
        run, n_left = (entries[n_below:], n_below + n_default) if above else (entries[:n_below], 0)
        if above:
            apart = previous + _MIN_GAP < level_value[default]
            cut = _try_cut(cut, entropy[n_below] + class_terms, n_below, default, apart, tolerance)
            previous = level_value[default]
            class_terms = _leave_on_right(run, y, totals, first_move, next_move, n_log_n)
        for i in range(len(run)):
            level, own = _level(run[i]), y[_row(run[i])]
            value, gain = level_value[level], entropy[np.uint64(n_left + i)] + class_terms
            cut = _try_cut(cut, gain, n_left + i, level, previous + _MIN_GAP < value, tolerance)
            previous = value
            class_terms += moves[next_move[own]]
            next_move[own] += 1
    gain, n_left, level, n_cuts = cut
    gain -= n_log_n[n_cuts] / max(n_cuts, 1)  # log2 of the cuts tried: the price of choosing one
    return gain if gain >= tolerance else -1.0, entropy[n_left], level


@bare_kernel
def _leave_on_right(
    entries: Array, y: Array, totals: Array, first_move: Array, next_move: Array, n_log_n: Array
) -> float:
    """Move all rows left but those of `entries`; returns the classes' part of the gain."""
    for c in range(len(totals)):
        next_move[c] = first_move[c] + totals[c]
    for i in range(len(entries)):
        next_move[y[_row(entries[i])]] -= 1
    class_terms = 0.0
    for c in range(len(totals)):
        left = np.int64(next_move[c]) - np.int64(first_move[c])
        class_terms += n_log_n[left] + n_log_n[totals[c] - left] - n_log_n[totals[c]]
    return class_terms


@bare_kernel
def _nominal_split(
    entries: Array,
    y: Array,
    totals: Array,
    size: int,
    min_leaf: int,
    n_log_n: Array,
    taken: Array,
    branch: Array,
) -> tuple[float, float]:
    """The gain (-1 if there is no split) and split entropy of one branch for each value.

    The rows start in the default branch and the listed ones are taken out of it. `taken` and
    `branch` are class counts that arrive as zeros and are left so.
    """
    n_default = size - len(entries)
    n_large = int(n_default >= min_leaf)
    split_entropy = n_log_n[size] - n_log_n[n_default]
    class_terms = 0.0
    start = 0
    for i in range(len(entries)):
        c = y[_row(entries[i])]
        rest = totals[c] - taken[c]
        class_terms += n_log_n[branch[c] + 1] - n_log_n[branch[c]] + n_log_n[rest - 1] - n_log_n[rest]
        taken[c] += 1
        branch[c] += 1
        if i + 1 == len(entries) or _level(entries[i + 1]) != _level(entries[i]):
            n_large += i + 1 - start >= min_leaf
            split_entropy -= n_log_n[i + 1 - start]
            for j in range(start, i + 1):
                branch[y[_row(entries[j])]] = 0
            start = i + 1
    for i in range(len(entries)):
        taken[y[_row(entries[i])]] = 0
    return max(split_entropy + class_terms, 0.0) if n_large >= 2 else -1.0, split_entropy


@bare_kernel
def _best_split(
    features: SortedFeatures,
    entries: Array,
    y: Array,
    totals: Array,
    size: int,
    min_leaf: int,
    tables: _CutTables,
    many_values: float,
    counts: Array,
    candidates: Array,
) -> tuple[int, int]:
    """The feature to split a node on (-1 for none) and, if numeric, the first level on the right.

    `counts` and `candidates` are working space.
    """
    _, level_value, level_feature, first_level, default_level, nominal, n_log_n = features
    taken, branch = counts[0], counts[1]
    total_gain, n_averaged, n_candidates, end = 0.0, 0, 0, 0
    while end < len(entries):
        start = end
        feature = level_feature[_level(entries[start])]
        default, level = default_level[feature], 0
        if default < 0:
            end += size
        while end < len(entries) and _level(entries[end]) < first_level[feature + 1]:
            end += 1
        if end - start < min_leaf:
            continue
        own = entries[start:end]
        if nominal[feature]:
            gain, entropy = _nominal_split(own, y, totals, size, min_leaf, n_log_n, taken, branch)
        else:
            gain, entropy, level = _numeric_split(own, default, level_value, y, totals, tables, n_log_n)
        if gain >= 0:
            found = candidates[n_candidates]
            found[0], found[1], found[2], found[3] = feature, level, gain / size, gain / entropy
            n_candidates += 1
            if not nominal[feature] or first_level[feature + 1] - first_level[feature] < many_values:
                total_gain += gain / size
                n_averaged += 1
    best_feature, best_level, best_ratio = -1, 0, 0.0
    for i in range(n_candidates):
        gain, ratio = candidates[i, 2], candidates[i, 3]
        if n_averaged > 0 and gain >= total_gain / n_averaged - 1e-3 and ratio > best_ratio + _TOLERANCE:
            best_feature, best_level, best_ratio = int(candidates[i, 0]), int(candidates[i, 1]), ratio
    return best_feature, best_level


@kernel
def _many_values(features: SortedFeatures, n_rows: int) -> float:
    """Nominal features with this many values are left out of the average gain, unless all have them."""
    limit = 0.3 * n_rows - _TOLERANCE
    for feature in range(len(features.nominal)):
        # A constant feature is taken for a binary one whose other value did not turn up.
        n_values = max(2, features.first_level[feature + 1] - features.first_level[feature])
        if not features.nominal[feature] or n_values < limit:
            return limit
    return np.inf


@bare_kernel
def _first_at(entries: Array, level: int) -> int:
    """Where the entries of this level or a higher one begin."""
    low, high = 0, len(entries)
    while low < high:
        middle = (low + high) // 2
        if _level(entries[middle]) < level:
            low = middle + 1
        else:
            high = middle
    return low


@bare_kernel
def _level_below(features: SortedFeatures, entries: Array, size: int, level: int, feature: int) -> int:
    """The feature's highest level under `level` among `size` rows with these entries."""
    start = _first_at(entries, features.first_level[feature])
    end = _first_at(entries, features.first_level[feature + 1])
    position = _first_at(entries, level)
    listed = _level(entries[position - 1]) if position > start else -1
    default = features.default_level[feature]
    return default if end - start < size and listed < default < level else listed


@bare_kernel
def _threshold(
    features: SortedFeatures, entries: Array, size: int, root: Array, n_rows: int, right: int
) -> float:
    """The midpoint of a cut, lowered to a value that occurs among the tree's training rows."""
    feature, value = features.level_feature[right], features.level_value
    above = _level_below(features, entries, size, right, feature) + 1
    midpoint = value[above - 1] / 2 + value[right] / 2
    while above < right and value[above] <= midpoint:
        above += 1
    return value[_level_below(features, root, n_rows, above, feature)]


@kernel
def _deal(source: Array, target: Array, branch_of: Array, bounds: Array) -> None:
    """Copy entries (or bare rows) to their branches' stretches of `target`, keeping their order."""
    if len(bounds) == 3:
        # Arithmetic instead of a jump, which the processor could not predict.
        left, right = bounds[0], bounds[1]
        for i in range(len(source)):
            branch = branch_of[_row(source[i])]
            target[np.uint64(left + (right - left & -branch))] = source[i]
            left += 1 - branch
            right += branch
    else:
        free = bounds.copy()
        for i in range(len(source)):
            branch = branch_of[_row(source[i])]
            target[free[branch]] = source[i]
            free[branch] += 1


@kernel
def _root_entries(entries: Array, rows: Array, n_all_rows: int) -> tuple[Array, Array]:
    """The entries of the given rows, and how many each row has."""
    wanted, n_entries = np.zeros((2, n_all_rows), np.int64)
    for row in rows:
        wanted[row] = 1
    root = entries
    if len(rows) < n_all_rows:
        root, kept = np.empty(len(entries), np.int64), 0
        for i in range(len(entries)):
            root[np.uint64(kept)] = entries[i]
            kept += wanted[_row(entries[i])]
        root = root[:kept]
    for i in range(len(root)):
        n_entries[_row(root[i])] += 1
    return root, n_entries


@kernel
def _count_classes(rows: Array, y: Array, n_classes: int, local_y: Array) -> Array:
    """Renumber the classes of a node's rows from 0 into `local_y`, and count them.

    A label powerset has hundreds of classes, but most of its nodes have a few.
    """
    number, totals = np.zeros((2, n_classes), np.int64)
    n_present = 0
    for row in rows:
        if number[y[row]] == 0:
            n_present += 1
            number[y[row]] = n_present
        local_y[row] = number[y[row]] - 1
        totals[local_y[row]] += 1
    return totals[:n_present]


@kernel
def grow(
    features: SortedFeatures, rows: Array, y: Array, n_classes: int, min_leaf: int
) -> tuple[Array, Array, Array, Array, Array]:
    """Grow on the distinct `rows`; `y` has a class number for every row of X.

    Returns the feature, first child, number of children and value of each node (see `Tree`), and the
    training errors that it would make as a leaf.
    """
    root, n_entries = _root_entries(features.entries, rows, len(y))
    many_values = _many_values(features, len(rows))
    # A node reads one side of these buffers and writes its children to the other.
    entry_buffers, row_buffers = np.empty((2, len(root)), np.int64), np.empty((2, len(rows)), np.int64)
    local_y, branch_of = np.empty(len(y), np.uint32), np.empty(len(y), np.int64)
    counts, candidates = np.zeros((2, n_classes), np.int64), np.empty((len(features.nominal), 4))
    split_feature, first_child, n_children, value, errors = [-1], [0], [0], [0.0], [0]
    pending = [(0, 0, 0, len(rows), 0, len(root))]
    while pending:
        node, side, row_start, row_end, entry_start, entry_end = pending.pop()
        own_rows = row_buffers[side][row_start:row_end] if node else rows
        entries = entry_buffers[side][entry_start:entry_end] if node else root
        size = len(own_rows)
        totals = _count_classes(own_rows, y, n_classes, local_y)
        errors[node] = size - totals.max()
        if size < 2 * min_leaf or errors[node] == 0:
            continue
        share = 0.1 * size / n_classes - _TOLERANCE
        min_side = min_leaf if share <= min_leaf else min(25, int(np.ceil(share)))
        tables = _cut_tables(totals, size, min_side, features.n_log_n)
        feature, right = _best_split(
            features, entries, local_y, totals, size, min_leaf, tables, many_values, counts, candidates
        )
        if feature < 0:
            continue

        nominal, default = features.nominal[feature], features.default_level[feature]
        first, last = features.first_level[feature], features.first_level[feature + 1]
        for row in own_rows:
            branch_of[row] = default - first if nominal else default >= right
        for i in range(_first_at(entries, first), _first_at(entries, last)):
            level = _level(entries[i])
            branch_of[_row(entries[i])] = level - first if nominal else level >= right
        n_branches = last - first if nominal else 2
        row_bounds, entry_bounds = np.zeros((2, n_branches + 1), np.int64)
        row_bounds[0], entry_bounds[0] = row_start, entry_start
        for row in own_rows:
            row_bounds[branch_of[row] + 1] += 1
            entry_bounds[branch_of[row] + 1] += n_entries[row]

        threshold = 0.0 if nominal else _threshold(features, entries, size, root, len(rows), right)
        split_feature[node], first_child[node], n_children[node] = feature, len(value), n_branches
        for b in range(n_branches):
            row_bounds[b + 1] += row_bounds[b]
            entry_bounds[b + 1] += entry_bounds[b]
            if row_bounds[b + 1] > row_bounds[b]:
                pending.append(
                    (
                        len(value),
                        1 - side,
                        row_bounds[b],
                        row_bounds[b + 1],
                        entry_bounds[b],
                        entry_bounds[b + 1],
                    )
                )
            split_feature.append(-1)
            first_child.append(0)
            n_children.append(0)
            value.append(features.level_value[first + b] if nominal else threshold)
            errors.append(0)
        _deal(own_rows, row_buffers[1 - side], branch_of, row_bounds)
        _deal(entries, entry_buffers[1 - side], branch_of, entry_bounds)
    return (
        np.array(split_feature),
        np.array(first_child),
        np.array(n_children),
        np.array(value),
        np.array(errors),
    )
