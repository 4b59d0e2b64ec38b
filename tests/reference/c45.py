"""C4.5 as Weka's J48 does it, written literally. `y` holds class numbers from 0."""

from dataclasses import dataclass, field

import numpy as np
from scipy.stats import norm


@dataclass
class Node:
    feature: int = -1
    threshold: float | None = None
    children: list = field(default_factory=list)


def information(counts):
    counts = np.array([count for count in counts if count])
    return -(counts * np.log2(counts / counts.sum())).sum()


class LiteralC45:
    def __init__(self, X, y, nominal, confidence=0.25, min_leaf=2, pruned=True):
        self.X, self.y, self.nominal = X, y, nominal
        self.confidence, self.min_leaf = confidence, min_leaf
        self.values = [np.unique(column) for column in X.T]
        self.root = self.grow(np.arange(len(y)))
        if pruned:
            self.root = self.prune(self.root, np.arange(len(y)))

    def counts(self, rows):
        return np.bincount(self.y[rows], minlength=self.y.max() + 1)

    def errors(self, rows):
        return len(rows) - self.counts(rows).max()

    def branches(self, node, column):
        if node.threshold is None:
            return [column == value for value in self.values[node.feature]]
        return [column <= node.threshold, column > node.threshold]

    def parts(self, node, rows):
        return [rows[branch] for branch in self.branches(node, self.X[rows, node.feature])]

    def gain(self, node, rows):
        after = sum(information(self.counts(part)) for part in self.parts(node, rows))
        return (information(self.counts(rows)) - after) / len(rows)

    def candidate(self, feature, rows):
        if self.nominal[feature]:
            node = Node(feature)
            large = sum(len(part) >= self.min_leaf for part in self.parts(node, rows))
            return (node, self.gain(node, rows)) if large >= 2 else None
        share = 0.1 * len(rows) / (self.y.max() + 1) - 1e-6
        side = self.min_leaf if share <= self.min_leaf else min(25, share)
        column = np.sort(self.X[rows, feature])
        cuts = [
            (column[i - 1] + column[i]) / 2
            for i in range(1, len(rows))
            if column[i - 1] + 1e-5 < column[i] and min(i, len(rows) - i) >= side
        ]
        best, best_gain = None, 0
        for cut in cuts:
            gain = self.gain(Node(feature, cut), rows)
            if gain > best_gain + 1e-6:
                best, best_gain = cut, gain
        if best is None or (gain := best_gain - np.log2(len(cuts)) / len(rows)) < 1e-6:
            return None
        return Node(feature, max(value for value in self.values[feature] if value <= best)), gain

    def grow(self, rows):
        if len(rows) < 2 * self.min_leaf or self.errors(rows) == 0:
            return Node()
        found = [pair for feature in range(self.X.shape[1]) if (pair := self.candidate(feature, rows))]
        many = self.nominal & np.array([max(2, len(v)) >= 0.3 * len(self.y) - 1e-6 for v in self.values])
        gains = [gain for node, gain in found if many.all() or not many[node.feature]]
        best, best_ratio = Node(), 0
        for node, gain in found:
            ratio = gain * len(rows) / information(map(len, self.parts(node, rows)))
            if gains and gain >= np.mean(gains) - 1e-3 and ratio > best_ratio + 1e-6:
                best, best_ratio = node, ratio
        if best_ratio:
            best.children = [self.grow(part) for part in self.parts(best, rows)]
        return best if self.total(self.errors, best, rows) < self.errors(rows) else Node()

    def total(self, cost, node, rows):
        if not node.children:
            return cost(rows)
        pairs = zip(node.children, self.parts(node, rows), strict=True)
        return sum(self.total(cost, child, part) for child, part in pairs)

    def estimate(self, rows):
        n, errors, z = len(rows), self.errors(rows), norm.isf(self.confidence)
        if errors == 0:
            return n and n * (1 - self.confidence ** (1 / n))
        f = (errors + 0.5) / n
        return n * (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)

    def prune(self, node, rows):
        if not node.children:
            return node
        parts = self.parts(node, rows)
        node.children = [self.prune(child, part) for child, part in zip(node.children, parts, strict=True)]
        largest = node.children[max(range(len(parts)), key=lambda i: (len(parts[i]), i))]
        leaf, subtree, branch = (self.total(self.estimate, tree, rows) for tree in (Node(), node, largest))
        if leaf <= min(subtree, branch) + 0.1:
            return Node()
        return self.prune(largest, rows) if branch <= subtree + 0.1 else node

    def probabilities(self, x):
        node, rows = self.root, np.arange(len(self.y))
        while node.children:
            taken, parts = self.branches(node, x[node.feature]), self.parts(node, rows)
            if not any(taken) or not len(parts[np.argmax(taken)]):
                break
            node, rows = node.children[np.argmax(taken)], parts[np.argmax(taken)]
        return self.counts(rows) / len(rows)
