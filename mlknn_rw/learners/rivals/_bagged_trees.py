"""scikit-learn's extra trees on bootstrap samples of whole groups, so that out-of-bag scores are held out."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.tree import ExtraTreeRegressor
from sklearn.utils import check_random_state

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners.rivals._distinct_rows import DistinctRows
from mlknn_rw.learners.rivals._rank_scaler import RankScaler
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import JOBS, SEED, SEQUENCE, count
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix


@kernel
def _descend(
    splits: Array, thresholds: Array, indptr: Array, indices: Array, data: Array, width: int
) -> Array:
    """The leaf that each row of a CSR matrix reaches."""
    leaves, values = np.empty(len(indptr) - 1, np.int32), np.zeros(width, np.float32)
    for row in range(len(leaves)):
        for at in range(indptr[row], indptr[row + 1]):
            values[indices[at]] = data[at]
        node = 0
        while splits[node, 1] >= 0:
            node = splits[node, 1 if values[splits[node, 0]] <= thresholds[node] else 2]
        leaves[row] = node
        for at in range(indptr[row], indptr[row + 1]):
            values[indices[at]] = 0
    return leaves


def _leaves(splits: Array, thresholds: Array, X: Matrix) -> Array:
    return _descend(splits, thresholds, X.indptr, X.indices, X.data, X.shape[1])


class _Tree(NamedTuple):
    """A tree that keeps its leaves' rows. scikit-learn's keeps every label at every node, which is huge."""

    splits: Array  # [node]: its feature and its two children, which are negative at a leaf
    thresholds: Array
    weights: Matrix  # [node, training row]: those of a leaf sum to 1

    def predict(self, X: Matrix, targets: Array) -> Array:
        leaves, of_row = np.unique(_leaves(self.splits, self.thresholds, X), return_inverse=True)
        return (self.weights[leaves] @ targets)[of_row]


@own
class BaggedExtraTrees(MultiLabelClassifier):
    """Extremely randomised trees for all labels together, each on a bootstrap sample of the groups.

    scikit-learn grows the trees, in full and with √features tried at a split. Its own forest draws single
    rows, so its out-of-bag scores are not held out where rows repeat or belong together. These are, so
    `StackedClassifier` fits it only once. Dense features become ranks. Copies of a row count once, with the
    mean of their labels.

    Parameters
    ----------
    n_estimators : int, default=200
        The number of trees.
    n_components : int, default=32
        With more labels than this, each tree chooses its splits on this many random sums of them, which
        bounds its time. Its leaves still give every label.
    random_state : int, RandomState or None, default=None
        Seeds the samples, the sums and the splits.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. They become indicators.
    n_jobs : int, default=None
        The threads that grow the trees, with -1 for all cores. It changes no result.

    Attributes
    ----------
    held_out_scores_ : ndarray of shape (n_samples, n_labels)
        The score of each training row by the trees that did not draw its group. NaN if all of them did.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> X, Y = [[x] for x in [*range(9), *range(20, 29)]], [[1, 0]] * 9 + [[0, 1]] * 9
    >>> BaggedExtraTrees(20, random_state=0).fit(X, Y).predict([[1.5]]).tolist()
    [[1, 0]]
    """

    _constraints = {
        "n_estimators": count(),
        "n_components": count(),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_estimators: int = 200,
        *,
        n_components: int = 32,
        random_state: Any = None,
        categorical_features: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.n_components = n_components
        self.random_state = random_state
        self.categorical_features = categorical_features
        self.n_jobs = n_jobs

    def _grow(self, by_column: Matrix, by_row: Matrix, groups: Array, seed: int) -> _Tree:
        random, n_groups, targets = np.random.RandomState(seed), groups.max() + 1, self._targets
        counts = np.bincount(random.randint(n_groups, size=n_groups), minlength=n_groups)[groups]
        if targets.shape[1] > self.n_components:
            targets = targets @ random.choice([-1.0, 1.0], (targets.shape[1], self.n_components))
        grown = ExtraTreeRegressor(max_features="sqrt", random_state=random)
        nodes = grown.fit(by_column, targets, sample_weight=counts).tree_
        splits = np.column_stack([nodes.feature, nodes.children_left, nodes.children_right]).astype(np.int32)
        thresholds, drawn = nodes.threshold.copy(), np.flatnonzero(counts).astype(np.int32)
        leaves = _leaves(splits, thresholds, by_row)[drawn]
        shares = counts[drawn] / nodes.weighted_n_node_samples[leaves]
        weights = sparse.csr_array((shares, (leaves, drawn)), shape=(len(splits), len(counts)))
        return _Tree(splits, thresholds, weights)

    def _fit(self, X: Matrix, Y: Array, groups: Array | None = None, known: Array | None = None) -> None:
        rows = DistinctRows(X, Y, groups, known)
        self._scaler, self._targets = RankScaler(rows.X, "range"), rows.targets
        X = self._scaler.transform(rows.X).astype(np.float32)
        by_row = sparse.csr_array(X)
        if sparse.issparse(X):  # this narrows the indices to the 32 bits that the trees need
            X = sparse.csr_matrix((X.data, X.indices, X.indptr), X.shape).tocsc()
        seeds = check_random_state(self.random_state).randint(2**31 - 1, size=self.n_estimators)
        self._trees = in_parallel(lambda seed: self._grow(X, by_row, rows.groups, seed), seeds)

        totals, n_trees = np.zeros(self._targets.shape), np.zeros((len(self._targets), 1))
        for tree in self._trees:
            out_of_bag = np.delete(np.arange(len(totals)), tree.weights.indices)
            totals[out_of_bag] += tree.predict(by_row[out_of_bag], self._targets)
            n_trees[out_of_bag] += 1
        self.held_out_scores_ = (totals / np.where(n_trees, n_trees, np.nan)).clip(0, 1)[rows.of_input]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        X = sparse.csr_array(self._scaler.transform(X).astype(np.float32))
        scores = np.zeros((X.shape[0], self._targets.shape[1]))
        for tree in self._trees:
            scores += tree.predict(X, self._targets)
        scores = (scores / len(self._trees)).clip(0, 1)
        return scores, scores > 0.5
