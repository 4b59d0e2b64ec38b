"""Sends rows down a grown C4.5 tree: training rows to prune it, and new rows to classify them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mlknn_rw.utils._compile import bare_kernel, kernel
from mlknn_rw.utils._types import Array, Matrix

_MARGIN = 0.1 + 1e-6  # the smaller tree wins unless it is worse by this many errors


class Tree(NamedTuple):
    """Node 0 is the root. A node's children are consecutive, and come after it."""

    feature: Array
    first_child: Array
    n_children: Array  # 0 at a leaf
    value: Array  # the category that leads to the node, or the threshold of its numeric parent


class Cells(NamedTuple):
    """X in CSR form, and which of its features are nominal. A full row needs no column numbers."""

    row_start: Array
    columns: Array
    values: Array
    nominal: Array


def cells_of(X: Matrix, nominal: Array) -> Cells:
    """Dense X is not copied."""
    if sparse.issparse(X):
        X = X.copy()
        X.sum_duplicates()
        row_start, columns, values = X.indptr, X.indices, X.data
    else:
        row_start, columns, values = np.arange(len(X) + 1) * X.shape[1], np.empty(0), X.ravel()
    values = values.view()
    values.flags.writeable = False  # or read-only input would compile everything a second time
    return Cells(row_start.astype(np.int64), columns.astype(np.int64), values, nominal)


@bare_kernel
def _find(ascending: Array, start: int, end: int, wanted: float) -> int:
    """The position of `wanted` from `start` to `end`, or -1."""
    while start < end:
        middle = (start + end) // 2
        if ascending[middle] == wanted:
            return middle
        if ascending[middle] < wanted:
            start = middle + 1
        else:
            end = middle
    return -1


@bare_kernel
def _descend(tree: Tree, top: int | np.int64, X: Cells, rows: Array, one_step: bool, reached: Array) -> None:
    """Send rows down from `top`, by one step or to a leaf. A category never seen stops a row early."""
    for i in range(len(rows)):
        node, start, end = top, X.row_start[rows[i]], X.row_start[rows[i] + 1]
        full = end - start == len(X.nominal)
        while tree.n_children[node] and not (one_step and node != top):
            feature, first = tree.feature[node], tree.first_child[node]
            position = start + feature if full else _find(X.columns, start, end, feature)
            value = X.values[position] if position >= 0 else 0.0
            if X.nominal[feature]:
                child = _find(tree.value, first, first + tree.n_children[node], value)
                if child < 0:
                    break
                node = child
            else:
                node = first + (value > tree.value[first])
        reached[i] = node


@bare_kernel
def _estimated_errors(size: int, errors: int, confidence: float, z: float) -> float:
    """The upper confidence limit of a leaf's errors."""
    if errors == 0:
        return size * (1 - confidence ** (1 / size))
    f = (errors + 0.5) / size
    spread = np.sqrt(f / size - f * f / size + z * z / (4 * size * size))
    return size * (f + z * z / (2 * size) + z * spread) / (1 + z * z / size)


@bare_kernel
def _cost_of_groups(groups: Array, rows: Array, y: Array, confidence: float, z: float, tally: Array) -> float:
    """The estimated errors of one leaf for each group. `tally` arrives as zeros and is left so.

    The rows come in class order, so a leaf's majority is its longest run.
    """
    size, current, run, longest = tally[0], tally[1], tally[2], tally[3]
    for i in range(len(rows)):
        leaf = groups[i]
        run[leaf] = run[leaf] + 1 if size[leaf] and current[leaf] == y[rows[i]] else 1
        current[leaf] = y[rows[i]]
        longest[leaf] = max(longest[leaf], run[leaf])
        size[leaf] += 1
    cost = 0.0
    for leaf in groups:
        if size[leaf]:
            cost += _estimated_errors(size[leaf], size[leaf] - longest[leaf], confidence, z)
            size[leaf] = longest[leaf] = 0
    return cost


@kernel
def collapse(tree: Tree, errors: Array) -> None:
    """Make a leaf of every subtree that saves no training error. Overwrites `errors`."""
    for node in range(len(errors) - 1, -1, -1):
        below = 0
        for child in range(tree.first_child[node], tree.first_child[node] + tree.n_children[node]):
            below += errors[child]
        if tree.n_children[node] and below < errors[node]:
            errors[node] = below
        else:
            tree.n_children[node] = 0


