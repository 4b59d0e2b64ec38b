"""Random k-labelsets."""

from math import comb
from typing import Any

import numpy as np

from mlknn_rw.learners._members import MemberPredictor
from mlknn_rw.learners.transformation._base import Transformation
from mlknn_rw.learners.transformation._java_conventions import java_seed
from mlknn_rw.learners.transformation._label_powerset import Powerset
from mlknn_rw.utils._java_random import JavaRandom
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, CLASSIFIER, SEED, SEQUENCE, choice, count, unless
from mlknn_rw.utils._types import Array, Matrix


def _draw_subsets(n_labels: int, size: int, n_subsets: int, repeats: bool, random: JavaRandom) -> Array:
    """Subsets, each in ascending order. Without repeats, these are the same draws as Mulan's."""
    n_subsets = n_subsets if repeats else min(n_subsets, comb(n_labels, size))
    subsets: list[list[int]] = []
    while len(subsets) < n_subsets:
        labels: set[int] = set()
        while len(labels) < size:
            labels.add(random.below(n_labels))
        if repeats or sorted(labels) not in subsets:
            subsets.append(sorted(labels))
    return np.array(subsets)


@own
class RAkEL(Transformation):
    """Random k-labelsets: a vote of label powersets, each over a small random subset of the labels.

    A label scores the share of the models covering it that predict it, or 0 if none covers it, and is
    predicted at 0.5 or more.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `C45`.
    subset_size : int, default=3
        The labels in a subset. With no more labels than this, there is one model over all of them.
    n_estimators : int, default=None
        The number of subsets, or all that exist if those are fewer. None means twice the labels.
    max_estimators : int, default=None
        A cap on the number of subsets.
    repeat_subsets : bool, default=False
        Draw each subset independently, so that one may come up, and vote, several times.
    strict_majority : bool, default=False
        Predict a label only above 0.5.
    ties : {"frequent", "mulan", "lowest"}, default="frequent"
        How a model chooses among equally probable label sets; see `LabelPowerset`.
    random_state : int, RandomState or None, default=None
        Seeds the subsets, and the next number seeds each model's ties. Mulan uses 0.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A mask or column numbers are for the default `C45` only. Column names, like
        a DataFrame's dtypes, hold for any `estimator`.

    Attributes
    ----------
    subsets_ : ndarray of shape (n_subsets, subset_size)
        The labels of each model.
    estimators_ : list of length n_subsets
        The classifier of each subset's label sets.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    G. Tsoumakas, I. Katakis and I. Vlahavas, "Random k-labelsets for multilabel classification", IEEE
    Transactions on Knowledge and Data Engineering, 2011.

    Examples
    --------
    >>> from mlknn_rw import RAkEL
    >>> X, Y = [[0], [1], [2], [3]], [[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1]]
    >>> RAkEL(subset_size=2, random_state=0).fit(X, Y).predict([[0.5], [2.5]]).tolist()
    [[1, 1, 0], [0, 1, 1]]

    The variant that was inferred from the CS-MLAkNN paper's printed tables:

    >>> from mlknn_rw import BRkNN
    >>> base = BRkNN(5, ties="first", scale="standard")
    >>> model = RAkEL(base, max_estimators=30, repeat_subsets=True, strict_majority=True, ties="lowest")
    >>> model.fit(X, Y).subsets_.shape
    (6, 3)
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "subset_size": count(),
        "n_estimators": unless(None, count()),
        "max_estimators": unless(None, count()),
        "repeat_subsets": BOOLEAN,
        "strict_majority": BOOLEAN,
        "ties": choice("frequent", "mulan", "lowest"),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        subset_size: int = 3,
        n_estimators: int | None = None,
        max_estimators: int | None = None,
        repeat_subsets: bool = False,
        strict_majority: bool = False,
        ties: str = "frequent",
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.subset_size = subset_size
        self.n_estimators = n_estimators
        self.max_estimators = max_estimators
        self.repeat_subsets = repeat_subsets
        self.strict_majority = strict_majority
        self.ties = ties
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(
        self, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        n_labels = Y.shape[1]
        wanted = 2 * n_labels if self.n_estimators is None else self.n_estimators
        wanted = min(wanted, self.max_estimators or wanted)
        size, seed = min(self.subset_size, n_labels), java_seed(self.random_state)
        self.subsets_ = _draw_subsets(n_labels, size, wanted, self.repeat_subsets, JavaRandom(seed))
        self._coverage = np.bincount(self.subsets_.ravel(), minlength=n_labels)
        trainer = self._trainer(X, groups, sample_weight)
        self._powersets = [Powerset(trainer, Y[:, subset], self.ties, seed + 1) for subset in self.subsets_]
        self.estimators_ = [powerset.member for powerset in self._powersets]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        predictor = MemberPredictor(X)
        votes = np.zeros((predictor.n_rows, len(self._coverage)))
        for subset, powerset in zip(self.subsets_, self._powersets, strict=True):
            votes[:, subset] += powerset.predict(predictor)[1]
        scores = votes / np.maximum(self._coverage, 1)
        return scores, scores > 0.5 if self.strict_majority else scores >= 0.5
