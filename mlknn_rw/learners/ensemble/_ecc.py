"""Ensemble of classifier chains."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from mlknn_rw.learners._members import MemberPredictor, MemberTrainer
from mlknn_rw.learners._metadata import Metadata
from mlknn_rw.learners._protocol import fast_path
from mlknn_rw.learners.ensemble._base import Ensemble
from mlknn_rw.learners.ensemble._chains import Chains, chain_histogram, chain_totals
from mlknn_rw.learners.knn._count_tables import largest_group
from mlknn_rw.learners.knn._counting import SharedIndex
from mlknn_rw.neighbors._index import Index
from mlknn_rw.utils._arrays import append_columns
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, CLASSIFIER, SCALE, SEED, SEQUENCE, choice, count, number
from mlknn_rw.utils._scaler import Scaler
from mlknn_rw.utils._types import Array, Matrix


class _FittedLinks:
    """A copy of the base learner for each link."""

    def __init__(
        self,
        base: Any,
        scaler: Scaler,
        X: Matrix,
        Y: Array,
        metadata: Metadata,
        samples: Array,
        orders: Array,
    ) -> None:
        self._scaler, self._orders = scaler, orders
        X = scaler.transform(X)
        self._links = []
        for sample, order in zip(samples, orders, strict=True):
            rows, labels = X[sample], Y[np.ix_(sample, order)]
            trainers = (
                MemberTrainer(
                    base, append_columns(rows, labels[:, :link]), metadata.take(sample), share=False
                )
                for link in range(len(order))
            )
            self._links.append([trainer.fit(y) for trainer, y in zip(trainers, labels.T, strict=True)])

    def totals(self, X: Matrix, hard: bool) -> Array:
        X = self._scaler.transform(X)
        totals = np.zeros((X.shape[0], self._orders.shape[1]))
        for members, order in zip(self._links, self._orders, strict=True):
            predictions = np.zeros(totals.shape, dtype=np.int8)
            for link, member in enumerate(members):
                probability = MemberPredictor(append_columns(X, predictions[:, :link]), share=False).positive(
                    member
                )
                predictions[:, link] = probability > 0.5
                totals[:, order[link]] += predictions[:, link] if hard else probability
        return totals


class _TabulatedLinks:
    """The same chains for a neighbour-counting base, from one set of distances."""

    def __init__(
        self, path: SharedIndex, index: Index, Y: Array, groups: Array | None, samples: Array, orders: Array
    ) -> None:
        positives = np.concatenate([Y[rows].sum(axis=0)[o] for rows, o in zip(samples, orders, strict=True)])
        largest = np.array(max(largest_group(groups, rows) for rows in samples))
        tables = path.count_tables(np.column_stack([samples.shape[1] - positives, positives]), largest)
        k = int(tables.k[0])
        self._index, self._chains = index, Chains(samples, orders, np.ascontiguousarray(Y.T), k)
        if tables.needs_histogram:
            histogram = chain_histogram(index.grouped(groups).distances(), self._chains).reshape(-1, 2, k + 1)
            tables.histogram[:, 1] = histogram
            tables.histogram[:, 0] = histogram[:, ::-1, ::-1]  # c positive neighbours are k - c negative
        scores = tables.scores()
        self._probability = (scores[:, 1] / (scores[:, 0, ::-1] + scores[:, 1])).reshape(*orders.shape, k + 1)

    def totals(self, X: Matrix, hard: bool) -> Array:
        predictions = (self._probability > 0.5).astype(np.int8)
        values = predictions.astype(np.float64) if hard else self._probability
        return chain_totals(self._index.distances(self._index.embed(X)), self._chains, predictions, values)


@own
class ECC(Ensemble):
    """An ensemble of classifier chains, each with its own order of labels and sample of rows.

    A link learns its label from the features and the true earlier labels, and predicts from the earlier
    links' 0/1 predictions. A label scores the mean over the chains, and is predicted from 0.5 up.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier. None means `MLkNN()`. `MLkNN` and `BRkNN` with `ties` "random" or
        "first" are far faster than others, as all links then share one set of distances.
    n_chains : int, default=10
        The number of chains.
    max_samples : float, default=0.67
        The size of a chain's sample, as a share of the training rows.
    bootstrap : bool, default=False
        Sample with replacement. With `max_samples=1.0` this is Mulan's default, but a repeated row is its
        own nearest neighbour, which misleads ML-kNN.
    voting : {"soft", "hard"}, default="soft"
        Average the chains' probabilities, or their 0/1 predictions.
    scale : {"standard", "range", None}, default="standard"
        Scaling of the features, fitted once on all training rows. It replaces the `scale` of `estimator`,
        unless it is None. The appended labels stay 0 or 1.
    random_state : int, RandomState or None, default=None
        Seeds the orders, the samples and the members.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. A member with a parameter of this name is told them, and others get
        indicators.

    Attributes
    ----------
    orders_ : ndarray of shape (n_chains, n_labels)
        The labels of each chain, in order.
    samples_ : ndarray of shape (n_chains, sample_size)
        The training rows of each chain.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Read, Pfahringer, Holmes and Frank, "Classifier chains for multi-label classification", 2011.

    Examples
    --------
    >>> X, Y = [[x] for x in range(60)], [[1, 0]] * 30 + [[0, 1]] * 30
    >>> ECC(random_state=0).fit(X, Y).predict([[5], [55]]).tolist()
    [[1, 0], [0, 1]]
    """

    _constraints = {
        "estimator": CLASSIFIER,
        "n_chains": count(),
        "max_samples": number(0, 1, above=True),
        "bootstrap": BOOLEAN,
        "voting": choice("soft", "hard"),
        "scale": SCALE,
        "random_state": SEED,
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_chains: int = 10,
        max_samples: float = 0.67,
        bootstrap: bool = False,
        voting: str = "soft",
        scale: str | None = "standard",
        random_state: Any = None,
        categorical_features: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_chains = n_chains
        self.max_samples = max_samples
        self.bootstrap = bootstrap
        self.voting = voting
        self.scale = scale
        self.random_state = random_state
        self.categorical_features = categorical_features

    def _fit_model(
        self, X: Matrix, Y: Array, groups: Array | None, sample_weight: Array | None = None
    ) -> None:
        random, (n, n_labels) = check_random_state(self.random_state), Y.shape
        size = max(1, round(self.max_samples * n))
        self.orders_ = np.array([random.permutation(n_labels) for _ in range(self.n_chains)])
        drawn = np.array([random.choice(n, size, self.bootstrap) for _ in range(self.n_chains)])
        samples = np.sort(np.argsort(self._rows)[drawn])
        self.samples_ = np.sort(self._rows[samples])
        base = self._base(random.randint(2**31 - 1))
        self._links: _TabulatedLinks | _FittedLinks
        path = fast_path(base, SharedIndex)
        if path and path.tabulates:
            self._links = _TabulatedLinks(path, self._index_for(base, X), Y, groups, samples, self.orders_)
        else:
            metadata = Metadata(groups, sample_weight)
            self._links = _FittedLinks(base, self._scaler_for(base, X), X, Y, metadata, samples, self.orders_)

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        scores = self._links.totals(X, self.voting == "hard") / len(self.orders_)
        return scores, scores >= 0.5
