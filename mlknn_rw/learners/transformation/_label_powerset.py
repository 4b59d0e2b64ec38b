"""Label powerset: each set of labels is a class."""

from typing import Any

import numpy as np

from mlknn_rw.learners._members import MemberPredictor, MemberTrainer
from mlknn_rw.learners.transformation._base import Transformation
from mlknn_rw.learners.transformation._java_conventions import hash_set_order, java_seed
from mlknn_rw.utils._java_random import JavaRandom
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SEED, SEQUENCE, choice
from mlknn_rw.utils._types import Array, Matrix


class Powerset:
    """A classifier of the distinct rows of Y. The classes are in the order that settles ties."""

    def __init__(self, trainer: MemberTrainer, Y: Array, ties: str, seed: int) -> None:
        # As strings of 0 and 1, rows sort far faster, and are what Mulan hashes.
        strings = np.ascontiguousarray(Y + ord("0")).view(f"S{Y.shape[1]}").ravel()
        _, first_rows, codes, counts = np.unique(
            strings, return_index=True, return_inverse=True, return_counts=True
        )
        if ties == "mulan":
            as_met = np.argsort(first_rows)
            order = as_met[hash_set_order([key.decode() for key in strings[first_rows[as_met]]])]
        elif ties == "lowest":
            order = np.arange(len(counts))
        else:
            order = np.argsort(-counts, kind="stable")
        self.label_sets = Y[first_rows[order]].astype(bool)
        self.member = trainer.fit(np.argsort(order)[codes])
        self._seed = seed if ties == "mulan" else None

    def predict(self, predictor: MemberPredictor) -> tuple[Array, Array]:
        """The probability of every set, and the most probable set, for each row."""
        probabilities = predictor.probabilities(self.member, len(self.label_sets))
        winners = probabilities.argmax(axis=1)
        if self._seed is not None:
            random = JavaRandom(self._seed)
            best = probabilities == probabilities.max(axis=1, keepdims=True)
            for row in np.flatnonzero(best.sum(axis=1) > 1):
                tied = np.flatnonzero(best[row])
                winners[row] = tied[random.below(len(tied))]
        return probabilities, self.label_sets[winners]


@own
class LabelPowerset(Transformation):
    """Treats each label set of the training rows as a class, and predicts the most probable one.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `C45`.
    scores : {"marginal", "binary", "mulan"}, default="marginal"
        "marginal" scores a label by the total probability of the sets that contain it, and "binary"
        by the prediction. With "mulan", the labels of the predicted set score its probability p and
        the others 1 - p. That defect ranks them last when p < 0.5; it is offered to reproduce
        published figures.
    ties : {"frequent", "mulan", "lowest"}, default="frequent"
        Among equally probable sets, take the one most frequent in training, or draw one as Mulan
        does, or take the lowest as a binary number whose first digit is the first label. A draw makes a
        row's prediction depend on the rows before it.
    random_state : int, RandomState or None, default=None
        Seeds those draws. Mulan uses 1.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A mask or column numbers are for the default `C45` only. Column names, like
        a DataFrame's dtypes, hold for any `estimator`.

    Attributes
    ----------
    label_sets_ : ndarray of shape (n_sets, n_labels)
        The labels of each class.
    estimator_ : classifier
        The classifier of those classes.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    G. Tsoumakas and I. Katakis, "Multi-label classification: an overview", International Journal of
    Data Warehousing and Mining, 2007.

    Examples
    --------
    >>> from mlknn_rw import LabelPowerset
    >>> X, Y = [[0], [1], [2], [3]], [[1, 1], [1, 1], [0, 1], [0, 1]]
    >>> LabelPowerset().fit(X, Y).predict([[0.5], [2.5]]).tolist()
    [[1, 1], [0, 1]]
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "scores": choice("marginal", "binary", "mulan"),
        "ties": choice("frequent", "mulan", "lowest"),
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        scores: str = "marginal",
        ties: str = "frequent",
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.scores = scores
        self.ties = ties
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit(
        self, X: Matrix, Y: Array, groups: Array | None = None, sample_weight: Array | None = None
    ) -> None:
        self._powerset = Powerset(
            self._trainer(X, groups, sample_weight), Y, self.ties, java_seed(self.random_state)
        )
        self.label_sets_, self.estimator_ = self._powerset.label_sets, self._powerset.member

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        probabilities, labels = self._powerset.predict(MemberPredictor(X))
        if self.scores == "binary":
            return labels.astype(float), labels
        if self.scores == "mulan":
            best = probabilities.max(axis=1, keepdims=True)
            return np.where(labels, best, 1 - best), labels
        # Rounded, so that the order of a sum does not decide between labels that tie.
        return np.round(probabilities @ self.label_sets_, 12).clip(0, 1), labels
