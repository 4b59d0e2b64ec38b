"""Cross-coupling aggregation."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from mlknn_rw.learners._members import MemberPredictor, MemberTrainer
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._protocol import fast_path
from mlknn_rw.learners.ensemble._base import Ensemble
from mlknn_rw.learners.ensemble._subsets import OUTSIDE, subset_counts
from mlknn_rw.learners.knn._count_tables import largest_group
from mlknn_rw.learners.knn._counting import SharedIndex
from mlknn_rw.neighbors._index import Index
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import CLASSIFIER, SCALE, SEED, SEQUENCE, count
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix

_NEITHER, _PRESENT, _ONLY_PARTNER = 0, 1, 2
_THRESHOLDS = np.arange(1, 20) / 20


@kernel
def _undersample(classes: Array, draws: Array, outside: int) -> None:
    """In each model's row of `classes`, keep of every class a random part the size of the smallest."""
    for model in range(len(classes)):
        left, smallest = np.zeros(3), float(classes.shape[1])
        for kind in classes[model]:
            left[kind] += 1
        for size in left:
            if size > 0:
                smallest = min(smallest, size)
        wanted = np.full(3, smallest)
        for i in range(classes.shape[1]):  # Knuth's selection sampling
            kind = classes[model, i]
            if draws[model, i] * left[kind] < wanted[kind]:
                wanted[kind] -= 1
            else:
                classes[model, i] = outside
            left[kind] -= 1


def _training_sets(Y: Array, partners: Array, random: np.random.RandomState) -> Array:
    """[label, model, row]: the row's class, or OUTSIDE. A label's first model is the binary one."""
    classes = np.empty((Y.shape[1], partners.shape[1] + 1, len(Y)), dtype=np.uint8)
    for label, models in enumerate(classes):
        models[0] = _NEITHER
        models[1:] = _ONLY_PARTNER * Y[:, partners[label]].T
        models[:, Y[:, label] == 1] = _PRESENT
        _undersample(models, random.random_sample(models.shape), OUTSIDE)
    return classes


def _best_thresholds(scores: Array, Y: Array, sample_weight: Array | None = None) -> Array:
    """For each label, the lowest threshold with the best F1."""
    weights = np.ones(len(Y)) if sample_weight is None else sample_weight
    f1, truth, positives = [], Y == 1, weights @ Y
    for threshold in _THRESHOLDS:
        predicted = scores >= threshold
        f1.append(2 * (weights @ (predicted & truth)) / np.maximum(weights @ predicted + positives, 1e-300))
    return _THRESHOLDS[np.argmax(f1, axis=0)]


class _FittedModels:
    """A copy of the base learner for each training set."""

    def __init__(self, base: Any, scaler: Scaler) -> None:
        self._base, self._scaler = base, scaler

    def fit_scores(self, X: Matrix, classes: Array, metadata: Metadata) -> Array:
        trainer = MemberTrainer(self._base, self._scaler.transform(X), metadata, share=False)
        self._members = [[trainer.fit(y, y != OUTSIDE) for y in models] for models in classes]
        return self.scores(X)

    def scores(self, X: Matrix) -> Array:
        predictor = MemberPredictor(self._scaler.transform(X), share=False)
        totals = [
            sum(predictor.probabilities(m, 3)[:, _PRESENT] for m in members) for members in self._members
        ]
        return np.column_stack(totals) / len(self._members[0])


