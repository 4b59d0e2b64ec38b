"""A hierarchy of multi-label classifiers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlknn_rw.learners._members import MemberPredictor, MemberTrainer
from mlknn_rw.learners.transformation._balanced_clusters import balanced_clusters
from mlknn_rw.learners.transformation._base import Transformation
from mlknn_rw.learners.transformation._java_conventions import hash_set_order, java_seed
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SEED, SEQUENCE, choice, count
from mlknn_rw.utils._types import Array, Matrix


@dataclass
class _Node:
    labels: Array
    member: Any  # tells whether a row that reaches the parent has any of the labels
    children: list["_Node"]


def _nested_labels(nodes: list[_Node]) -> list[Any]:
    return [_nested_labels(node.children) if node.children else int(node.labels[0]) for node in nodes]


@own
class HOMER(Transformation):
    """Clusters the labels into a tree, and descends into every branch whose classifier says yes.

    A predicted label scores its own probability, and a label that its own classifier rejects scores
    0. The labels under a rejected branch score that branch's probability.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `C45`.
    n_children : int, default=3
        The most children that a node has.
    clustering : {"balanced", "mulan"}, default="balanced"
        Balanced k-means of the label columns, or Mulan's version of it. That one records the wrong
        cluster when a label displaces another, so its clusters can be uneven.
    label_names : sequence of str, default=None
        Mulan visits the labels in the order of their names' hash codes, so its hierarchy can be
        reproduced only from the names. None visits them in column order.
    random_state : int, RandomState or None, default=None
        Seeds the first centres of each clustering. Mulan uses 10.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A mask or column numbers are for the default `C45` only. Column names, like
        a DataFrame's dtypes, hold for any `estimator`.

    Attributes
    ----------
    hierarchy_ : list
        The label numbers, in nested lists.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    G. Tsoumakas, I. Katakis and I. Vlahavas, "Effective and efficient multilabel classification in
    domains with large number of labels", ECML/PKDD Workshop on Mining Multidimensional Data, 2008.

    Examples
    --------
    >>> from mlknn_rw import HOMER
    >>> X, Y = [[0], [1], [2], [3]], [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]]
    >>> model = HOMER(n_children=2, random_state=0).fit(X, Y)
    >>> sorted(model.hierarchy_), model.predict([[2.5]]).tolist()
    ([[0, 1], [2, 3]], [[0, 0, 1, 1]])
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "n_children": count(2),
        "clustering": choice("balanced", "mulan"),
        "label_names": SEQUENCE,
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_children: int = 3,
        clustering: str = "balanced",
        label_names: Any = None,
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_children = n_children
        self.clustering = clustering
        self.label_names = label_names
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(
        self, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        self._n_labels = Y.shape[1]
        labels, seed = self._label_order(), java_seed(self.random_state)
        self._nodes = self._grow(self._trainer(X, groups, sample_weight), Y, labels, None, seed)
        self.hierarchy_ = _nested_labels(self._nodes)

    def _label_order(self) -> Array:
        names = self.label_names
        if names is None:
            return np.arange(self._n_labels)
        if np.shape(names) != (self._n_labels,) or not all(isinstance(name, str) for name in names):
            raise ValueError(f"label_names must be {self._n_labels} strings, one for each label.")
        # Mulan's set of names is filled from a set of nodes, whose hash codes are their names' plus 31.
        strings = list(names)
        nodes = np.array(hash_set_order(strings, offset=31))
        return nodes[hash_set_order([strings[label] for label in nodes])]

    def _grow(
        self, trainer: MemberTrainer, Y: Array, labels: Array, rows: Array | None, seed: int
    ) -> list[_Node]:
        """The children of the node that has these labels and learns from these rows."""
        if len(labels) <= self.n_children:
            groups = list(labels[:, None])
        else:
            columns = np.ascontiguousarray(Y.T[labels], dtype=float)
            clusters = balanced_clusters(columns, self.n_children, seed, self.clustering == "mulan")
            groups = [labels[cluster] for cluster in clusters]
        nodes = []
        for group in groups:
            has_any = Y[:, group].max(axis=1) > 0
            children = self._grow(trainer, Y, group, has_any, seed) if len(group) > 1 else []
            nodes.append(_Node(group, trainer.fit(has_any, rows), children))
        return nodes

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        predictor = MemberPredictor(X, share=False)
        scores = np.zeros((predictor.n_rows, self._n_labels))
        pending = [(node, np.ones(predictor.n_rows, dtype=bool)) for node in self._nodes]
        while pending:
            node, reached = pending.pop()
            probability = predictor.positive(node.member)
            accepted = reached & (probability >= 0.5)
            scored = reached & ~accepted if node.children else accepted
            scores[np.ix_(scored, node.labels)] = probability[scored, None]
            pending += [(child, accepted) for child in node.children]
        return scores, scores >= 0.5

    def _choices(self) -> dict[str, Any]:
        return {"hierarchy": self.hierarchy_}