@kernel
def _distribute(tree: Tree, node: int, X: Cells, rows: Array, start: Array, size: Array) -> None:
    """Order the node's stretch of `rows` by child, stably, and record each child's stretch."""
    own = rows[start[node] : start[node] + size[node]].copy()
    children = range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])
    for child in children:
        size[child] = 0
    child_of: Array = np.empty(len(own), np.int64)
    _descend(tree, node, X, own, np.bool_(True), child_of)
    for child in child_of:
        size[child] += 1
    end = start[node]
    for child in children:
        end += size[child]
        start[child] = end
    for i in range(len(own) - 1, -1, -1):
        start[child_of[i]] -= 1
        rows[start[child_of[i]]] = own[i]


@kernel
def prune(tree: Tree, X: Cells, rows: Array, y: Array, confidence: float, z: float) -> None:
    """Bottom-up, replace a subtree by a leaf or by its largest branch if that is estimated no worse.

    `rows` are the training rows in class order, and `z` is the normal quantile of 1 - `confidence`.
    """
    n_nodes = len(tree.feature)
    start, size = np.zeros((2, n_nodes), np.int64)
    tally, cost = np.zeros((4, n_nodes), np.int64), np.zeros(n_nodes)
    rows = rows.copy()
    size[0] = len(rows)
    # A node is met twice. On the way back it has kept its rows as they were before its children's turn.
    pending = [(0, rows[:0])]
    while pending:
        node, own = pending.pop()
        children = range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])
        if len(own) == 0:
            own = rows[start[node] : start[node] + size[node]].copy()
            cost[node] = _cost_of_groups(np.zeros(len(own), np.int64), own, y, confidence, z, tally)
            if len(children) and len(own):
                _distribute(tree, node, X, rows, start, size)
                pending.append((node, own))
                for child in children:
                    pending.append((child, rows[:0]))
            continue

        as_subtree, largest = 0.0, tree.first_child[node]
        for child in children:
            as_subtree += cost[child]
            if size[child] >= size[largest]:
                largest = child
        leaves = np.empty(len(own), np.int64)
        _descend(tree, largest, X, own, np.bool_(False), leaves)
        as_branch = _cost_of_groups(leaves, own, y, confidence, z, tally)
        if cost[node] < min(as_subtree, as_branch) + _MARGIN:
            tree.n_children[node] = 0
        elif as_branch < as_subtree + _MARGIN:
            tree.feature[node] = tree.feature[largest]
            tree.first_child[node] = tree.first_child[largest]
            tree.n_children[node] = tree.n_children[largest]
            for i in range(len(own)):
                rows[start[node] + i] = own[i]
            pending.append((node, rows[:0]))
        else:
            cost[node] = as_subtree


@kernel
def compact(tree: Tree) -> Tree:
    """The tree without the nodes that pruning has cut off."""
    kept = [0]
    node = 0
    while node < len(kept):
        for branch in range(tree.n_children[kept[node]]):
            kept.append(tree.first_child[kept[node]] + branch)
        node += 1
    feature, first_child, n_children = np.empty((3, len(kept)), np.int64)
    value = np.empty(len(kept))
    free = 1
    for node, old in enumerate(kept):
        n_children[node], first_child[node], value[node] = tree.n_children[old], free, tree.value[old]
        feature[node] = tree.feature[old] if n_children[node] else -1
        free += n_children[node]
    return Tree(feature, first_child, n_children, value)


@kernel
def last_nodes(tree: Tree, X: Cells, rows: Array) -> Array:
    """Where each row's way down the tree ends."""
    reached = np.empty(len(rows), np.int64)
    _descend(tree, np.int64(0), X, rows, np.bool_(False), reached)
    return reached


@kernel
def count_classes(tree: Tree, leaves: Array, y: Array, n_classes: int) -> Array:
    """The training rows of each class under each node. An empty leaf gets its parent's counts."""
    counts = np.zeros((len(tree.feature), n_classes), np.int32)
    occupied = tree.n_children > 0
    for i in range(len(leaves)):
        counts[leaves[i], y[i]] += 1
        occupied[leaves[i]] = True
    for node in range(len(counts) - 1, -1, -1):
        children = range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])
        for c in range(n_classes):
            for child in children:
                counts[node, c] += counts[child, c]
            for child in children:
                if not occupied[child]:
                    counts[child, c] = counts[node, c]
    return counts
