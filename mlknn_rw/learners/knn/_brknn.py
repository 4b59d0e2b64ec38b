"""BRkNN."""

from typing import Any

from mlknn_rw.learners.knn._counting import CountingClassifier
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, SCALE, SEARCH, SEQUENCE, choice, count
from mlknn_rw.utils._types import Array, Matrix


@own
class BRkNN(CountingClassifier):
    """The share of the k nearest rows that have each label.

    With c of m neighbours having the label, n training rows and L labels, the score is Mulan's
    (c + 1/n) / (m + L/n). A label is predicted from 0.5 up.

    Parameters
    ----------
    n_neighbors : int, default=10
        k. It shrinks to the rows available.
    ties : {"all", "random", "first"}, default="all"
        Which of the rows tied at the k-th distance vote: all, as in Mulan; a fixed random choice, with copies
        of a row counted once; or the earliest.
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
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    References
    ----------
    Spyromitros, Tsoumakas and Vlahavas, "An empirical study of lazy multilabel classification
    algorithms", 2008.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> BRkNN(n_neighbors=3).fit(X, Y).predict([[6]])
    array([[0, 1]])
    """

    _constraints = {
        "n_neighbors": count(),
        "ties": choice("all", "random", "first"),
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
        ties: str = "all",
        scale: str | None = "range",
        categorical_features: Any = None,
        search: str = "exact",
        at_least_one_label: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.ties = ties
        self.scale = scale
        self.categorical_features = categorical_features
        self.search = search
        self.at_least_one_label = at_least_one_label
        self.n_jobs = n_jobs

    def _predict_model(self, X: Matrix) -> tuple[Array, Array]:
        counts, sizes = self._count(self._index, self.n_neighbors, self._index.embed(X))
        rows, labels = self._Y.shape
        scores = (counts + 1 / rows) / (sizes[:, None] + labels / rows)
        return scores, scores >= 0.5
