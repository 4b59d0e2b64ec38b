"""ML-kNN."""

from typing import Any

from mlknn_rw.learners.knn._counting import CountingClassifier
from mlknn_rw.learners.knn._posterior import count_histogram, look_up, posterior_table
from mlknn_rw.neighbors._index import Index
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, POSITIVE, SCALE, SEARCH, SEQUENCE, choice, count
from mlknn_rw.utils._types import Array, Matrix


@own
class MLkNN(CountingClassifier):
    """The posterior probability of each label, given how many of the k nearest rows have it.

    With `ties="mulan"` it gives Mulan's confidences. A label is predicted above 0.5.

    Parameters
    ----------
    n_neighbors : int, default=10
        k. It shrinks to the rows available.
    smoothing : float, default=1.0
        Added to every count.
    ties : {"random", "mulan", "first"}, default="random"
        "random" shuffles the training rows in a fixed way, so that their order does not decide among tied
        distances, and counts copies of a row once. The others take the rows as given. Of those tied at the
        k-th distance, "mulan" keeps the ones that Mulan's heap does, and "first" the earliest.
    scale : {"range", "standard", None}, default="range"
        Scaling of numeric features, fitted on the training rows.
    categorical_features : array-like of bool, int or str, default=None
        Features that add 0 to the squared distance when equal and 1 otherwise: a mask, column numbers or
        column names.
    search : {"exact", "approximate"}, default="exact"
        "approximate" needs the `approximate` extra and dense numeric features.
    at_least_one_label : bool, default=False
        Give a row with no predicted label its highest-scoring one.
    n_jobs : int, default=None
        Threads for `fit` and prediction; -1 is all cores. The results do not depend on it.

    Attributes
    ----------
    n_neighbors_ : int
        The k used.
    posterior_ : ndarray of shape (n_labels, n_neighbors + 1)
        The probability of each label, given how many neighbours have it.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Zhang and Zhou, "ML-KNN: A lazy learning approach to multi-label learning", 2007.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> MLkNN(n_neighbors=2).fit(X, Y).predict([[1.5]])
    array([[1, 0]])
    """

    _constraints = {
        "n_neighbors": count(),
        "smoothing": POSITIVE,
        "ties": choice("random", "mulan", "first"),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "search": SEARCH,
        "at_least_one_label": BOOLEAN,
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        n_neighbors: int = 10,
        *,
        smoothing: float = 1.0,
        ties: str = "random",
        scale: str | None = "range",
        categorical_features: Any = None,
        search: str = "exact",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.smoothing = smoothing
        self.ties = ties
        self.scale = scale
        self.categorical_features = categorical_features
        self.search = search
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _learn(self, index: Index, Y: Array, groups: Array | None) -> None:
        super()._learn(index, Y, groups)
        held_out = index.grouped(groups)
        self.n_neighbors_ = min(self.n_neighbors, held_out.n_others)
        counts, _ = self._count(held_out, self.n_neighbors_, None)
        self.posterior_ = posterior_table(count_histogram(counts, self._Y, self.n_neighbors_), self.smoothing)

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        counts, _ = self._count(self._index, self.n_neighbors_, self._index.embed(X))
        scores = look_up(self.posterior_, counts)
        return scores, scores > 0.5