@kernel
def _mean_probabilities(counts: Array, k: Array, table: Array, per_label: int) -> Array:
    totals = np.zeros((len(counts), len(k) // per_label))
    for i in range(len(counts)):
        for label in range(totals.shape[1]):
            for model in range(label * per_label, (label + 1) * per_label):
                ones, twos = counts[i, 0, model], counts[i, 1, model]
                present = table[model, _PRESENT, ones]
                neither = table[model, _NEITHER, k[model] - np.int64(ones) - np.int64(twos)]
                totals[i, label] += present / (neither + present + table[model, _ONLY_PARTNER, twos])
            totals[i, label] /= per_label
    return totals


class _TabulatedModels:
    """The same models for a neighbour-counting base, from one set of distances."""

    def __init__(self, path: SharedIndex, index: Index) -> None:
        self._path, self._index = path, index

    def fit_scores(self, X: Matrix, classes: Array, metadata: Metadata) -> Array:
        self._per_label, groups = classes.shape[1], metadata.groups
        classes = classes.reshape(-1, X.shape[0])
        tables = self._path.count_tables(
            np.column_stack([(classes == kind).sum(axis=1) for kind in range(3)]),
            np.array([largest_group(groups, np.flatnonzero(y != OUTSIDE)) for y in classes]),
        )
        self._classes, self._k = np.ascontiguousarray(classes.T), tables.k
        histogram = tables.histogram if tables.needs_histogram else None
        if groups is not None and histogram is not None:
            subset_counts(self._index.grouped(groups).distances(), self._classes, self._k, histogram)
            histogram = None
        counts = subset_counts(self._index.distances(), self._classes, self._k, histogram)
        self._table = tables.scores()
        return _mean_probabilities(counts, self._k, self._table, self._per_label)

    def scores(self, X: Matrix) -> Array:
        counts = subset_counts(self._index.distances(self._index.embed(X)), self._classes, self._k)
        return _mean_probabilities(counts, self._k, self._table, self._per_label)


@own
class COCOA(Ensemble):
    """Cross-coupling aggregation: for each label, balanced models that each couple it with another.

    A coupled model has three classes: the label is present, only its partner is, or neither. Each class
    is undersampled to the smallest. A label scores the mean probability of "present" over its coupled
    models and one balanced binary model, and is predicted above its own threshold, so `predict` is not
    `predict_proba` rounded.

    Parameters
    ----------
    estimator : classifier, default=None
        Any multi-class scikit-learn classifier. None means `MLkNN()`. `MLkNN` and `BRkNN` with `ties`
        "random" or "first" are far faster than others, as all models then share one set of distances.
    n_couplings : int, default=10
        The partners of each label, or all other labels if those are fewer.
    scale : {"standard", "range", None}, default="standard"
        Scaling of the features, fitted once on all training rows. It replaces the `scale` of `estimator`,
        unless it is None.
    random_state : int, RandomState or None, default=None
        Seeds the partners, the samples and the members.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.

    Attributes
    ----------
    partners_ : ndarray of shape (n_labels, n_couplings)
        The partners of each label.
    thresholds_ : ndarray of shape (n_labels,)
        The first of 0.05, 0.10, ..., 0.95 with the best F1 on the training rows.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Zhang, Li and Liu, "Towards class-imbalance aware multi-label learning", 2015.

    Examples
    --------
    >>> X, Y = [[x] for x in range(60)], [[1, 0]] * 20 + [[0, 1]] * 40
    >>> COCOA(random_state=0).fit(X, Y).predict([[5], [55]]).tolist()
    [[1, 0], [0, 1]]
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "n_couplings": count(0),
        "scale": SCALE,
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_couplings: int = 10,
        scale: str | None = "standard",
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_couplings = n_couplings
        self.scale = scale
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit_model(
        self, X: Matrix, Y: Array, groups: Array | None, sample_weight: Array | None = None
    ) -> None:
        random, labels = check_random_state(self.random_state), np.arange(Y.shape[1])
        self.partners_ = np.array(
            [random.permutation(labels[labels != label])[: self.n_couplings] for label in labels]
        )
        as_given = np.argsort(self._rows)
        classes = _training_sets(Y[as_given], self.partners_, random).take(np.argsort(as_given), axis=2)
        base = self._base(random.randint(2**31 - 1))
        self._models: _TabulatedModels | _FittedModels
        path = fast_path(base, SharedIndex)
        if path and path.tabulates:
            self._models = _TabulatedModels(path, self._index_for(base, X))
        else:
            self._models = _FittedModels(base, self._scaler_for(base, X))
        scores = self._models.fit_scores(X, classes, Metadata(groups, sample_weight))
        self.thresholds_ = _best_thresholds(scores, Y, sample_weight)

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        scores = self._models.scores(X)
        return scores, scores > self.thresholds_
