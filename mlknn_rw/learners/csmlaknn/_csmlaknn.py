"""CS-MLAkNN. Equation numbers are the paper's.

eq. 5, the weighted distance       `_prototype_weights._step`; `_weighted.weighted_search`
eq. 6, the Euclidean distance      `neighbors._kernels.fill_distances`
eq. 7 and 13, the ascent           `_prototype_weights.learn_weights` and `_step`
eq. 8-10 and 12, the smoothed F    `_objective.smoothed_f`
eq. 11, the soft error             `_objective.soft_errors`
eq. 14-18, the gradient            `_objective`, whose first lines say how we read eq. 15 and 18
eq. 19 and 20, a label's cost      `CSMLAkNN._costs`
eq. 21, the posterior              `knn._posterior.posterior_table`
Algorithm 1                        `CSMLAkNN._fit_model`; its line 3, the choice of k, is `_score_each_k`
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from mlknn_rw.evaluation._metrics import f_measure
from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._metadata import group_folds
from mlknn_rw.learners._neighbor_classifier import NeighborClassifier
from mlknn_rw.learners.csmlaknn._pairs import Pairs, query_pairs, training_pairs
from mlknn_rw.learners.csmlaknn._prototype_weights import Ascent, learn_weights
from mlknn_rw.learners.csmlaknn._weighted import weighted_search
from mlknn_rw.learners.knn._posterior import count_histogram, look_up, posterior_table
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import (
    BOOLEAN,
    JOBS,
    POSITIVE,
    SCALE,
    SEED,
    SEQUENCE,
    TIES,
    choice,
    count,
    number,
    unless,
)
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._types import Array, Matrix
from mlknn_rw.utils._validation import check_count


def _weights(pairs: Pairs, Y: Array, rows: Array, ascent: Ascent | None) -> tuple[Array, list[Array]]:
    return learn_weights(pairs, Y, rows, ascent) if ascent else (np.ones(Y.T.shape), [])


def _histograms(neighbor_labels: Array, Y: Array) -> list[Array]:
    """The count histogram for k = 0, 1, 2, ...: one sorted list of neighbours serves them all."""
    counts = np.zeros(Y.shape, dtype=np.int32)
    histograms = [count_histogram(counts, Y, 0)]
    for k, place in enumerate(neighbor_labels, start=1):
        counts += place
        histograms.append(count_histogram(counts, Y, k))
    return histograms


def _inner_histograms(
    pairs: Pairs, Y: Array, ascent: Ascent | None, k: int, groups: Array, n_folds: int, seed: int
) -> list[tuple[list[Array], list[Array]]]:
    """For each inner fold, the histograms of its training and of its validation rows."""
    histograms = []
    for train, held_out in group_folds(groups, n_folds, seed):
        weights, _ = _weights(pairs, Y, train, ascent)
        labels = weighted_search(weights, Y, train, min(k, len(train) - np.bincount(groups[train]).max()))(
            pairs, True
        )
        fitted, validated = (_histograms(labels.take(rows, axis=1), Y[rows]) for rows in (train, held_out))
        histograms.append((fitted, validated))
    return histograms


def _mean_history(histories: list[Array]) -> Array:
    """The mean over the labels that were learnt; one that stopped early holds its last value."""
    learnt = [history for history in histories if len(history)]
    if not learnt:
        return np.empty(0)
    steps = max(map(len, learnt))
    return np.mean([np.pad(history, (0, steps - len(history)), "edge") for history in learnt], axis=0)


@own
class CSMLAkNN(KNeighborsMixin, NeighborClassifier):
    """ML-kNN with learnt row weights, a cost for each label, and k chosen by inner cross-validation.

    With `learn_weights=False, label_cost=None, n_neighbors=10` it is `MLkNN(scale="standard")`.

    The two forms of TP in the paper's eq. 8 are unequal. This uses the first, the positives less their
    soft errors, and its derivative. The paper's eq. 15 differentiates the second.

    Parameters
    ----------
    n_neighbors : int or "auto", default="auto"
        k. "auto" takes the k from `min_neighbors` to `max_neighbors` with the best macro F over
        `inner_folds` folds of the training rows; of equals, the smallest.
    min_neighbors : int, default=3
        The smallest k tried.
    max_neighbors : int, default=20
        The largest k tried.
    inner_folds : int, default=5
        The folds that score each k.
    learn_weights : bool, default=True
        Learn a weight for each label and training row (eq. 5-17).
    label_cost : {"paper", "fitted", None}, default="paper"
        The factor on a label's positive posterior. "paper" is eq. 20, sqrt(largest count / count).
        "fitted" is 2·sqrt(negatives / positives), a rule that was fitted to the paper's tables.
    beta : float, default=8.0
        Steepness of the sigmoid that smooths an error (eq. 11).
    learning_rate : float, default=0.1
        The step of the ascent (η of eq. 13).
    max_iter : int, default=100
        The most steps of the ascent.
    tol : float, default=1e-6
        A step that gains less than this has stalled.
    patience : int, default=6
        The ascent ends after this many stalled steps in a row.
    smoothing : float, default=1.0
        Added to every count.
    scale : {"range", "standard", None}, default="standard"
        Scaling of numeric features, fitted on the training rows.
    categorical_features : array-like of bool, int or str, default=None
        Features that add 0 to the squared distance when equal and 1 otherwise: a mask, column numbers or
        column names. The paper counts category codes as numbers.
    random_state : int, RandomState or None, default=0
        Shuffles the inner folds.
    ties : {"random", "first"}, default="random"
        "random" shuffles the training rows in a fixed way, so that their order does not decide among tied
        distances, and counts copies of a row once. "first" takes the rows as given: the earlier one wins.
    at_least_one_label : bool, default=False
        Give a row with no predicted label its highest-scoring one.
    n_jobs : int, default=None
        Threads for `fit` and prediction; -1 is all cores. The results do not depend on it.

    Attributes
    ----------
    n_neighbors_ : int
        The k used.
    k_scores_ : dict
        The inner macro F of each k tried.
    weights_ : ndarray of shape (n_labels, n_samples)
        The weight of each training row (eq. 7).
    costs_ : ndarray of shape (n_labels,)
        The cost of each label (eq. 20).
    posterior_ : ndarray of shape (n_labels, n_neighbors + 1)
        The score of each label, given how many neighbours have it (eq. 21).
    objective_history_ : ndarray of shape (n_iter + 1,)
        The smoothed macro F before the first step and after each. Empty if no weight was learnt.
    n_iter_ : int
        The most steps that a label took.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    "CS-MLAkNN: A Cost-Sensitive Adaptive k-Nearest Neighbors Algorithm for Imbalanced Multi-Label
    Learning".

    Examples
    --------
    >>> X, Y = [[x] for x in range(20)], [[1, 0]] * 14 + [[0, 1]] * 6
    >>> CSMLAkNN().fit(X, Y).predict([[2.5], [18.5]]).tolist()
    [[1, 0], [0, 1]]
    """

    _constraints = {
        "n_neighbors": unless("auto", count()),
        "min_neighbors": count(),
        "max_neighbors": count(),
        "inner_folds": count(2),
        "learn_weights": BOOLEAN,
        "label_cost": choice("paper", "fitted", None),
        "beta": POSITIVE,
        "learning_rate": POSITIVE,
        "max_iter": count(0),
        "tol": number(-np.inf),
        "patience": count(),
        "smoothing": POSITIVE,
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "random_state": SEED,
        "ties": TIES,
        "at_least_one_label": BOOLEAN,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_neighbors: int | str = "auto",
        *,
        min_neighbors: int = 3,
        max_neighbors: int = 20,
        inner_folds: int = 5,
        learn_weights: bool = True,
        label_cost: str | None = "paper",
        beta: float = 8.0,
        learning_rate: float = 0.1,
        max_iter: int = 100,
        tol: float = 1e-6,
        patience: int = 6,
        smoothing: float = 1.0,
        scale: str | None = "standard",
        categorical_features: Any = None,
        random_state: Any = 0,
        ties: str = "random",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.min_neighbors = min_neighbors
        self.max_neighbors = max_neighbors
        self.inner_folds = inner_folds
        self.learn_weights = learn_weights
        self.label_cost = label_cost
        self.beta = beta
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.tol = tol
        self.patience = patience
        self.smoothing = smoothing
        self.scale = scale
        self.categorical_features = categorical_features
        self.random_state = random_state
        self.ties = ties
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _check_parameters(self, placeholders: Collection[str] = ()) -> None:
        super()._check_parameters(placeholders)
        check_count("max_neighbors", self.max_neighbors, self.min_neighbors)

    def _fit_model(self, X: Matrix, Y: Array, groups: Array | None) -> None:
        self._index, self._Y = build_index(X, self.scale, self._nominal), Y
        held_out = self._index.grouped(groups)
        distances, rows, ascent = held_out.distances(), np.arange(len(Y)), None
        most = max(self.max_neighbors, 0 if self.n_neighbors == "auto" else int(self.n_neighbors))
        pairs = shared((distances,), ("pairs", most), lambda: training_pairs(distances, most))
        if self.learn_weights:
            numbers = float(self.beta), float(self.learning_rate), int(self.max_iter), float(self.tol)
            ascent = Ascent(1, *numbers, int(self.patience), keep_best=False)

        self.k_scores_ = self._score_each_k(pairs, ascent, groups) if self.n_neighbors == "auto" else {}
        k = max(self.k_scores_, key=self.k_scores_.__getitem__) if self.k_scores_ else int(self.n_neighbors)
        self.n_neighbors_ = min(k, held_out.n_others)

        key = ("weights", Y.tobytes(), ascent)
        self._weights, histories = shared((pairs,), key, lambda: _weights(pairs, Y, rows, ascent))
        self.weights_ = self._weights[:, self._positions]
        self.objective_history_ = _mean_history(histories)
        self.n_iter_ = max(len(self.objective_history_) - 1, 0)
        labels = weighted_search(self._weights, Y, rows, self.n_neighbors_)(pairs, True)
        histogram = count_histogram(labels.sum(axis=0, dtype=np.int32), Y, self.n_neighbors_)
        self.costs_ = self._costs(histogram)
        self.posterior_ = posterior_table(histogram, self.smoothing, self.costs_)  # eq. 21

    def _costs(self, histogram: Array) -> Array:
        negatives, positives = histogram.sum(axis=2).T
        if self.label_cost is None:
            return np.ones(len(positives))
        top = positives.max() if self.label_cost == "paper" else 4 * negatives  # eq. 19
        has_both = (positives > 0) & (top > 0)
        return np.sqrt(np.divide(top, positives, out=np.ones(len(positives)), where=has_both))  # eq. 20

    def _score_each_k(self, pairs: Pairs, ascent: Ascent | None, groups: Array | None) -> dict[int, float]:
        Y = self._Y
        if len(Y) < 2:
            return {self.min_neighbors: 0.0}
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        folds = self._rows if groups is None else groups, self.inner_folds, seed
        histograms = shared(
            (pairs,),
            ("inner folds", Y.tobytes(), ascent, self.max_neighbors, folds[0].tobytes(), *folds[1:]),
            lambda: _inner_histograms(pairs, Y, ascent, self.max_neighbors, *folds),
        )
        return {
            k: float(np.mean([self._macro_f(fitted, held_out, k) for fitted, held_out in histograms]))
            for k in range(self.min_neighbors, self.max_neighbors + 1)
        }

    def _macro_f(self, fitted: list[Array], held_out: list[Array], k: int) -> float:
        k = min(k, len(fitted) - 1)
        predicted = posterior_table(fitted[k], self.smoothing, self._costs(fitted[k])) > 0.5
        fp, tp = (held_out[k] * predicted[:, None]).sum(axis=2).T
        return float(f_measure(tp, held_out[k][:, 1].sum(axis=1), tp + fp).mean())

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        Y, k = self._Y, self.n_neighbors_
        search = weighted_search(self._weights, Y, np.arange(len(Y)), k)
        counts = np.empty((X.shape[0], Y.shape[1]), dtype=np.int32)

        def count_block(first: int, block: Array) -> None:
            counts[first : first + len(block)] = search(query_pairs(block, k), False).sum(axis=0)

        self._index.distances(self._index.embed(X)).each_block(count_block)
        scores = look_up(self.posterior_, counts)
        return scores, scores > 0.5

    def _choices(self) -> dict[str, Any]:
        return {"n_neighbors": self.n_neighbors_, "objective": self.objective_history_.tolist()}
